// Package mock is an AI runtime that fails on demand. Left alone it answers as
// the reference runtime does, except that OCR and convert give fixed results,
// so that any scan is read and no font or other program is needed.
package mock

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/fixtures"
	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/agent"
	"github.com/munjigi/munjigi/internal/contract"
	"github.com/munjigi/munjigi/internal/gate"
)

// FaultPath takes PUT FaultPath/NAME?call=CALL&times=N, and DELETE.
const FaultPath = "/mock/fault"

// Mock is an http.Handler. It is safe for concurrent use.
type Mock struct {
	// Observe, if set before serving, sees each call and the fault that it gets.
	Observe func(request gate.Exchange, fault string)

	credential string
	reference  http.Handler
	fixtures   map[string]contract.Fixture // those that can be served
	routes     *http.ServeMux

	mu    sync.Mutex
	fault Fault
}

// Fault is a wrong answer, and the calls that get it.
type Fault struct {
	Name  string    // one of Mock.Faults, or any status from 300 to 599
	Call  gate.Call // "" is every call; a fixture answers only its own
	Times int       // 0 is until it is replaced
}

const referenceCredential = "reference-behind-the-mock"

// New makes a mock that wants the credential, or with none lets anyone in.
func New(credential string) (*Mock, error) {
	reference, err := agent.New(agent.Settings{Credential: referenceCredential}, slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, err
	}
	all, err := contract.ReadFixtures(fixtures.FS, contract.FixtureFolder)
	if err != nil {
		return nil, err
	}
	m := &Mock{credential: credential, reference: reference, fixtures: map[string]contract.Fixture{}, routes: http.NewServeMux()}
	for _, f := range all {
		if isServable(f) {
			m.fixtures[f.Name] = f
		}
	}
	m.routes.HandleFunc("/", m.answer)
	m.routes.HandleFunc("PUT "+FaultPath+"/{name}", m.control)
	m.routes.HandleFunc("DELETE "+FaultPath, m.control)
	return m, nil
}

func (m *Mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if m.credential != "" && r.Header.Get("Authorization") != "Bearer "+m.credential {
		refuse(w, http.StatusUnauthorized, "the service credential is missing or wrong")
		return
	}
	m.routes.ServeHTTP(w, r)
}

// Set replaces the fault; the zero Fault clears it. It fails for an unknown
// name or call.
func (m *Mock) Set(fault Fault) error {
	if err := contract.CheckCalls(fault.Call); err != nil && fault.Call != "" {
		return err
	}
	if fault.Times < 0 {
		return errors.New("times must be a whole number")
	}
	if fault.Name = strings.TrimSuffix(fault.Name, ".json"); fault.Name != "" && m.faultHandler(fault.Name, gate.Exchange{}) == nil {
		return errors.New("no such fault; munjigi contract mock --list names them")
	}
	if f, isFixture := m.fixtures[fault.Name]; isFixture {
		fault.Call = f.Call
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.fault = fault
	return nil
}

func (m *Mock) control(w http.ResponseWriter, r *http.Request) {
	times, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("times"), "0"))
	if err != nil {
		times = -1
	}
	if err := m.Set(Fault{Name: r.PathValue("name"), Call: gate.Call(r.URL.Query().Get("call")), Times: times}); err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

// take uses up one turn of the fault, if the call gets it.
func (m *Mock) take(call gate.Call) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	fault := m.fault
	if call == "" || fault.Call != "" && fault.Call != call {
		return ""
	}
	if m.fault.Times = max(fault.Times-1, 0); fault.Times == 1 {
		m.fault = Fault{}
	}
	return fault.Name
}

func (m *Mock) answer(w http.ResponseWriter, r *http.Request) {
	request, err := describe(w, r)
	if err != nil {
		refuse(w, http.StatusBadRequest, "the body broke off, is too large, or is not the route's kind")
		return
	}
	fault := m.take(request.Call)
	if m.Observe != nil && request.Call != "" {
		m.Observe(request, fault)
	}
	if fault != "" {
		m.faultHandler(fault, request)(w, r)
		return
	}
	if request.Call != gate.CallOCR && request.Call != gate.CallConvert {
		r.Header.Set("Authorization", "Bearer "+referenceCredential)
		m.reference.ServeHTTP(w, r)
		return
	}
	if failure, _ := gate.Embedded().Judge(request); failure != nil {
		refuse(w, http.StatusUnprocessableEntity, failure.Error())
	} else if request.Call == gate.CallConvert {
		servePDF(w, request)
	} else if valuesOf(request.Request)["/document_type"] == string(api.OCRDocumentTypeARC) {
		serveFixture(w, m.fixtures["ocr-arc-front"], request)
	} else {
		serveFixture(w, m.fixtures["ocr-passport"], request)
	}
}

func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, api.ErrorBody{Detail: detail}) // fails only if the caller has gone
}
