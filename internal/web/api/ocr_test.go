package api_test

import (
	"testing"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

func TestAdoptionQueuesOCRAndStandsWhateverTheRuntimeDoes(t *testing.T) {
	runtime := gatetest.New(t, gatetest.Status(502))
	d := newDesk(t, append(runtime.Environ(), "AI_OCR_ENABLED=true", "DOCUMENT_OCR_ENABLED=true", "OCR_RESULT_ENCRYPTION_KEY_BASE64="+seal.NewSecret())...)
	id := d.request(askForBoth)
	d.approve(id)
	p := d.phone(id)
	p.send("PASSPORT_COPY")
	response := p.send("ARC")
	adopted := apptest.OK(d.HR.AdoptWorkerDocumentsWithResponse(t.Context(), id, response,
		hrapi.AdoptWorkerDocumentsJSONRequestBody{ExpectedTaskVersion: d.task(id).Version}))(t).JSON200.AdoptedDocuments
	d.app.Settle()
	// The worker has no nationality, so the passport makes no call.
	for i, want := range []string{"UNSUPPORTED_OCR_COUNTRY", "RUNTIME_UNAVAILABLE"} {
		if run := apptest.OK(d.HR.GetLatestOCRRunWithResponse(t.Context(), adopted[i].WorkerDocumentID))(t).JSON200; run.Status != "FAILED" || *run.ErrorCode != want {
			t.Errorf("run = %+v, want %s", run, want)
		}
	}
}
