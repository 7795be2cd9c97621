package gate

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/internal/platform/filetype"
)

// Exchange is one recorded call, as a fixture file holds it.
type Exchange struct {
	Note string `json:"note,omitzero"`
	Call Call   `json:"call"`
	// CatalogVersion is the one that the run's PLAN pinned.
	CatalogVersion string `json:"catalog_version,omitzero"`
	// MaxResponseBytes replaces the default limit for the call.
	MaxResponseBytes int            `json:"max_response_bytes,omitzero"`
	Request          jsontext.Value `json:"request,omitzero"`
	// Status is 0 where only the request is to be judged.
	Status int `json:"status,omitzero"`
	// Response is the JSON body, or a RecordedFile for generate and convert.
	Response jsontext.Value `json:"response,omitzero"`
	// ResponseText is the body instead, where it is not JSON.
	ResponseText *string `json:"response_text,omitzero"`
	// Expect is a verdict as Verdict writes it.
	Expect string `json:"expect,omitzero"`
}

// RecordedFile stands for a file in a recording. With the whole Body it is
// judged as a live one is; with its first bytes alone, by their signature.
type RecordedFile struct {
	Headers       map[string]string `json:"headers"`
	Size          int               `json:"size,omitzero"`
	FirstBytesHex string            `json:"first_bytes_hex,omitzero"`
	Body          []byte            `json:"body_base64,omitzero"`
}

// ParseExchange reads a recording; a byte order mark and unknown keys are
// fine. A key repeated inside a body is left for Judge to find. The error is a
// *jsontext.SyntacticError or a *json.SemanticError, whose ByteOffset counts
// from after the mark and whose text may quote the file.
func ParseExchange(data []byte) (Exchange, error) {
	var exchange Exchange
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &exchange, jsontext.AllowDuplicateNames(true))
	return exchange, err
}

// Verdict is "accept" for nil, else "reject:" and the code.
func Verdict(failure *Failure) string {
	if failure == nil {
		return "accept"
	}
	return "reject:" + string(failure.Code)
}

// Judge says what a Client would make of the exchange: nil when it accepts.
// As in a live call, a refused request ends the judgement. The error is for a
// recording that cannot be judged, and never quotes it.
func (g *Gate) Judge(e Exchange) (*Failure, error) {
	shapes, known := g.calls[e.Call]
	switch {
	case !known:
		return nil, errors.New("call must be plan, analyze, readiness, ocr, renewal, generate or convert")
	case shapes.request != nil && e.Request == nil:
		return nil, errors.New("request is missing")
	case e.Status == 0 && (e.Response != nil || e.ResponseText != nil):
		return nil, errors.New("status is missing")
	case e.Status != 0 && (e.Status < 100 || e.Status > 599):
		return nil, errors.New("status must be an HTTP status")
	}
	if _, loaded := g.catalogs.Version(e.CatalogVersion); !loaded && e.CatalogVersion != "" {
		return &Failure{Code: KnowledgeVersionMismatch}, nil
	}
	t := g.newTrial(e.Call, Screen{}, e.CatalogVersion)
	if failure := t.judgeRequest(e.Request); failure != nil || e.Status == 0 {
		return failure, nil
	}
	a := answer{status: e.Status, body: e.Response}
	if e.ResponseText != nil {
		a.body = []byte(*e.ResponseText)
	}
	a.tooLarge = len(a.body) > cmp.Or(e.MaxResponseBytes, defaultJSONBytes)
	if shapes.reply == nil && a.succeeded() {
		if err := a.readFile(e); err != nil {
			return nil, err
		}
	}
	return t.judgeAnswer(a), nil
}

func (a *answer) readFile(e Exchange) error {
	file := RecordedFile{Body: a.body}
	if e.ResponseText == nil {
		file = RecordedFile{}
		if json.Unmarshal(e.Response, &file) != nil {
			return fmt.Errorf("the response to %s must have headers, and body_base64 or size and first_bytes_hex", e.Call)
		}
	}
	head, err := hex.DecodeString(file.FirstBytesHex)
	if err != nil {
		return errors.New("first_bytes_hex is not hexadecimal")
	}
	a.header = http.Header{}
	for name, value := range file.Headers {
		a.header.Set(name, value)
	}
	a.tooLarge = max(file.Size, len(file.Body)) > cmp.Or(e.MaxResponseBytes, defaultFileBytes)
	if file.Body != nil {
		a.fileType = filetype.Of(file.Body)
	} else if file.Size > 0 {
		a.fileType = filetype.Claimed(head)
	}
	return nil
}
