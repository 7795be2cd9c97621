package task

import (
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/notify"
)

// executionKey is where clients find an Execution in a task's business data.
const executionKey = "renewal_execution"

// The values of an Execution that decide a task's next action.
const (
	ScenarioAskWorker = "ask_worker"
	SourceUserInput   = "USER_INPUT"
	SourceOCR         = "DOCUMENT_OCR"
)

// Execution is what a task keeps of its latest renewal run. It holds no slot
// value and no draft's value.
type Execution struct {
	RequestID           uuid.UUID        `json:"request_id"`
	Intent              string           `json:"intent"`
	WorkflowID          string           `json:"workflow_id"`
	Confidence          float64          `json:"confidence"`
	Scenario            string           `json:"scenario"`
	Outcome             string           `json:"outcome"`
	MissingSlots        []string         `json:"missing_slots"`
	RequestedFields     []RequestedField `json:"requested_fields"`
	CaseSignals         []string         `json:"case_signals"`
	GeneratedDocuments  []Generated      `json:"generated_documents"`
	GuideReviewRequired bool             `json:"guide_review_required"`
	GuideFailureCode    *string          `json:"guide_failure_code"`
	GuideReviewDraft    *GuideDraft      `json:"guide_review_draft"`
}

// RequestedField is a slot that a run lacks, and where its value should come from.
type RequestedField struct {
	Key        string `json:"key"`
	SourceHint string `json:"source_hint"`
}

// Generated is a draft document that a run made.
type Generated struct {
	TemplateID       string    `json:"template_id"`
	Format           string    `json:"format"`
	Status           string    `json:"status"`
	StoredFileID     uuid.UUID `json:"stored_file_id"`
	WorkerDocumentID uuid.UUID `json:"worker_document_id"`
}

// GuideDraft is a message that the runtime proposes but does not vouch for.
type GuideDraft struct {
	TargetLanguage     string   `json:"target_language"`
	GenerationStatus   string   `json:"generation_status"`
	StandardKoreanText string   `json:"standard_korean_text"`
	EasyKoreanText     string   `json:"easy_korean_text"`
	TranslatedText     *string  `json:"translated_text"`
	WarningCodes       []string `json:"warning_codes"`
}

// lacks returns the keys that the run wants from one source. x may be nil.
func (x *Execution) lacks(source string) (keys []string) {
	if x == nil {
		return nil
	}
	for _, field := range x.RequestedFields {
		if field.SourceHint == source {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

func (x *Execution) clearGuideReview() {
	x.GuideReviewRequired, x.GuideFailureCode, x.GuideReviewDraft = false, nil, nil
}

// GuideNeedsReview reports whether a run left the worker's message for HR to write.
func (t Task) GuideNeedsReview() bool { return t.Renewal.V != nil && t.Renewal.V.GuideReviewRequired }

// BusinessData is the task's data as clients read it, with the latest run in it.
func (t Task) BusinessData() Data {
	if t.Renewal.V == nil {
		return t.Data.V
	}
	data := maps.Clone(t.Data.V)
	data[executionKey] = t.Renewal.V
	return data
}

// RenewalResult is a run's outcome as far as it concerns the task.
type RenewalResult struct {
	Execution Execution
	Answers   map[string]string // HR's, to keep as slots
	Message   *Wording          // for the worker; nil unless the run asks them
}

// StoreRenewal keeps a run's result; Save it next. Only new answers, another
// message or other generated documents void an approval. A message that HR
// wrote, or has put up for approval and the worker has yet to answer, is
// neither replaced nor sent back to review. It fails with ErrTransition,
// fault.ErrValidation or ErrSensitive.
func (e *Edit) StoreRenewal(result RenewalResult) error {
	if err := e.mustBeOpen(); err != nil {
		return err
	}
	data := maps.Clone(e.Data.V)
	for key, answer := range result.Answers {
		data[key] = answer
	}
	if err := e.setData(data); err != nil {
		return err
	}

	run, fields := result.Execution, slices.Sorted(maps.Keys(result.Answers))
	if run.GuideFailureCode != nil {
		fields = append(fields, *run.GuideFailureCode)
	}
	e.Note("RENEWAL_EXECUTED", append(fields, run.Scenario)...)
	switch m := e.Message.V; {
	case m != nil && m.Text != "" && !e.MessageAnswered && (m.ByHR || e.ApprovalID != nil):
		run.clearGuideReview()
	case run.GuideReviewRequired:
		e.Notify(notify.DocumentReview, "근로자 안내문을 확인해 주세요")
	case result.Message != nil:
		e.setMessage(*result.Message, false)
	}
	if len(run.GeneratedDocuments) > 0 && (e.Renewal.V == nil || !slices.Equal(run.GeneratedDocuments, e.Renewal.V.GeneratedDocuments)) {
		e.Notify(notify.DocumentReview, "서류 초안이 준비되었습니다")
	}
	e.Renewal.V, e.outdates = &run, true
	e.redraft()
	return nil
}
