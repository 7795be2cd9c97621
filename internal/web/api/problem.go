package api

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/internal/web"
)

const notBlank = `\S`

// brokenLimits word the problems of a value that could be read. {} is the bound.
var brokenLimits = map[string]string{
	"required":         "필수 항목입니다.",
	"minLength":        "{}자 이상이어야 합니다.",
	"maxLength":        "{}자 이하여야 합니다.",
	"minimum":          "{} 이상이어야 합니다.",
	"maximum":          "{} 이하여야 합니다.",
	"exclusiveMinimum": "{}보다 커야 합니다.",
	"exclusiveMaximum": "{}보다 작아야 합니다.",
	"minItems":         "{}개 이상이어야 합니다.",
	"maxItems":         "{}개 이하여야 합니다.",
	"minProperties":    "{}개 이상이어야 합니다.",
	"maxProperties":    "{}개 이하여야 합니다.",
	"uniqueItems":      "같은 값이 두 번 들어 있습니다.",
	"pattern":          "형식이 올바르지 않습니다.",
	"anyOf":            "필요한 항목이 빠졌거나 함께 쓸 수 없는 항목이 있습니다.",
}

// unreadable word the problems that make a request INVALID_REQUEST.
var unreadable = map[string]string{
	schema.Syntax:          "UTF-8로 쓴 올바른 JSON이 아닙니다.",
	schema.DuplicateKey:    "같은 항목이 두 번 들어 있습니다.",
	schema.NUL:             "쓸 수 없는 문자가 들어 있습니다.",
	schema.NumberRange:     "숫자가 너무 큽니다.",
	schema.MaxDepth:        "{}단계보다 깊이 중첩할 수 없습니다.",
	schema.MaxValues:       "값은 모두 {}개까지 보낼 수 있습니다.",
	"type":                 "값의 종류가 올바르지 않습니다.",
	"enum":                 "다음 중 하나여야 합니다: {}",
	"format":               "형식이 올바르지 않습니다.",
	"additionalProperties": "정의되지 않은 항목이 들어 있습니다.",
	"propertyNames":        "쓸 수 없는 이름의 항목이 들어 있습니다.",
}

var formats = map[string]string{
	"uuid":      "UUID 형식이어야 합니다.",
	"date":      "YYYY-MM-DD 형식의 실제 날짜여야 합니다.",
	"date-time": "2027-03-05T09:00:00Z 형식의 시각이어야 합니다.",
}

// refuse turns the problems of a parameter, or of the body for an empty name,
// into a new fault with one message a field.
func refuse(name string, problems []schema.Problem) *fault.Error {
	refusal := *fault.ErrValidation
	for _, p := range problems {
		if brokenLimits[p.Keyword] == "" {
			refusal.Code, refusal.Message = web.ErrInvalidRequest.Code, web.ErrInvalidRequest.Message
		}
		field := cmp.Or(name, fieldName(p.Pointer), "body")
		if !slices.ContainsFunc(refusal.Fields, func(f fault.Field) bool { return f.Name == field }) {
			refusal.Fields = append(refusal.Fields, fault.Field{Name: field, Message: wording(p)})
		}
	}
	return &refusal
}

func wording(p schema.Problem) string {
	switch {
	case p.Keyword == "pattern" && p.Bound == notBlank, p.Keyword == "minLength" && p.Bound == "1":
		return "비워 둘 수 없습니다."
	case p.Keyword == "format" && formats[p.Bound] != "":
		return formats[p.Bound]
	}
	return strings.Replace(cmp.Or(brokenLimits[p.Keyword], unreadable[p.Keyword], "올바르지 않은 값입니다."), "{}", p.Bound, 1)
}

// fieldName writes /decisions/0/action as decisions[0].action.
func fieldName(pointer string) string {
	var name string
	for _, token := range strings.Split(pointer, "/")[1:] {
		if _, err := strconv.Atoi(token); err == nil {
			name += "[" + token + "]"
		} else {
			name += "." + token
		}
	}
	return strings.TrimPrefix(name, ".")
}
