package renewal

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/ocr"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// apply puts an accepted reply on the locked task. It returns ErrLinkInUse, and
// tx must then be undone, rather than end a link that the worker still needs.
func (p *pass) apply(ctx context.Context, tx *db.Tx, e *task.Edit) (*task.Execution, error) {
	papers, err := document.OfWorker(ctx, tx, e.Company, *e.WorkerID)
	if err != nil {
		return nil, err
	}
	linkNeeded := p.sent.linkNeeded(papers, tx.Now)
	result := task.RenewalResult{Execution: p.execution(), Answers: p.input.Answers, Message: p.message(), Automatic: p.run.Cause != ByHR}
	if result.Execution.GeneratedDocuments, err = p.storeDrafts(ctx, tx); err != nil {
		return nil, err
	}
	if len(p.drafts) > 0 {
		result.Execution.Warnings = p.warnings(papers, calendar.Of(tx.Now))
	}
	// The runtime knows only of approved readings. A worker who has sent their
	// papers is not asked again while those wait for HR's review.
	if e.MessageAnswered && !slices.ContainsFunc(p.askedFor(), func(kind document.Type) bool { return !onFile(papers, kind, time.Time{}) }) {
		result.Message = nil
		result.Execution.ClearGuideReview()
	}
	if err := e.StoreRenewal(result); err != nil {
		return nil, err
	}
	if voids, err := e.VoidsApproval(); err != nil || voids && linkNeeded {
		return nil, cmp.Or(err, error(ErrLinkInUse))
	}
	if e.Renewal.V.RequestID == p.run.ID {
		result.Execution = *e.Renewal.V
	}
	return &result.Execution, e.Save(ctx)
}

// linkNeeded reports whether the task's link works, and asks for something that
// has not come in another way since its message was written.
func (f facts) linkNeeded(papers document.Papers, now time.Time) bool {
	t := f.task
	if !t.Status.HoldsApproval() || t.MessageAnswered || t.LinkExpiresAt == nil || !now.Before(*t.LinkExpiresAt) {
		return false
	}
	asked := t.Message.V
	return len(asked.Questions) > 0 || slices.ContainsFunc(asked.DocumentTypes, func(kind document.Type) bool {
		if ocr.Fields(kind) == nil {
			return !onFile(papers, kind, asked.UpdatedAt)
		}
		return !slices.ContainsFunc(f.identity, func(r ocr.Reading) bool { return r.Type == kind && !r.ReviewedAt.Before(asked.UpdatedAt) })
	})
}

func onFile(papers document.Papers, kind document.Type, since time.Time) bool {
	d, _ := papers.Current(kind)
	return d.FileID != nil && d.Status != document.Missing && d.Source != document.AIGenerated && !d.UpdatedAt.Before(since)
}

// execution is what may be kept of the reply: keys and codes, and a doubtful guide.
func (p *pass) execution() task.Execution {
	reply := p.reply
	x := task.Execution{
		RequestID: p.run.ID, Intent: reply.Intent, WorkflowID: reply.WorkflowID, Confidence: reply.Confidence,
		Scenario: string(reply.Scenario), Outcome: string(reply.Outcome), MissingSlots: reply.MissingSlots,
		GuideReviewRequired: reply.GuideReviewRequired, GuideFailureCode: (*string)(reply.GuideFailureCode),
	}
	for _, field := range reply.RequestedFields {
		x.RequestedFields = append(x.RequestedFields, task.RequestedField{Key: field.Key, SourceHint: string(field.SourceHint)})
	}
	for _, signal := range reply.CaseSignals {
		x.CaseSignals = append(x.CaseSignals, string(signal))
	}
	if guide := reply.LanguageAssistant; guide != nil && reply.GuideReviewRequired {
		x.GuideReviewDraft = &task.GuideDraft{
			TargetLanguage: guide.TargetLanguage, GenerationStatus: string(guide.GenerationStatus),
			StandardKoreanText: guide.StandardKoreanText, EasyKoreanText: guide.EasyKoreanText, TranslatedText: db.NullIfZero(guide.TranslatedText),
		}
		for _, warning := range guide.Warnings {
			x.GuideReviewDraft.WarningCodes = append(x.GuideReviewDraft.WarningCodes, warning.Code)
		}
	}
	return x
}

