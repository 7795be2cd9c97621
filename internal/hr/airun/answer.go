package airun

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of answering.
var (
	ErrNothingAsked = fault.New(fault.Unprocessable, "AI_RUN_ANSWERS_NOT_ALLOWED", "지금은 답할 질문이 없습니다.")
	ErrAnswer       = fault.New(fault.Invalid, "AI_RUN_INVALID_ANSWER", "답변을 확인해 주세요.")
)

const (
	maxInstruction = 10000
	maxAnswer      = 2000
)

func within(text string, most int) bool {
	return text != "" && utf8.RuneCountInString(text) <= most && utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// Answer takes HR's answers to some of the run's questions and has ANALYZE
// called again. The faults are fault.ErrAccessDenied, ErrNotFound, ErrStale,
// ErrNothingAsked and ErrAnswer, which names each wrong answer.
func (s *Service) Answer(ctx context.Context, by actor.Actor, id uuid.UUID, version int, answers map[string]string) (View, error) {
	var answered *Run
	err := s.change(ctx, by, id, &version, func(tx *db.Tx, run *Run) error {
		if len(run.Asked) == 0 {
			return ErrNothingAsked
		}
		keys := slices.Sorted(maps.Keys(answers))
		if err := s.takeAnswers(ctx, tx, run, keys, answers); err != nil {
			return err
		}
		if err := run.reread(ctx, tx); err != nil {
			return err
		}
		if _, err := s.resume(ctx, tx, by, run); err != nil {
			return err
		}
		answered = run
		return record(ctx, tx, by, run, "AI_RUN_ANSWERED", keys...)
	})
	if err != nil {
		return View{}, err
	}
	return s.view(ctx, answered)
}

func (s *Service) takeAnswers(ctx context.Context, tx *db.Tx, run *Run, keys []string, answers map[string]string) error {
	if len(keys) == 0 {
		return ErrAnswer.Saying("답변을 하나 이상 입력해 주세요.")
	}
	if run.Answers == nil {
		run.Answers = map[string]string{}
	}
	refusal := ErrAnswer
	for _, key := range keys {
		slot, inCatalog := run.Plan.Catalog().Slot(key)
		if !inCatalog {
			// The key is the caller's own text, and so is not repeated.
			refusal = refusal.At("answers", "묻지 않은 항목이 들어 있습니다.")
			continue
		}
		value, problem, err := s.readAnswer(ctx, tx, run, slot, strings.TrimSpace(answers[key]))
		if err != nil {
			return err
		}
		if problem != "" {
			refusal = refusal.At("answers."+key, problem).Saying(slot.Label + ": " + strings.TrimPrefix(problem, slot.Label+": "))
		}
		run.Answers[key] = value
	}
	if len(refusal.Fields) > 0 {
		return refusal
	}
	return nil
}

// readAnswer returns the answer as it goes on the wire, or what is wrong with it.
func (s *Service) readAnswer(ctx context.Context, tx *db.Tx, run *Run, slot catalog.Slot, answer string) (value, problem string, err error) {
	switch {
	case !run.asks(slot.Key):
		return "", "묻지 않은 항목입니다.", nil
	case !within(answer, maxAnswer):
		return "", "1자 이상 2,000자 이하로 입력해 주세요.", nil
	case s.gate.Screen().Finds(answer):
		return "", "비밀번호나 인증 토큰은 넣을 수 없습니다.", nil
	}
	value, wrong := slot.Normalize(answer)
	switch {
	case wrong != nil:
		problem = wrong.Error()
	case slot.Key == workerSlot && value != run.WorkerID.String():
		problem = "대상 근로자는 바꿀 수 없습니다. 새로 요청해 주세요."
	case slot.Key != workerSlot && slot.Type == catalog.TypeID:
		var held bool
		if held, err = s.holdsPaper(ctx, tx, run, uuid.MustParse(value)); !held {
			problem = "이 근로자의 서류나 올려 둔 파일을 골라 주세요."
		}
	}
	return value, problem, err
}

// holdsPaper reports whether id is a document of the run's worker, or a file of
// the company that is no other worker's.
func (s *Service) holdsPaper(ctx context.Context, tx *db.Tx, run *Run, id uuid.UUID) (bool, error) {
	paper, err := document.Find(ctx, tx, run.Company, id)
	if !errors.Is(err, document.ErrNotFound) {
		return paper.WorkerID == *run.WorkerID, err
	}
	file, err := s.documents.FindFile(ctx, tx, run.Company, id)
	if errors.Is(err, document.ErrFileNotFound) {
		return false, nil
	}
	return file.WorkerID == nil || *file.WorkerID == *run.WorkerID, err
}
