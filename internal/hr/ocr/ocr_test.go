package ocr_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/ocr"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

var passport = ocr.Values{
	"passport_number": "Z9182736", "surname": "NGUYEN", "given_names": "VAN AN", "date_of_birth": "1995-03-14", "passport_expiry_date": "2040-08-20",
}

type office struct {
	*apptest.Company
	t       *testing.T
	app     *apptest.App
	runtime *gatetest.Runtime
	worker  uuid.UUID
}

var ocrKey = seal.NewSecret()

func newOffice(t *testing.T, nationality string, settings ...string) *office {
	t.Parallel()
	o := &office{t: t, runtime: gatetest.New(t)}
	on := append(o.runtime.Environ(), "AI_OCR_ENABLED=true", "DOCUMENT_OCR_ENABLED=true", "OCR_RESULT_ENCRYPTION_KEY_BASE64="+ocrKey, "OCR_RESULT_KEY_VERSION=test-v1")
	o.app = apptest.Start(t, append(on, settings...)...)
	o.Company = o.app.Company()
	o.worker = apptest.OK(o.HR.CreateWorkerWithResponse(t.Context(), hrapi.WorkerCreateRequest{
		DisplayName: "응웬반안", NationalityCode: &nationality, StayExpiryDate: new("2041-05-31"),
	}))(t).JSON201.WorkerID
	return o
}

func (o *office) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

func (o *office) scan() *uuid.UUID { return o.file("%PDF-1.4\nZ9182736\n%%EOF\n") }

func (o *office) file(content string) *uuid.UUID {
	staged, err := o.app.Documents.Stage(o.t.Context(), o.ID, "Z9182736.pdf", strings.NewReader(content), document.Scans)
	o.must(err)
	f, err := o.app.Documents.Keep(o.t.Context(), o.HR.Actor, staged, document.Use{Purpose: "사본"})
	o.must(err)
	return &f.ID
}

func (o *office) document(kind document.Type, file *uuid.UUID) uuid.UUID {
	d, err := o.app.Documents.Create(o.t.Context(), o.HR.Actor, document.Document{WorkerID: o.worker, Type: kind, Status: document.Submitted, FileID: file})
	o.must(err)
	return d.ID
}

func (o *office) start(d uuid.UUID, key string) (*hrapi.StartOCRRunResponse, error) {
	return o.HR.StartOCRRunWithResponse(o.t.Context(), d, &hrapi.StartOCRRunParams{IdempotencyKey: key})
}

func (o *office) latest(d uuid.UUID) *hrapi.OCRRun {
	o.app.Settle()
	return apptest.OK(o.HR.GetLatestOCRRunWithResponse(o.t.Context(), d))(o.t).JSON200
}

func (o *office) read(d uuid.UUID, step gatetest.Step) *hrapi.OCRRun {
	o.runtime.Script(step)
	apptest.OK(o.start(d, uuid.NewString()))(o.t)
	return o.latest(d)
}

func (o *office) typeIn(d uuid.UUID, values ocr.Values) (*hrapi.TypeOCRRunResponse, error) {
	return o.HR.TypeOCRRunWithResponse(o.t.Context(), d, &hrapi.TypeOCRRunParams{IdempotencyKey: uuid.NewString()}, hrapi.TypedReading{Fields: values})
}

func (o *office) approve(run *hrapi.OCRRun, corrections hrapi.OCRValues) (*hrapi.ReviewOCRRunResponse, error) {
	return o.HR.ReviewOCRRunWithResponse(o.t.Context(), run.DocumentID, run.OcrRunID,
		hrapi.OCRReview{ExpectedVersion: run.Version, Decision: "APPROVE", CorrectedFields: &corrections, Reason: new("Z9182736은 오독")})
}

func (o *office) identity() ocr.Values {
	identity, err := o.app.OCR.IdentityOf(o.t.Context(), o.app.DB, o.ID, o.worker)
	o.must(err)
	return identity.Values()
}

