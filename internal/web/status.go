package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of the request itself, before any service sees it.
var (
	ErrInvalidRequest = fault.New(fault.Invalid, "INVALID_REQUEST", "요청 형식이 올바르지 않습니다.")
	ErrTooLarge       = fault.New(fault.TooLarge, "REQUEST_TOO_LARGE", "요청이 너무 큽니다.")
	ErrMediaType      = fault.New(fault.UnsupportedType, "UNSUPPORTED_MEDIA_TYPE", "지원하지 않는 Content-Type입니다.")

	errNoRoute  = fault.New(fault.NotFound, "RESOURCE_NOT_FOUND", "요청한 주소를 찾을 수 없습니다.")
	errOutage   = fault.New(fault.Unavailable, "SERVICE_TEMPORARILY_UNAVAILABLE", "지금은 요청을 처리할 수 없습니다. 잠시 뒤 다시 시도해 주세요.")
	errMethod   = &fault.Error{Code: "METHOD_NOT_ALLOWED", Message: "이 주소에서 쓸 수 없는 요청 방식입니다."}
	errInternal = &fault.Error{Code: "INTERNAL_SERVER_ERROR", Message: "서버에 문제가 생겼습니다. 잠시 뒤 다시 시도해 주세요."}
)

var statuses = map[fault.Kind]int{
	fault.Invalid:         http.StatusBadRequest,
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.NotFound:        http.StatusNotFound,
	fault.Conflict:        http.StatusConflict,
	fault.Gone:            http.StatusGone,
	fault.TooLarge:        http.StatusRequestEntityTooLarge,
	fault.UnsupportedType: http.StatusUnsupportedMediaType,
	fault.Unprocessable:   http.StatusUnprocessableEntity,
	fault.Locked:          http.StatusLocked,
	fault.TooManyRequests: http.StatusTooManyRequests,
	fault.UpstreamFailed:  http.StatusBadGateway,
	fault.Unavailable:     http.StatusServiceUnavailable,
}

// Explain gives the status of any error and what a user may be told of it.
// The text of an error that is not a fault is never passed on.
func Explain(err error) (status int, refusal *fault.Error) {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return statuses[refusal.Kind], refusal
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return Explain(ErrTooLarge)
	}
	if db.IsUnavailable(err) {
		return Explain(errOutage)
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		switch routing.Code {
		case http.StatusBadRequest:
			return Explain(ErrInvalidRequest)
		case http.StatusNotFound:
			return Explain(errNoRoute)
		case http.StatusMethodNotAllowed:
			return routing.Code, errMethod
		}
	}
	return http.StatusInternalServerError, errInternal
}
