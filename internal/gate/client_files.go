package gate

import (
	"bytes"
	"context"
	"mime/multipart"
	"net/textproto"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/platform/filetype"
)

// Scan is a document to read. Its type is taken from its bytes, and its own
// name, which often holds the worker's, is not sent.
type Scan struct {
	RequestID        string
	WorkerDocumentID string
	DocumentType     api.OCRDocumentType
	Nationality      string // the worker's, alpha-2; unused for an ARC
	Content          []byte // JPEG, PNG or PDF
}

// File is a returned file, whose bytes are of its type. Name it yourself: the
// runtime's name for it is not to be trusted.
type File struct {
	Type    filetype.Type
	Content []byte
}

// OCR reads a passport or a residence card. A passport of a country with no
// template fails as UNSUPPORTED_OCR_COUNTRY, with no call.
func (c *Client) OCR(ctx context.Context, scan Scan) (*api.OCRResponse, error) {
	kind := filetype.Of(scan.Content)
	request := api.OCRRequest{
		RequestID: scan.RequestID, WorkerDocumentID: scan.WorkerDocumentID, DocumentType: scan.DocumentType,
		File: api.ScanFile{Filename: "scan" + kind.Extension(), ContentType: api.ScanMediaType(kind.MIME()), Size: len(scan.Content)},
	}
	fields := [][2]string{{"request_id", scan.RequestID}, {"document_type", string(scan.DocumentType)}}
	if scan.DocumentType == api.OCRDocumentTypePassportCopy {
		request.CountryCode, _ = PassportCountry(scan.Nationality)
		fields = append(fields, [2]string{"country_code", request.CountryCode})
	}
	return replyOf[api.OCRResponse](c.send(ctx, dispatch{lane: OCR, call: CallOCR, request: request, requestID: scan.RequestID,
		pack: func([]byte) parcel {
			p := form(fields, request.File.Filename, File{kind, scan.Content})
			p.subpath = "/" + scan.WorkerDocumentID
			return p
		}}))
}

// Generate fills a form. A Failure with Status 422 may mean that the runtime
// makes this template only in the other format.
func (c *Client) Generate(ctx context.Context, request api.GenerateRequest) (*File, error) {
	return fileOf(c.send(ctx, dispatch{lane: Generation, call: CallGenerate, request: request,
		pack: func(judged []byte) parcel { return form([][2]string{{"payload", string(judged)}}, "", File{}) }}))
}

// Convert makes a PDF of an HWP or HWPX file; any other is refused unsent.
func (c *Client) Convert(ctx context.Context, content []byte) (*File, error) {
	kind := filetype.Of(content)
	request := api.ConvertRequest{TargetFormat: api.TargetFormatPDF, File: api.SourceFile{Filename: "document" + kind.Extension(), Size: len(content)}}
	return fileOf(c.send(ctx, dispatch{lane: Conversion, call: CallConvert, request: request,
		pack: func([]byte) parcel {
			return form([][2]string{{"target_format", string(request.TargetFormat)}}, request.File.Filename, File{kind, content})
		}}))
}

func fileOf(t *trial, err error) (*File, error) {
	if err != nil {
		return nil, err
	}
	return &File{t.answer.fileType, t.answer.body}, nil
}

// form is a multipart body: the fields, then the file if it has a name.
// Writes to a buffer cannot fail.
func form(fields [][2]string, filename string, file File) parcel {
	body := bytes.NewBuffer(make([]byte, 0, len(file.Content)+2048))
	writer := multipart.NewWriter(body)
	for _, field := range fields {
		_ = writer.WriteField(field[0], field[1])
	}
	if filename != "" {
		part, _ := writer.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition("file", filename)},
			"Content-Type":        {file.Type.MIME()},
		})
		_, _ = part.Write(file.Content)
	}
	_ = writer.Close()
	return parcel{contentType: writer.FormDataContentType(), body: body.Bytes()}
}
