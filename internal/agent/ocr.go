package agent

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/gen/runtimeserver"
	"github.com/munjigi/munjigi/internal/agent/reading"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

const (
	maxScanBytes   = 20 << 20
	readingTimeout = 30 * time.Second
)

var decodeOCR = decoderOf("OCRRequest")

// ReadDocument reads a passport or a residence card. It answers 504 when that
// takes longer than readingTimeout.
func (s *Server) ReadDocument(ctx context.Context, call runtimeserver.ReadDocumentRequestObject) (runtimeserver.ReadDocumentResponseObject, error) {
	form, err := readForm(call.Body, "request_id", "document_type", "country_code", "file")
	if err != nil {
		return nil, err
	}
	file := form["file"]
	request := runtimeapi.OCRRequest{
		WorkerDocumentID: call.WorkerDocumentID, RequestID: string(form["request_id"].content),
		DocumentType: runtimeapi.OCRDocumentType(form["document_type"].content), CountryCode: string(form["country_code"].content),
		File: runtimeapi.ScanFile{Filename: file.filename, ContentType: runtimeapi.ScanMediaType(file.contentType), Size: len(file.content)},
	}
	if err := checkOCRRequest(request, call.Params.XRequestID); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, readingTimeout)
	defer cancel()
	var reply *runtimeapi.OCRResponse
	if err = s.readers.Acquire(ctx, 1); err == nil {
		defer s.readers.Release(1)
		reply, err = reading.Read(ctx, request, file.content, calendar.Of(s.Now()))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, refuse(http.StatusGatewayTimeout, "the document was not read within 30 seconds")
	} else if err != nil {
		return nil, err
	}
	return runtimeserver.ReadDocument200JSONResponse(*reply), nil
}

func checkOCRRequest(request runtimeapi.OCRRequest, headerID *string) error {
	_, hasTemplate := gate.PassportTemplate(request.CountryCode)
	switch {
	case headerID == nil:
		return refuse(http.StatusUnprocessableEntity, "X-Request-Id is required")
	case request.File.Size > maxScanBytes:
		return refuse(http.StatusRequestEntityTooLarge, "the file is larger than 20 MiB")
	case request.File.Size == 0:
		return refuse(http.StatusBadRequest, "the file is missing or empty")
	case !request.File.ContentType.Valid():
		return refuse(http.StatusBadRequest, "the file's Content-Type must be image/jpeg, image/png or application/pdf")
	case request.DocumentType == runtimeapi.OCRDocumentTypePassportCopy && !hasTemplate:
		return refuse(http.StatusBadRequest, "a passport's country_code must be KOR, PHL, JPN, CHN or VNM")
	case request.DocumentType == runtimeapi.OCRDocumentTypeARC && request.CountryCode != "":
		return refuse(http.StatusBadRequest, "a residence card takes no country_code")
	}
	described, err := json.Marshal(request)
	if err != nil {
		return refuse(http.StatusBadRequest, "the form's text must be UTF-8")
	}
	if err := decodeOCR(described, &request); err != nil {
		return err
	}
	return checkRequestID(headerID, request.RequestID)
}
