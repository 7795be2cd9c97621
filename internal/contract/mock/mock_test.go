package mock_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/fixtures"
	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/contract"
	"github.com/munjigi/munjigi/internal/contract/mock"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
)

const credential = "the-mock-under-test"

// serve starts a mock after the given changes, and returns its URL.
func serve(t *testing.T, changes ...func(*mock.Mock)) (*mock.Mock, string) {
	m, err := mock.New(credential)
	must(t, err)
	for _, change := range changes {
		change(m)
	}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	return m, server.URL
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func clientOf(t *testing.T, url string) *gate.Client {
	client, err := gate.NewClient(gate.DefaultSettings().At(url, credential))
	must(t, err)
	return client
}

func verdictOf(_ any, err error) string {
	if failure, refused := errors.AsType[*gate.Failure](err); refused || err == nil {
		return gate.Verdict(failure)
	}
	return err.Error()
}

func TestAServedFixtureKeepsItsVerdictForAnotherRequest(t *testing.T) {
	t.Parallel()
	m, url := serve(t)
	all, err := contract.ReadFixtures(fixtures.FS, contract.FixtureFolder)
	must(t, err)
	another := strings.NewReplacer("0000-0000-0000-0", "abcd-4000-8000-0", "2027-07-15", "2028-01-31", "체류연장", "기간 늘리기", "T00000001", "P7654321")
	served := 0
	for _, f := range all {
		if m.Set(mock.Fault{Name: f.Name, Times: 1}) != nil {
			if failure, _ := gate.Embedded().Judge(f.Exchange); failure != nil && failure.Sent {
				t.Errorf("%s cannot be served", f.Name)
			}
			continue
		}
		served++
		f.Request, f.CatalogVersion = []byte(another.Replace(string(f.Request))), ""
		if got := verdictOf(contract.Send(t.Context(), clientOf(t, url), f.Exchange, nil)); got != f.Expect {
			t.Errorf("%s: %s, want %s", f.Name, got, f.Expect)
		}
	}
	if served < 90 {
		t.Errorf("only %d fixtures were served", served)
	}
}

func TestAnyPassportIsReadAsItsCountrys(t *testing.T) {
	t.Parallel()
	_, url := serve(t)
	const id = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
	scan := gate.Scan{RequestID: id, WorkerDocumentID: id, DocumentType: api.OCRDocumentTypePassportCopy, Nationality: "PH", Content: []byte("%PDF-1.7\n%%EOF\n")}
	reading, err := clientOf(t, url).OCR(t.Context(), scan)
	if err != nil || reading.OCRStatus != api.OCRStatusSucceeded || reading.Fields["nationality"] != "PHL" {
		t.Errorf("reading = %+v, %v", reading, err)
	}
}

func TestFaultsAreSetOverHTTP(t *testing.T) {
	t.Parallel()
	_, url := serve(t)
	control := func(method, path string, want int) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, url+mock.FaultPath+path, nil)
		must(t, err)
		request.Header.Set("Authorization", "Bearer "+credential)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s %s: status %d, want %d", method, path, response.StatusCode, want)
		}
	}
	client := clientOf(t, url)
	ready := func() string { return verdictOf(client.Readiness(t.Context())) }

	control(http.MethodPut, "/429?call=readiness&times=2", http.StatusNoContent)
	got := []string{verdictOf(client.Convert(t.Context(), filetest.HWPX(""))), ready(), ready(), ready()}
	control(http.MethodPut, "/hangup", http.StatusNoContent)
	got = append(got, ready(), ready())
	control(http.MethodDelete, "", http.StatusNoContent)
	got = append(got, ready())
	const want = "accept reject:RATE_LIMITED reject:RATE_LIMITED accept reject:TRANSPORT_FAILURE reject:TRANSPORT_FAILURE accept"
	if strings.Join(got, " ") != want {
		t.Errorf("verdicts = %v, want %s", got, want)
	}
	for _, wrong := range []string{"/no-such-fault", "/200", "/429?times=many", "/429?call=dance", "/plan-request-secret"} {
		control(http.MethodPut, wrong, http.StatusBadRequest)
	}
}
