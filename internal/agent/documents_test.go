package agent_test

import (
	"bytes"
	"log/slog"
	"mime"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/agent"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

// documentServer draws Latin letters alone, with a font that needs no installing.
func documentServer(t *testing.T, logs *bytes.Buffer) *agent.Server {
	t.Helper()
	server, err := agent.New(agent.Settings{Credential: credential, Font: rendertest.LatinFont(t)}, slog.New(slog.NewTextHandler(logs, nil)))
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func hwpxOf(text string) []byte {
	return filetest.HWPX("<hp:p><hp:run><hp:t>" + text + "</hp:t></hp:run></hp:p>")
}

func TestTheGateAcceptsDraftsAndPreviews(t *testing.T) {
	client := throughGate(t, documentServer(t, new(bytes.Buffer)))
	for _, template := range catalog.Latest().Templates {
		values := runtimeapi.DraftValues{}
		for _, key := range template.RequiredValues {
			values[key] = 12500000
		}
		draft, err := client.Generate(t.Context(), runtimeapi.GenerateRequest{TemplateID: template.ID, Format: runtimeapi.DocumentFormatHWPX, Values: values})
		if err != nil {
			t.Fatal(err)
		}
		if text, err := render.ReadText(draft.Content, render.HWPX); strings.Count(text, "12500000") != len(values) {
			t.Errorf("%s lacks a value: %v", template.ID, err)
		}
	}
	preview, err := client.Convert(t.Context(), hwpxOf("TRAN THI MAI"))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := render.ReadText(preview.Content, render.PDF); text != "TRAN THI MAI\n" {
		t.Errorf("the preview reads %q, %v", text, err)
	}
}

// postDocument sends parts given as name, file name and content.
func postDocument(t *testing.T, server http.Handler, route string, parts ...[3]string) *httptest.ResponseRecorder {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, part := range parts {
		w, err := form.CreateFormFile(part[0], part[1])
		if err == nil {
			_, err = w.Write([]byte(part[2]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	form.Close()
	request, reply := httptest.NewRequest(http.MethodPost, "/api/v1/documents/"+route, &body), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+credential)
	request.Header.Set("Content-Type", form.FormDataContentType())
	server.ServeHTTP(reply, request)
	return reply
}

func TestDocumentRoutes(t *testing.T) {
	const private = "M12345678"
	var logs bytes.Buffer
	server, toPDF := documentServer(t, &logs), [3]string{"target_format", "", "pdf"}
	payload := func(template, format, values string) [][3]string {
		return [][3]string{{"payload", "", `{"template_id":"` + template + `","format":"` + format + `","values":{` + values + `}}`}}
	}
	file := func(name string, content []byte) [][3]string {
		return [][3]string{{"file", name, string(content)}, toPDF}
	}
	const guaranty, passport = "identity_guaranty_v129", `"foreign_passport":"` + private + `"`

	header := postDocument(t, server, "generate", payload(guaranty, "hwpx", passport)...).Header()
	if _, params, _ := mime.ParseMediaType(header.Get("Content-Disposition")); !strings.HasSuffix(params["filename"], "초안.hwpx") || header.Get("X-Changed-Field-Count") != "1" {
		t.Errorf("headers are %v", header)
	}
	for name, tt := range map[string]struct {
		route  string
		parts  [][3]string
		status int
		cause  string
	}{
		"binary hwp":       {"generate", payload(guaranty, "hwp", passport), 422, "binary hwp"},
		"unknown template": {"generate", payload(private, "hwpx", passport), 404, "template"},
		"unknown key":      {"generate", payload(guaranty, "hwpx", `"`+private+`":1`), 422, "not an item"},
		"null value":       {"generate", payload(guaranty, "hwpx", `"position":null`), 422, "/values"},
		"no payload":       {"generate", nil, 422, "lacks the part payload"},
		"unnamed file":     {"convert", file("", hwpxOf("a")), 200, "%PDF-"},
		"two files":        {"convert", append(file("a.hwpx", nil), file("b.hwpx", nil)...), 400, "more than one"},
		"other target":     {"convert", [][3]string{{"file", "a.hwpx", string(hwpxOf("a"))}, {"target_format", "", "xml"}}, 422, "must be pdf"},
		"wrong extension":  {"convert", file(private+".hwp", hwpxOf(private)), 400, "its content is hwpx"},
		"empty":            {"convert", file("a.hwpx", nil), 422, "empty"},
		"renamed zip":      {"convert", file("a.hwpx", filetest.ZIP(filetest.Entry{Name: private})), 422, "not a readable"},
		"damaged":          {"convert", file("a.hwpx", hwpxOf("<"+private+">")), 422, "damaged"},
		"encrypted":        {"convert", file("a.hwp", filetest.HWP(2, private)), 422, "encrypted"},
		"missing glyph":    {"convert", file("a.hwpx", hwpxOf(private+"한")), 422, "U+D55C"},
		"too much text":    {"convert", file("a.hwpx", hwpxOf(strings.Repeat("a", 5<<20))), 413, "4 MiB of text"},
		"too large":        {"convert", file("a.hwpx", make([]byte, render.MaxFileSize+1)), 413, "50 MiB"},
	} {
		reply := postDocument(t, server, tt.route, tt.parts...)
		if body := reply.Body.String(); reply.Code != tt.status || !strings.Contains(body, tt.cause) || strings.Contains(body+logs.String(), private) {
			t.Errorf("%s: got %d %.200s, want %d naming %q", name, reply.Code, body, tt.status, tt.cause)
		}
	}
}

func TestWrongDocumentSettingsStopStartUp(t *testing.T) {
	absent := t.TempDir() + "/absent"
	for want, settings := range map[string]agent.Settings{
		"MUNJIGI_FONT":      {Credential: credential, Font: absent},
		"MUNJIGI_FORMS_DIR": {Credential: credential, FormsDir: absent},
	} {
		if _, err := agent.New(settings, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), absent) {
			t.Errorf("want an error that names %s and not its value, got %v", want, err)
		}
	}
}
