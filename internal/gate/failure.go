package gate

import (
	"fmt"
	"strings"
)

// Code is a stable name for why a call failed.
type Code string

// Before the call.
const (
	RuntimeDisabled        Code = "RUNTIME_DISABLED"
	InvalidRequestContract Code = "INVALID_REQUEST_CONTRACT" // also a 3xx or 4xx with no code of its own
	UnsupportedOCRCountry  Code = "UNSUPPORTED_OCR_COUNTRY"
	SensitiveDataRejected  Code = "SENSITIVE_DATA_REJECTED" // also in a reply
	BulkheadFull           Code = "BULKHEAD_FULL"
	CircuitOpen            Code = "CIRCUIT_OPEN"
)

// During the call.
const (
	Cancelled             Code = "CANCELLED" // by the caller
	DeadlineExceeded      Code = "DEADLINE_EXCEEDED"
	TransportFailure      Code = "TRANSPORT_FAILURE"
	AuthenticationFailed  Code = "AUTHENTICATION_FAILED"
	RateLimited           Code = "RATE_LIMITED"
	RuntimeUnavailable    Code = "RUNTIME_UNAVAILABLE"
	ResponseTooLarge      Code = "RESPONSE_TOO_LARGE"
	ResponseParsingFailed Code = "RESPONSE_PARSING_FAILED"
)

// A reply that breaks a rule.
const (
	RequestIDMismatch         Code = "REQUEST_ID_MISMATCH"
	ContractVersionMismatch   Code = "CONTRACT_VERSION_MISMATCH"
	KnowledgeVersionMismatch  Code = "KNOWLEDGE_VERSION_MISMATCH"
	UnexpectedWorkerReference Code = "UNEXPECTED_WORKER_REFERENCE"
	UnexpectedWorkflow        Code = "UNEXPECTED_WORKFLOW"
	UnexpectedSlot            Code = "UNEXPECTED_SLOT"
	CoreValueMismatch         Code = "CORE_VALUE_MISMATCH"
	InvalidResponseContract   Code = "INVALID_RESPONSE_CONTRACT"
)

// precedence orders violations, so that the gravest names the failure.
var precedence = []Code{
	SensitiveDataRejected, RequestIDMismatch, ContractVersionMismatch, KnowledgeVersionMismatch,
	UnexpectedWorkerReference, UnexpectedWorkflow, UnexpectedSlot, CoreValueMismatch,
	UnsupportedOCRCountry, AuthenticationFailed, DeadlineExceeded, RateLimited, RuntimeUnavailable,
	ResponseTooLarge, ResponseParsingFailed, InvalidRequestContract, InvalidResponseContract,
}

// Part is a part of an exchange, by its key in a recording.
type Part string

const (
	InRequest  Part = "request"
	InStatus   Part = "status"
	InResponse Part = "response"
)

// Violation is one broken rule. It has no field that could hold a value.
type Violation struct {
	Rule string `json:"rule"`
	Code Code   `json:"code"`
	In   Part   `json:"in"`
	// Pointer (RFC 6901) is within that part. It holds only names from the
	// contract or the catalog, and indexes.
	Pointer string `json:"pointer"`
	// Detail is the schema keyword that failed and its bound, where one did.
	Detail string `json:"detail,omitempty"`
}

func (v Violation) String() string {
	text := fmt.Sprintf("%s at %s%s", v.Rule, v.In, v.Pointer)
	if v.Detail != "" {
		text += " (" + v.Detail + ")"
	}
	return text
}

// Failure is the only error that a Client's calls return. All of it is safe
// to log and to store.
type Failure struct {
	Code       Code
	Violations []Violation // gravest first; none when no rule was involved
	// Sent is false only when the runtime cannot have received the request.
	Sent   bool
	Status int    // of the reply; 0 when there was none
	Cause  string // of a transport failure, in fixed words
}

func (f *Failure) Error() string {
	text := "AI runtime: " + string(f.Code)
	if f.Status >= 300 {
		text += fmt.Sprintf(" (HTTP %d)", f.Status)
	}
	var details []string
	if f.Cause != "" {
		details = append(details, f.Cause)
	}
	for _, violation := range f.Violations {
		details = append(details, violation.String())
	}
	if details != nil {
		text += ": " + strings.Join(details, "; ")
	}
	return text
}
