package api

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/internal/web"
)

// check is the one place where a request is held to the contract.
func (op *Operation) check(c echo.Context) error {
	for _, p := range op.Parameters {
		if err := p.check(c); err != nil {
			return err
		}
	}
	if op.Body.MediaType == "" {
		return nil
	}
	return op.Body.check(c)
}

func (p Parameter) check(c echo.Context) error {
	problems, err := p.problems(p.values(c))
	if err != nil || problems == nil {
		return err
	}
	refusal := refuse(p.Name, problems)
	if p.errorCode != "" {
		refusal.Code = p.errorCode
	} else if problems[0].Keyword == "required" {
		refusal.Code = web.ErrInvalidRequest.Code
	}
	return refusal
}

func (p Parameter) values(c echo.Context) []string {
	switch p.In {
	case "header":
		return c.Request().Header.Values(p.Name)
	case "path":
		value := c.Param(p.Name)
		if c.Request().URL.RawPath != "" {
			value, _ = url.PathUnescape(value)
		}
		return []string{value}
	}
	// A form sends a filter that was left empty as "name=".
	query := c.QueryParams()
	if slices.Equal(query[p.Name], []string{""}) {
		delete(query, p.Name)
	}
	return query[p.Name]
}

func (p Parameter) problems(texts []string) ([]schema.Problem, error) {
	if len(texts) == 0 {
		if p.Required {
			return []schema.Problem{{Keyword: "required"}}, nil
		}
		return nil, nil
	}
	if slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) || strings.ContainsRune(text, 0) }) {
		return []schema.Problem{{Keyword: schema.NUL}}, nil
	}
	if len(texts) > 1 && p.Type != "array" {
		return []schema.Problem{{Keyword: schema.DuplicateKey}}, nil
	}
	compiled, err := p.schema()
	if err != nil {
		return nil, err
	}
	return compiled.Validate(p.typed(texts)), nil
}

// typed is the JSON value that the texts stand for. What cannot be converted
// stays text, for the schema to refuse.
func (p Parameter) typed(texts []string) any {
	switch p.Type {
	case "integer":
		if number, err := strconv.ParseInt(texts[0], 10, 64); err == nil {
			return float64(number)
		}
	case "boolean":
		if truth, err := strconv.ParseBool(texts[0]); err == nil {
			return truth
		}
	case "array":
		return each(texts, func(text string) any { return text })
	}
	return texts[0]
}

var errNoBody = web.ErrInvalidRequest.Saying("요청 본문이 없거나 중간에 끊겼습니다.")

func (b Body) check(c echo.Context) error {
	r := c.Request()
	if r.ContentLength == 0 {
		if b.Required {
			return errNoBody
		}
		return nil
	}
	mediaType, options, _ := mime.ParseMediaType(r.Header.Get(echo.HeaderContentType))
	if mediaType != b.MediaType {
		return web.ErrMediaType.Saying("Content-Type은 " + b.MediaType + "이어야 합니다.")
	}
	r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, int64(b.limits.Bytes))
	if mediaType == multipartType {
		if options["boundary"] == "" {
			return web.ErrInvalidRequest.Saying("Content-Type에 boundary가 없습니다.")
		}
		return nil // its parts are streamed by the handler
	}

	data, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	} else if err != nil {
		return errNoBody
	}
	body := checkedBody{data: bytes.TrimPrefix(data, []byte("\uFEFF"))}
	if body.schema, err = b.schema(); err != nil {
		return err
	}
	var problems []schema.Problem
	if body.value, problems = body.schema.Parse(body.data, b.limits); problems == nil {
		problems = body.schema.Validate(body.value)
	}
	if problems != nil {
		return refuse("", problems)
	}
	c.Set(checkedBodyKey, body)
	return nil
}

const checkedBodyKey = "checked body"

type checkedBody struct {
	data   []byte
	value  any
	schema *schema.Schema
}

// checkedBinder gives the generated server the body that check passed, and no other.
type checkedBinder struct{}

func (checkedBinder) Bind(into any, c echo.Context) error {
	body, ok := c.Get(checkedBodyKey).(checkedBody)
	if !ok {
		return io.EOF // an optional body was left out
	}
	if problems := body.schema.Bind(body.data, body.value, into); problems != nil {
		return refuse("", problems)
	}
	return nil
}
