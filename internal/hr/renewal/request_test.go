package renewal_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
)

// The web client gives a Filipino worker "tl", which the deployed runtime refuses.
func TestLanguageIsSpeltAsTheRuntimeKnowsIt(t *testing.T) {
	for recorded, sent := range map[string]string{"tl": "fil", "zh": "zh-Hans", "vi-VN": "vi", "my": "my"} {
		t.Run(recorded, func(t *testing.T) {
			o := newOffice(t, recorded)
			o.run(o.recontract, nil, "ask_worker")
			if body := o.lastRenewal(); !strings.Contains(body, `"preferredLanguage":"`+sent+`"`) || !strings.Contains(body, `"preferred_language":"`+sent+`"`) {
				t.Errorf("want %s in %s", sent, body)
			}
		})
	}
}

func TestRefusedAnswerIsExplainedInTheMessage(t *testing.T) {
	o := newOffice(t, "vi")
	o.ready()
	refusal := apptest.Refused(o.try(o.recontract, map[string]string{"working_hours": "500"}))(t, 422, "INVALID_RENEWAL_SLOT_ANSWER")
	if !strings.HasSuffix(refusal.Message, refusal.FieldErrors[0].Message) {
		t.Errorf("got %+v", refusal)
	}
}

func TestDraftFromAnOlderPassportSaysSo(t *testing.T) {
	o := newOffice(t, "vi")
	ctx, by, documents := t.Context(), o.HR.Actor, o.app.Documents
	warned := func() bool {
		o.run(o.recontract, terms, "generate")
		return slices.ContainsFunc(o.task(o.recontract).Renewal.V.Warnings, func(w fault.Warning) bool { return w.Code == "NEWER_PASSPORT_UNREAD" })
	}
	if o.ready(); warned() {
		t.Fatal("warned of the only passport")
	}
	staged, err := documents.Stage(ctx, o.ID, "new.pdf", bytes.NewReader([]byte("%PDF-1.4\n")), document.Scans)
	o.must(err)
	scan, err := documents.Keep(ctx, by, staged, document.Use{Purpose: "passport"})
	o.must(err)
	_, err = documents.Create(ctx, by, document.Document{WorkerID: o.worker, Type: document.Passport, Status: document.Submitted, FileID: &scan.ID})
	if o.must(err); !warned() {
		t.Error("no warning")
	}
}

func TestRerunThatFindsNothingNewKeepsTheVersion(t *testing.T) {
	o := newOffice(t, "vi")
	o.ready()
	version := o.run(o.recontract, terms, "generate").TaskVersion
	o.approveReading(document.Passport, passport)
	o.wantLatest(o.recontract, "OCR_APPROVED SUCCEEDED RENEWAL:SUCCEEDED")
	if got := o.task(o.recontract).Version; got != version {
		t.Errorf("version = %d, want %d", got, version)
	}
}
