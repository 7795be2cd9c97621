package attempt

import "github.com/munjigi/munjigi/internal/gate"

// Unexpected is the code of a run that was Abandoned.
const Unexpected gate.Code = "UNEXPECTED_AI_RUN_FAILURE"

const (
	refused  = " 그 답은 쓰지 않았습니다. 다시 시도하거나 직접 처리해 주세요."
	tryLater = " 잠시 뒤 다시 시도해 주세요."
	askAdmin = " 관리자에게 알려 주세요."
)

var explanations = map[gate.Code]string{
	gate.RuntimeDisabled:        "AI 기능이 꺼져 있습니다. 직접 처리하거나 관리자에게 켜 달라고 요청해 주세요.",
	gate.InvalidRequestContract: "AI 서버가 받을 수 없는 요청입니다." + askAdmin,
	gate.UnsupportedOCRCountry:  "이 나라 여권은 자동으로 읽지 못합니다. 직접 입력해 주세요.",
	gate.SensitiveDataRejected:  "주고받는 내용에 비밀번호나 인증 토큰이 들어 있어 멈췄습니다." + askAdmin,
	gate.BulkheadFull:           "AI 요청이 한꺼번에 몰렸습니다." + tryLater,
	gate.CircuitOpen:            "AI 서버의 장애가 이어지고 있습니다." + tryLater,
	gate.Cancelled:              "요청을 취소했습니다.",
	gate.DeadlineExceeded:       "AI 서버가 제한 시간 안에 답하지 않았습니다." + tryLater,
	gate.TransportFailure:       "AI 서버에 연결하지 못했습니다." + tryLater,
	gate.AuthenticationFailed:   "AI 서버가 이 서버의 인증을 거절했습니다." + askAdmin,
	gate.RateLimited:            "AI 서버의 사용 한도를 넘었습니다." + tryLater,
	gate.RuntimeUnavailable:     "AI 서버에 장애가 있습니다." + tryLater,
	gate.ResponseTooLarge:       "AI의 답이 너무 큽니다." + refused,
	gate.ResponseParsingFailed:  "AI의 답을 읽을 수 없습니다." + refused,

	gate.RequestIDMismatch:         "AI가 다른 요청에 대한 답을 보냈습니다." + refused,
	gate.ContractVersionMismatch:   "AI 서버의 버전이 이 서버와 맞지 않습니다." + askAdmin,
	gate.KnowledgeVersionMismatch:  "AI 서버가 아는 업무 목록이 이 서버와 다릅니다." + askAdmin,
	gate.UnexpectedWorkerReference: "AI가 요청에 없던 근로자를 답에 넣었습니다." + refused,
	gate.UnexpectedWorkflow:        "AI가 요청과 다른 업무로 답했습니다." + refused,
	gate.UnexpectedSlot:            "AI가 이 업무에 없는 항목을 답에 넣었습니다." + refused,
	gate.CoreValueMismatch:         "AI가 기록과 다른 값을 답에 넣었습니다." + refused,
	gate.InvalidResponseContract:   "AI의 답이 정해진 형식에 맞지 않습니다." + refused,
}

// Explain tells HR, in Korean, what a failure of a call means and what to do.
func Explain(code gate.Code) string {
	if text, known := explanations[code]; known {
		return text
	}
	return "처리 도중 서버에 문제가 생겼습니다." + tryLater
}
