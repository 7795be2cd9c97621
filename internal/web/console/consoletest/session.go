// Package consoletest uses the console in tests: Session over plain HTTP and,
// under the integration tag, Browser in Chromium.
package consoletest

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

// Session is a browser without script. It keeps cookies and follows redirects.
type Session struct {
	Client *http.Client
	t      testing.TB
	base   string
}

// Page is where a request ended.
type Page struct {
	Status int
	Path   string // with its query
	Header http.Header
	HTML   string
	t      testing.TB
}

// NewSession has no login. base is such as http://127.0.0.1:40123.
func NewSession(t testing.TB, base string) *Session {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{}
	t.Cleanup(transport.CloseIdleConnections)
	return &Session{Client: &http.Client{Jar: jar, Transport: transport}, t: t, base: base}
}

// LogIn posts the login form, and ends the test if it is refused.
func LogIn(t testing.TB, base, email, password string) *Session {
	t.Helper()
	s := NewSession(t, base)
	s.Post("/login", "email", email, "password", password, "next", "/account").Is(http.StatusOK, "내 계정")
	return s
}

// Get opens a path.
func (s *Session) Get(path string) Page {
	s.t.Helper()
	return s.Do(http.MethodGet, path, nil)
}

// Post sends a form of names and values in turn.
func (s *Session) Post(path string, fields ...string) Page {
	s.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return s.Do(http.MethodPost, path, strings.NewReader(form.Encode()), "Content-Type", "application/x-www-form-urlencoded")
}

// Upload is Post with a file in the field named fileField.
func (s *Session) Upload(path, fileField, fileName string, content []byte, fields ...string) Page {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // writes to a buffer cannot fail
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	file, _ := form.CreateFormFile(fileField, fileName)
	_, _ = file.Write(content)
	_ = form.Close()
	return s.Do(http.MethodPost, path, &body, "Content-Type", form.FormDataContentType())
}

// Do sends any request, with header names and values in turn.
func (s *Session) Do(method, path string, body io.Reader, headers ...string) Page {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.base+path, body)
	must(s.t, err)
	request.Header.Set("Accept", "text/html")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.Client.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(s.t, err)
	return Page{Status: response.StatusCode, Path: response.Request.URL.RequestURI(), Header: response.Header, HTML: string(text), t: s.t}
}

var markup = regexp.MustCompile(`<[^>]*>`)

// Text is the page as it reads, with one space between words.
func (p Page) Text() string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(p.HTML, " "))), " ")
}

// Is ends the test unless the page has the status and reads all the texts.
func (p Page) Is(status int, texts ...string) Page {
	p.t.Helper()
	if p.Status != status {
		p.t.Fatalf("%s: status %d, want %d: %s", p.Path, p.Status, status, p.Text())
	}
	for _, text := range texts {
		if !strings.Contains(p.Text(), text) {
			p.t.Fatalf("%s lacks %q: %s", p.Path, text, p.Text())
		}
	}
	return p
}

// Value is that of the first input with the name, or empty.
func (p Page) Value(name string) string {
	input := regexp.MustCompile(`<input[^>]* name="` + regexp.QuoteMeta(name) + `"[^>]*>`).FindString(p.HTML)
	_, rest, _ := strings.Cut(input, ` value="`)
	value, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(value)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
