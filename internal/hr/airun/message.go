package airun

import (
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/hr/attempt"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

// Code says why a run failed: one of the gate's, or of these.
type Code = gate.Code

// Failures of the look-up.
const (
	TargetNotFound           = Code(worker.NotFound)
	TargetAmbiguous          = Code(worker.Ambiguous)
	TargetChanged       Code = "TARGET_CHANGED"
	ForbiddenField      Code = "FORBIDDEN_FIELD"
	UnsupportedWorkflow Code = "UNSUPPORTED_WORKFLOW"
	ContextRoundLimit   Code = "CONTEXT_ROUND_LIMIT"
)

var lookupMessages = map[Code]string{
	TargetNotFound:    "요청에 나온 근로자를 찾지 못했습니다. 근로자를 직접 고르면 이어서 진행합니다.",
	TargetAmbiguous:   "이름이 맞는 근로자가 여러 명입니다. 누구인지 고르면 이어서 진행합니다.",
	TargetChanged:     "AI가 도중에 다른 근로자의 정보를 요구해서 멈췄습니다. 근로자 한 명씩 다시 요청해 주세요.",
	ForbiddenField:    "AI가 이 업무에 필요 없는 정보를 요구해서 아무것도 넘기지 않고 멈췄습니다. 다시 시도하거나 업무를 직접 만들어 주세요.",
	ContextRoundLimit: "AI가 이미 받은 정보를 계속 요구해서 멈췄습니다. 다시 시도하거나 업무를 직접 만들어 주세요.",
}

// Intent is what the runtime took the instruction to be about, if it has said.
func (r *Run) Intent() string {
	switch {
	case r.Came(OutOfScope):
		return catalog.OutOfScope
	case r.Plan != nil:
		return r.Plan.Intent
	}
	return ""
}

// Message tells HR what happened and what to do, after a run has ended with
// nothing to answer or accept.
func (r *Run) Message() string {
	switch {
	case r.Came(OutOfScope):
		return "여기서 처리하는 업무가 아닙니다. 체류·계약 연장, 서류 요청, 급여 설명, 근무 안내, 고용 변동을 근로자 이름과 함께 적어 주세요."
	case r.Status != Failed:
		return ""
	case r.Instruction == "":
		return "요청에 비밀번호나 인증 토큰이 들어 있어 보내지도 저장하지도 않았습니다. 그 부분을 빼고 새로 요청해 주세요."
	case r.FailedWith(ForbiddenField, UnsupportedWorkflow) && !r.Plan.Workflow().Allows(workerSlot):
		return r.Plan.Workflow().ManualRoute
	case lookupMessages[*r.ErrorCode] != "":
		return lookupMessages[*r.ErrorCode]
	}
	return attempt.Explain(*r.ErrorCode)
}