func TestPassportIsReadCorrectedAndKeptSealed(t *testing.T) {
	o := newOffice(t, "VN")
	d, key := o.document(document.Passport, o.scan()), uuid.NewString()
	apptest.Refused(o.HR.GetLatestOCRRunWithResponse(t.Context(), d))(t, 404, "DOCUMENT_OCR_RUN_NOT_FOUND")
	o.runtime.Script(gatetest.Reading(passport))
	queued := apptest.OK(o.start(d, key))(t).JSON202
	run := o.latest(d)
	if again := apptest.OK(o.start(d, key))(t).JSON202; queued.Status != "QUEUED" || !again.AlreadyRequested || again.OcrRunID != queued.OcrRunID {
		t.Errorf("first %+v, replay %+v", queued, again)
	}
	if run.Status != "READY_FOR_REVIEW" || len(o.identity()) > 0 || len(run.Warnings) != 1 || run.Warnings[0].Code != "PASSPORT_ENDS_BEFORE_STAY" {
		t.Errorf("run = %+v", run)
	}
	apptest.Refused(o.start(o.document(document.ARC, o.scan()), key))(t, 409, "DOCUMENT_OCR_IDEMPOTENCY_CONFLICT")
	apptest.Refused(o.Viewer.GetLatestOCRRunWithResponse(t.Context(), d))(t, 403, "ACCESS_DENIED")
	apptest.Refused(o.app.Company().HR.GetOCRRunWithResponse(t.Context(), d, run.OcrRunID))(t, 404, "DOCUMENT_NOT_FOUND")
	apptest.Refused(o.approve(queued, nil))(t, 409, "DOCUMENT_OCR_VERSION_CONFLICT")
	for _, wrong := range []ocr.Values{{"visa_type": "E-9"}, {"date_of_birth": "1995-02-30"}, {"passport_number": ""}, {"passport_expiry_date": "1990-01-01"}} {
		apptest.Refused(o.approve(run, wrong))(t, 422, "DOCUMENT_OCR_CORRECTION_INVALID")
	}

	approved := apptest.OK(o.approve(run, ocr.Values{"passport_number": "ｚ 8273645", "date_of_birth": "1995. 3. 14."}))(t).JSON200
	if !maps.Equal(approved.Result.Fields, passport) || fmt.Sprint(approved.CorrectedFields) != "map[passport_number:Z8273645]" || o.identity()["passport_number"] != "Z8273645" {
		t.Errorf("approved = %+v", approved)
	}
	apptest.Refused(o.approve(approved, nil))(t, 409, "DOCUMENT_OCR_NOT_REVIEWABLE")
	var audited string
	o.must(o.app.DB.Get(t.Context(), &audited, "SELECT change_summary FROM audit_event WHERE action = 'DOCUMENT_OCR_APPROVED'"))
	var sealed []byte
	o.must(o.app.DB.Get(t.Context(), &sealed, "SELECT sealed_result FROM ocr_run"))
	if audited != "passport_number" || !strings.Contains(string(sealed), "test-v1") {
		t.Errorf("audit holds %q, and the result is %q", audited, sealed)
	}
	o.app.WantNowhere("Z9182736", "Z8273645")

	rotated := o.app.Another("OCR_RESULT_ENCRYPTION_KEY_BASE64="+seal.NewSecret(), "OCR_RESULT_KEY_VERSION=test-v2", "OCR_RESULT_PREVIOUS_KEYS=test-v1:"+ocrKey)
	if old := apptest.OK(o.HR.On(rotated).GetLatestOCRRunWithResponse(t.Context(), d))(t).JSON200; !maps.Equal(old.Result.Fields, passport) {
		t.Errorf("under a new key: %+v", old)
	}
}

func TestWhatCannotBeReadMakesNoCall(t *testing.T) {
	o := newOffice(t, "NP")
	apptest.Refused(o.start(o.document(document.Passport, o.scan()), uuid.NewString()))(t, 422, "DOCUMENT_OCR_UNSUPPORTED_COUNTRY")
	apptest.Refused(o.start(o.document(document.Contract, o.scan()), uuid.NewString()))(t, 422, "DOCUMENT_OCR_UNSUPPORTED_TYPE")
	apptest.Refused(o.start(o.document(document.ARC, nil), uuid.NewString()))(t, 422, "DOCUMENT_OCR_FILE_REQUIRED")
}

func TestTypingWorksWithEverythingOff(t *testing.T) {
	o := newOffice(t, "ID", "AI_RUNTIME_ENABLED=false", "AI_OCR_ENABLED=false", "DOCUMENT_OCR_ENABLED=false", "OCR_RESULT_ENCRYPTION_KEY_BASE64=")
	d := o.document(document.Passport, nil)
	apptest.Refused(o.start(d, uuid.NewString()))(t, 503, "DOCUMENT_OCR_DISABLED")
	apptest.Refused(o.HR.GetLatestOCRRunWithResponse(t.Context(), d))(t, 503, "DOCUMENT_OCR_DISABLED")
	apptest.Refused(o.typeIn(d, ocr.Values{"surname": "SUTRISNO"}))(t, 422, "DOCUMENT_OCR_CORRECTION_INVALID")
	oneName := maps.Clone(passport)
	oneName["given_names"] = " "
	apptest.OK(o.typeIn(d, oneName))(t)
	apptest.OK(o.approve(o.latest(d), nil))(t)
	if values := o.identity(); len(values) != 4 {
		t.Errorf("identity = %v", values)
	}
	o.app.WantNowhere("Z9182736")
}

