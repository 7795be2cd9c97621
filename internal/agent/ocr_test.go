package agent_test

import (
	"bytes"
	"cmp"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"slices"
	"testing"

	"github.com/munjigi/munjigi/fixtures"
	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/llm"
)

func TestPassportThroughTheGate(t *testing.T) {
	client := throughGate(t, newServer(t, llm.Settings{}, io.Discard))
	read := func(file []byte, err error) *api.OCRResponse {
		if err != nil {
			t.Fatal(err)
		}
		reply, err := client.OCR(t.Context(), gate.Scan{
			RequestID: requestID, WorkerDocumentID: workerID, DocumentType: api.OCRDocumentTypePassportCopy, Nationality: "VN", Content: file,
		})
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
	if reply := read(fixtures.FS.ReadFile("demo/passport.jpg")); reply.OCRStatus != api.OCRStatusSucceeded || reply.Fields["passport_number"] != "C0123456" {
		t.Errorf("the specimen: %+v", reply)
	}
	if reply := read(fixtures.FS.ReadFile("demo/arc-back.jpg")); !slices.Equal(reply.ReviewReasons, []string{"template_not_matched"}) {
		t.Errorf("a card sent as a passport: %+v", reply)
	}
}

func TestOCRRefusals(t *testing.T) {
	server := newServer(t, llm.Settings{}, io.Discard)
	for name, tt := range map[string]struct {
		header, kind, country, contentType string
		size, cut, want                    int
	}{
		"nothing wrong":       {header: requestID, country: "VNM", size: 1, want: 200},
		"no request id":       {country: "VNM", size: 1, want: 422},
		"another request id":  {header: workerID, country: "VNM", size: 1, want: 400},
		"unknown document":    {header: requestID, kind: "CONTRACT", size: 1, want: 422},
		"no country":          {header: requestID, size: 1, want: 400},
		"no template":         {header: requestID, country: "NPL", size: 1, want: 400},
		"card with a country": {header: requestID, kind: "ARC", country: "VNM", size: 1, want: 400},
		"untyped file":        {header: requestID, country: "VNM", contentType: "application/octet-stream", size: 1, want: 400},
		"empty file":          {header: requestID, country: "VNM", want: 400},
		"a byte too many":     {header: requestID, country: "VNM", size: 20<<20 + 1, want: 413},
		"broken off":          {header: requestID, country: "VNM", size: 200, cut: 100, want: 400},
	} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		_ = form.WriteField("request_id", requestID)
		_ = form.WriteField("document_type", cmp.Or(tt.kind, "PASSPORT_COPY"))
		_ = form.WriteField("country_code", tt.country)
		file, _ := form.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition("file", "여권.png")}, "Content-Type": {cmp.Or(tt.contentType, "image/png")},
		})
		_, _ = file.Write(make([]byte, tt.size))
		_ = form.Close()
		body.Truncate(body.Len() - tt.cut)
		request := httptest.NewRequest(http.MethodPost, "/internal/v1/ocr/worker-documents/"+workerID, &body)
		request.Header.Set("Authorization", "Bearer "+credential)
		request.Header.Set("Content-Type", form.FormDataContentType())
		if tt.header != "" {
			request.Header.Set("X-Request-Id", tt.header)
		}
		answer := httptest.NewRecorder()
		if server.ServeHTTP(answer, request); answer.Code != tt.want {
			t.Errorf("%s: %d %s, want %d", name, answer.Code, answer.Body, tt.want)
		}
	}
}
