package contract

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/fixtures"
	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/render"
)

// FixtureFolder holds the exchanges of the contract that this server speaks.
// Its consumer folder holds the requests that the server really sends.
const FixtureFolder = "runtime/" + gate.ContractVersion

// Send makes a recorded request's call through client, and returns what that
// call of gate.Client returns. A recording holds no upload, so OCR sends a
// specimen and convert a one-line document, unless upload is given.
func Send(ctx context.Context, client *gate.Client, e gate.Exchange, upload []byte) (any, error) {
	switch e.Call {
	case gate.CallPlan:
		return with(e, func(r api.AnalysisRequest) (any, error) {
			return client.Plan(ctx, r.RequestID, r.AnalysisInput.Instruction)
		})
	case gate.CallAnalyze:
		return with(e, func(r api.AnalysisRequest) (any, error) {
			return client.Analyze(ctx, r, cmp.Or(e.CatalogVersion, catalog.Latest().Version))
		})
	case gate.CallRenewal:
		return with(e, func(r api.RenewalRequest) (any, error) { return client.Renewal(ctx, r) })
	case gate.CallGenerate:
		return with(e, func(r api.GenerateRequest) (any, error) { return client.Generate(ctx, r) })
	case gate.CallOCR:
		return with(e, func(r api.OCRRequest) (any, error) { return sendScan(ctx, client, r) })
	case gate.CallConvert:
		if upload == nil {
			var err error
			if upload, err = render.Write(render.Document{Blocks: []render.Block{render.P(render.Body, "munjigi")}}, render.HWPX, nil); err != nil {
				return nil, err
			}
		}
		return client.Convert(ctx, upload)
	}
	return client.Readiness(ctx)
}

func with[Request any](e gate.Exchange, call func(Request) (any, error)) (any, error) {
	var request Request
	if err := json.Unmarshal(e.Request, &request); err != nil {
		return nil, fmt.Errorf("the %s request does not fit the generated types", e.Call)
	}
	return call(request)
}

// The specimen passport is Vietnamese.
func sendScan(ctx context.Context, client *gate.Client, r api.OCRRequest) (any, error) {
	specimen := "demo/passport.jpg"
	if r.DocumentType == api.OCRDocumentTypeARC {
		specimen = "demo/arc-front.jpg"
	}
	content, err := fs.ReadFile(fixtures.FS, specimen)
	if err != nil {
		return nil, err
	}
	return client.OCR(ctx, gate.Scan{RequestID: r.RequestID, WorkerDocumentID: r.WorkerDocumentID, DocumentType: r.DocumentType, Nationality: "VN", Content: content})
}