func TestCardSidesMergeAndTheExpiryIsAppliedOnlyOnCommand(t *testing.T) {
	o := newOffice(t, "TH")
	front := apptest.OK(o.typeIn(o.document(document.ARC, nil), ocr.Values{"alien_registration_number": "950314 5000000"}))(t).JSON201
	apptest.OK(o.approve(front, nil))(t)
	back := o.read(o.document(document.ARC, o.scan()), gatetest.Reading(ocr.Values{"stay_expiration_date": "2042-03-31"}))
	apply := func() (*hrapi.ApplyOCRExpiryResponse, error) {
		return o.HR.ApplyOCRExpiryWithResponse(t.Context(), back.DocumentID, back.OcrRunID, hrapi.OCRExpiryApplication{ExpectedVersion: back.Version})
	}
	stay := func() string {
		return *apptest.OK(o.HR.GetWorkerWithResponse(t.Context(), o.worker))(t).JSON200.StayExpiryDate
	}
	apptest.Refused(apply())(t, 422, "DOCUMENT_OCR_EXPIRY_NOT_APPLICABLE")
	back = apptest.OK(o.approve(back, nil))(t).JSON200
	if got := fmt.Sprint(o.identity()); got != "map[alien_registration_number:950314-5000000 stay_expiration_date:2042-03-31]" || stay() != "2041-05-31" {
		t.Errorf("identity %s, stay %s", got, stay())
	}
	if applied := apptest.OK(apply())(t).JSON200; stay() != "2042-03-31" || applied.ExpiryAppliedAt == nil || len(applied.Warnings) > 0 {
		t.Errorf("stay %s, run %+v", stay(), applied)
	}
}

func TestAnotherFileVoidsTheReading(t *testing.T) {
	o := newOffice(t, "VN")
	d := o.document(document.Passport, o.scan())
	apptest.OK(o.approve(o.read(d, gatetest.Reading(passport)), nil))(t)
	second, other := o.read(d, gatetest.Reading(passport)), o.scan()
	_, err := o.app.Documents.Patch(t.Context(), o.HR.Actor, o.worker, d, 0, func(d *document.Document) { d.FileID = other })
	o.must(err)
	apptest.Refused(o.approve(second, nil))(t, 422, "DOCUMENT_OCR_FILE_MISMATCH")
	if len(o.identity()) > 0 || !o.latest(d).Void {
		t.Errorf("identity = %v", o.identity())
	}
}

func TestOlderRunNeverReplacesANewerOne(t *testing.T) {
	o := newOffice(t, "VN")
	d, arrived, release := o.document(document.Passport, o.scan()), make(chan struct{}), make(chan struct{})
	o.runtime.Script(gatetest.Hold(arrived, release, gatetest.Reading(passport)))
	older := apptest.OK(o.start(d, uuid.NewString()))(t).JSON202
	<-arrived
	newer := apptest.OK(o.typeIn(d, passport))(t).JSON201
	apptest.OK(o.approve(newer, nil))(t)
	close(release)
	if o.latest(d).OcrRunID != newer.OcrRunID {
		t.Error("the run that finished last is the latest")
	}
	apptest.Refused(o.approve(apptest.OK(o.HR.GetOCRRunWithResponse(t.Context(), d, older.OcrRunID))(t).JSON200, nil))(t, 409, "DOCUMENT_OCR_NOT_REVIEWABLE")
}

func TestCrashIsRecoveredAndAFailureIsExplained(t *testing.T) {
	o := newOffice(t, "VN")
	d, arrived := o.document(document.Passport, o.scan()), make(chan struct{})
	o.runtime.Script(gatetest.Hold(arrived, nil, nil), gatetest.Status(502))
	apptest.OK(o.start(d, uuid.NewString()))(t)
	<-arrived
	o.app.Exec("UPDATE lease SET owner = 'gone', epoch = ?", uuid.New())
	if run := o.latest(d); run.Status != "FAILED" || *run.ErrorCode != "RUNTIME_UNAVAILABLE" || run.Message == nil || run.Attempts[0].State != "INTERRUPTED" {
		t.Errorf("run = %+v", run)
	}
}

func TestWebPGoesAsJPEG(t *testing.T) {
	const onePixel = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"
	o := newOffice(t, "VN")
	run := o.read(o.document(document.Passport, o.file(onePixel)), gatetest.Reading(passport))
	if run.Status != "READY_FOR_REVIEW" || !strings.Contains(string(o.runtime.Requests()[0].Body), "image/jpeg") {
		t.Errorf("run = %+v", run)
	}
	if cut := o.read(o.document(document.Passport, o.file(onePixel[:26])), nil); cut.Status != "FAILED" || *cut.ErrorCode != "UNREADABLE_FILE" {
		t.Errorf("a cut-off file: %+v", cut)
	}
}
