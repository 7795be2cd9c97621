package mock

import (
	"bytes"
	"io"
	"net/http"
	"path"

	"github.com/go-json-experiment/json"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
)

// maxRequestBytes is the largest upload, with its form around it.
const maxRequestBytes = 51 << 20

// describe is a request as a fixture records it; it has no Call on a route
// outside the contract. The body can be read again afterwards.
func describe(w http.ResponseWriter, r *http.Request) (gate.Exchange, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		return gate.Exchange{}, err
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	switch route := r.URL.Path; {
	case route == gate.ReadinessPath:
		return gate.Exchange{Call: gate.CallReadiness}, nil
	case route == gate.RenewalPath:
		return gate.Exchange{Call: gate.CallRenewal, Request: body}, nil
	case route == gate.AnalysesPath && valuesOf(body)["/phase"] == string(api.PhaseAnalyze):
		return gate.Exchange{Call: gate.CallAnalyze, Request: body}, nil
	case route == gate.AnalysesPath:
		return gate.Exchange{Call: gate.CallPlan, Request: body}, nil
	case route == gate.GeneratePath, route == gate.ConvertPath, path.Dir(route) == gate.OCRPath:
		form := r.Clone(r.Context())
		form.Body = io.NopCloser(bytes.NewReader(body))
		return describeForm(form)
	}
	return gate.Exchange{}, nil
}

func describeForm(r *http.Request) (gate.Exchange, error) {
	if err := r.ParseMultipartForm(maxRequestBytes); err != nil {
		return gate.Exchange{}, err
	}
	if r.URL.Path == gate.GeneratePath {
		return gate.Exchange{Call: gate.CallGenerate, Request: []byte(r.FormValue("payload"))}, nil
	}
	var file api.ScanFile
	for _, part := range r.MultipartForm.File["file"] {
		file = api.ScanFile{Filename: part.Filename, ContentType: api.ScanMediaType(part.Header.Get("Content-Type")), Size: int(part.Size)}
	}
	if r.URL.Path == gate.ConvertPath {
		request, err := json.Marshal(api.ConvertRequest{
			TargetFormat: api.TargetFormat(r.FormValue("target_format")), File: api.SourceFile{Filename: file.Filename, Size: file.Size},
		})
		return gate.Exchange{Call: gate.CallConvert, Request: request}, err
	}
	request, err := json.Marshal(api.OCRRequest{
		WorkerDocumentID: path.Base(r.URL.Path), RequestID: r.FormValue("request_id"),
		DocumentType: api.OCRDocumentType(r.FormValue("document_type")), CountryCode: r.FormValue("country_code"), File: file,
	})
	return gate.Exchange{Call: gate.CallOCR, Request: request}, err
}