// message is nil unless the reply has one that needs no review.
func (p *pass) message() *task.Wording {
	if p.reply.Scenario != runtimeapi.ScenarioAskWorker || p.reply.GuideReviewRequired {
		return nil
	}
	return &task.Wording{Language: p.reply.LanguageAssistant.TargetLanguage, Text: *p.reply.WorkerRequestMessage, DocumentTypes: p.askedFor()}
}

// askedFor is the documents that the reply names or, where it names none, those that are lacking.
func (p *pass) askedFor() (types []document.Type) {
	if slices.Contains(p.reply.CaseSignals, runtimeapi.CaseSignalRequestPassport) {
		types = append(types, document.Passport)
	}
	if slices.Contains(p.reply.CaseSignals, runtimeapi.CaseSignalRequestAlienRegistration) {
		types = append(types, document.ARC)
	}
	if types == nil {
		return p.sent.identity.Lacking()
	}
	return types
}

// warnings point HR at what runtimes are known to get wrong in a draft, and at
// what the drafts had to do without.
func (p *pass) warnings(papers document.Papers, today calendar.Date) []fault.Warning {
	request, identity := p.sent.request, p.sent.identity.Values()
	found := ocr.Warnings(identity, p.sent.worker, today)
	warn := func(applies bool, code, message string) {
		if w := (fault.Warning{Code: code, Message: message}); applies && !slices.Contains(found, w) {
			found = append(found, w)
		}
	}
	lacking := p.sent.identity.Lacking()
	warn(len(lacking) > 0 && p.sent.task.Type != task.Recontract, "IDENTITY_DOCUMENT_LACKING", "승인된 판독 결과가 없어 일부 칸이 비어 있습니다: "+labelsOf(lacking))
	warn(slices.ContainsFunc(catalog.Latest().Renewal.Slots, func(s catalog.Slot) bool { return s.Shared && request.Slots[s.Key] == "" }),
		"TERMS_NOT_GIVEN", "입력하지 않은 근로조건이 있습니다. 초안의 임금, 근로시간, 근무 장소, 계약 기간을 확인해 주세요.")
	newest, _ := papers.Current(document.Passport)
	superseded := func(r ocr.Reading) bool { return r.Type == document.Passport && r.DocumentID != newest.ID }
	warn(newest.FileID != nil && slices.ContainsFunc(p.sent.identity, superseded),
		"NEWER_PASSPORT_UNREAD", "더 나중에 등록한 여권에 승인된 판독 결과가 없어, 예전 여권의 값을 썼습니다.")
	warn(identity[ocr.Surname] == "" || identity[ocr.GivenNames] == "", "SINGLE_NAME", "여권에 이름이 하나뿐입니다. 성과 이름 칸을 확인해 주세요.")
	for _, d := range p.reply.GeneratedDocuments {
		template, _ := catalog.Latest().Template(d.TemplateID)
		holds := func(key, value string) bool { return value != "" && textOf(d.Values[key]) == value }
		warn(holds("annual_income", request.Slots["wage"]), "ANNUAL_INCOME_IS_MONTHLY_WAGE", "연 소득 칸에 월 임금이 들어갔습니다. 고쳐 주세요.")
		for key, source := range template.FromOCR {
			cut := source == ocr.Surname && d.Values[key] != nil && request.OCRResult[source] != "" && !holds(key, request.OCRResult[source])
			warn(cut, "SURNAME_CUT", "성과 이름이 여권과 다르게 나뉘었습니다. 고쳐 주세요.")
		}
		for _, key := range []string{"nationality", "foreign_nationality", "employee_1_nationality"} {
			warn(holds(key, request.Worker.NationalityCode), "NATIONALITY_IS_CODE", "국적 칸에 두 글자 코드가 들어갔습니다. 나라 이름으로 고쳐 주세요.")
		}
	}
	return found
}
