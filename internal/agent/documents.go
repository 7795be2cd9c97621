package agent

import (
	"bytes"
	"context"
	"errors"
	"mime"
	"net/http"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/gen/runtimeserver"
	"github.com/munjigi/munjigi/internal/agent/forms"
	"github.com/munjigi/munjigi/internal/platform/filetype"
	"github.com/munjigi/munjigi/internal/render"
)

// maxConversions bounds the memory that large files take; further calls wait.
const maxConversions = 2

var decodeGenerate = decoderOf("GenerateRequest")

// openDocuments fails on a font or a form that the operator named and that
// cannot be used. Without any font, all but previews still works.
func (s *Server) openDocuments(settings Settings) (err error) {
	s.fonts, s.conversions = render.NewFonts(settings.Font), semaphore.NewWeighted(maxConversions)
	if settings.Font != "" {
		if err := s.fonts.Check(); err != nil {
			return err
		}
	}
	s.forms, err = forms.Open(settings.FormsDir)
	return err
}

// GenerateDocument fills a template: 404 for an unknown one, and 422 for
// binary HWP or for values that the form does not take.
func (s *Server) GenerateDocument(_ context.Context, call runtimeserver.GenerateDocumentRequestObject) (runtimeserver.GenerateDocumentResponseObject, error) {
	parts, err := readForm(call.Body, "payload")
	if err != nil {
		return nil, err
	}
	if len(parts["payload"].content) == 0 {
		return nil, refuse(http.StatusUnprocessableEntity, "the form lacks the part payload")
	}
	var request runtimeapi.GenerateRequest
	if err := decodeGenerate(parts["payload"].content, &request); err != nil {
		return nil, err
	}
	draft, err := s.forms.Generate(request)
	if err != nil {
		return nil, refuseDocument(err)
	}
	if len(draft.Unplaced) > 0 {
		s.log.Warn("the form in MUNJIGI_FORMS_DIR has no field for some values", "template", request.TemplateID, "keys", draft.Unplaced)
	}
	return runtimeserver.GenerateDocument200ApplicationVndHancomHWPXResponse{
		Body: bytes.NewReader(draft.File), ContentLength: int64(len(draft.File)),
		Headers: runtimeserver.GenerateDocument200ResponseHeaders{
			ContentDisposition:  mime.FormatMediaType("attachment", map[string]string{"filename": draft.Name}),
			XChangedFieldCount:  draft.Changed,
			XDocumentTemplateID: request.TemplateID,
		},
	}, nil
}

// ConvertDocument makes a PDF reading view of an HWP or HWPX file: 400 if its
// extension contradicts its bytes, 413 if it is too large, 422 if it cannot be
// read or drawn, and 503 if no font is installed.
func (s *Server) ConvertDocument(ctx context.Context, call runtimeserver.ConvertDocumentRequestObject) (runtimeserver.ConvertDocumentResponseObject, error) {
	parts, err := readForm(call.Body, "target_format", "file")
	if err != nil {
		return nil, err
	}
	file := parts["file"]
	kind, claimed := filetype.Of(file.content), filetype.FromName(file.filename)
	switch {
	case string(parts["target_format"].content) != string(runtimeapi.TargetFormatPDF):
		return nil, refuse(http.StatusUnprocessableEntity, "target_format must be pdf")
	case len(file.content) == 0:
		return nil, refuse(http.StatusUnprocessableEntity, "the file is missing or empty")
	case len(file.content) > render.MaxFileSize:
		return nil, refuse(http.StatusRequestEntityTooLarge, "the file is larger than 50 MiB")
	case kind != filetype.Unknown && claimed != filetype.Unknown && kind != claimed:
		return nil, refuse(http.StatusBadRequest, "the file is named as "+string(claimed)+", but its content is "+string(kind))
	}
	if err := s.conversions.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.conversions.Release(1)
	doc, err := render.ReadHancom(file.content)
	if err != nil {
		return nil, refuseDocument(err)
	}
	converted, err := render.Write(doc, render.PDF, s.fonts)
	if err != nil {
		return nil, refuseDocument(err)
	}
	return runtimeserver.ConvertDocument200ApplicationPDFResponse{
		Body: bytes.NewReader(converted), ContentLength: int64(len(converted)),
		Headers: runtimeserver.ConvertDocument200ResponseHeaders{XDetectedSourceFormat: string(kind)},
	}, nil
}

// refuseDocument passes on the failures that name a cause and quote nothing.
func refuseDocument(err error) error {
	for status, causes := range map[int][]error{
		http.StatusNotFound:              {forms.ErrTemplate},
		http.StatusRequestEntityTooLarge: {render.ErrTooLarge},
		http.StatusServiceUnavailable:    {render.ErrFont},
		http.StatusUnprocessableEntity: {
			forms.ErrFormat, forms.ErrValues, render.ErrMismatch,
			render.ErrNotHancom, render.ErrDamaged, render.ErrEncrypted, render.ErrGlyph, render.ErrOverflow,
		},
	} {
		if slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) }) {
			return refuse(status, err.Error())
		}
	}
	return err
}
