package apptest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/internal/web/api"
)

// Contract is the HR API's OpenAPI document with its references resolved.
var Contract = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData(hrapi.Contract)
	if err != nil {
		panic(err)
	}
	return doc
})

var replySchemas = schema.FromDocument(hrapi.Contract)

// checkingTransport logs in its user, and fails the test for a reply that the
// contract does not allow. Benchmarks are not slowed by the check.
type checkingTransport struct{ user *User }

func (c checkingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	a := c.user.app
	if c.user.Token != "" && request.Header.Get("Authorization") == "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+c.user.Token)
	}
	response, err := a.transport.RoundTrip(request)
	if _, measuring := a.t.(*testing.B); err != nil || measuring {
		return response, err
	}
	if response.StatusCode == http.StatusInternalServerError && !a.ExpectServerErrors {
		a.t.Errorf("%s %s: status 500", request.Method, request.URL.Path)
	}
	if op := operationOf(request); op != nil {
		if err := CheckReply(op, response); err != nil {
			a.t.Errorf("%s: the %d reply breaks the contract: %v", op.ID, response.StatusCode, err)
		}
	}
	return response, nil
}

// operationOf prefers the path with the fewest parameters, as the router does.
func operationOf(request *http.Request) (best *api.Operation) {
	given := strings.Split(request.URL.EscapedPath(), "/")
	for _, op := range api.Operations() {
		pattern := strings.Split(api.Base+op.Path, "/")
		fits := op.Method == request.Method && len(pattern) == len(given)
		for i := 0; fits && i < len(given); i++ {
			fits = pattern[i] == given[i] || strings.HasPrefix(pattern[i], "{")
		}
		if fits && (best == nil || strings.Count(op.Path, "{") < strings.Count(best.Path, "{")) {
			best = op
		}
	}
	return best
}

// CheckReply says how a reply departs from the contract. The body stays readable.
func CheckReply(op *api.Operation, response *http.Response) error {
	responses := Contract().Paths.Value(op.Path).GetOperation(op.Method).Responses
	key := strconv.Itoa(response.StatusCode)
	if responses.Value(key) == nil && response.StatusCode >= http.StatusBadRequest {
		key = "default"
	}
	declared := responses.Value(key)
	if declared == nil {
		return errors.New("its status is not declared")
	}
	for name, header := range declared.Value.Headers {
		if header.Value.Required && response.Header.Get(name) == "" {
			return fmt.Errorf("it lacks the header %s", name)
		}
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	if (mediaType != "" || len(declared.Value.Content) > 0) && declared.Value.Content.Get(mediaType) == nil {
		return fmt.Errorf("its content type %q is not declared", mediaType)
	}
	if mediaType != "application/json" {
		return nil
	}

	data, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return err
	}
	response.Body = io.NopCloser(bytes.NewReader(data))
	compiled, err := replySchemas.Compile(cmp.Or(declared.Ref, op.Pointer+"/responses/"+key) + "/content/application~1json/schema")
	if err != nil {
		return err
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	if problems := compiled.Validate(value); problems != nil {
		return fmt.Errorf("%v in %.2000s", problems, data)
	}
	return nil
}
