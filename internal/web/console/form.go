package console

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/filetype"
	"github.com/munjigi/munjigi/internal/web"
)

const (
	maxFormBytes   = 1 << 20
	maxUploadBytes = document.MaxFileSize + maxFormBytes
)

// readForm fills v.form. A member's upload is held in memory, so that no scan
// lies unsealed in a temporary file. Anyone else's is left for web.ReadUpload.
func (v *visit) readForm(mayHoldUpload bool) (err error) {
	r := v.Request()
	if strings.HasPrefix(r.Header.Get(echo.HeaderContentType), echo.MIMEMultipartForm) {
		r.Body = http.MaxBytesReader(v.Response(), r.Body, maxUploadBytes)
		if mayHoldUpload && v.by.MayWrite() == nil {
			err = r.ParseMultipartForm(maxUploadBytes)
		}
	} else {
		r.Body = http.MaxBytesReader(v.Response(), r.Body, maxFormBytes)
		err = r.ParseForm()
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok && tooLarge.Limit == maxUploadBytes {
		return document.ErrFileTooLarge
	} else if ok {
		return web.ErrTooLarge
	} else if err != nil {
		return web.ErrInvalidRequest
	}
	v.form = url.Values{}
	for name, values := range r.PostForm {
		for _, value := range values {
			v.form.Add(name, plainText(value))
		}
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\x00", "")

// plainText is text as a database takes it.
func plainText(text string) string { return lineEnds.Replace(strings.ToValidUTF8(text, "")) }

// value is a posted field without the space around it.
func (v *visit) value(name string) string { return strings.TrimSpace(v.form.Get(name)) }

// number is a posted whole number, or -1, which no version or limit accepts.
func (v *visit) number(name string) int {
	n, err := strconv.Atoi(v.value(name))
	if err != nil {
		return -1
	}
	return n
}

// date is a posted day, nil if it was left empty, or fault.ErrValidation.
func (v *visit) date(name string) (day *calendar.Date, err error) {
	if text := v.value(name); text != "" {
		if text, err = (catalog.Slot{Type: catalog.TypeDate, Label: "날짜"}).Normalize(text); err != nil {
			return nil, fault.ErrValidation.At(name, err.Error())
		}
		day = new(calendar.Date(text))
	}
	return day, nil
}

// hasFile reports whether a file was chosen in a field.
func (v *visit) hasFile(name string) bool { return len(v.files(name)) > 0 }

func (v *visit) files(name string) []*multipart.FileHeader {
	if parts := v.Request().MultipartForm; parts != nil {
		return parts.File[name]
	}
	return nil
}

// readFile gives take the file chosen in a field, or fails with fault.ErrValidation.
func (v *visit) readFile(name string, take func(fileName string, content io.Reader) error) error {
	if !v.hasFile(name) {
		return fault.ErrValidation.At(name, "파일을 골라 주세요.")
	}
	chosen := v.files(name)[0]
	content, err := chosen.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return take(chosen.Filename, content)
}

// keepFile stores the file chosen in a field.
func (v *visit) keepFile(name string, accept []filetype.Type, use document.Use) (kept document.File, err error) {
	err = v.readFile(name, func(fileName string, content io.Reader) error {
		staged, err := v.Documents.Stage(v.ctx, v.by.Company, fileName, content, accept)
		if err == nil {
			kept, err = v.Documents.Keep(v.ctx, v.by, staged, use)
		}
		return err
	})
	return kept, err
}

// field is one control of a form. Name it as the service's faults name it.
type field struct {
	Name, Label, Value, Hint string
	// Type is an input's type, or "textarea". With Options it is a select,
	// unless it is "radio" or "checkbox".
	Type     string
	Options  []option
	Chosen   []string // of checkboxes, in place of Value
	Required bool
	Attrs    templ.Attributes

	id, problem string
	refused     bool // by the post that has just been made
}

type option struct{ Value, Label string }

// optionsOf offers codes by their labels, after an empty choice if that has one.
func optionsOf[Code ~string](none string, codes ...Code) (options []option) {
	if none != "" {
		options = append(options, option{"", none})
	}
	for _, code := range codes {
		options = append(options, option{string(code), label(code)})
	}
	return options
}

func fileField(name, title string, accept []filetype.Type) field {
	var types []string
	for _, t := range accept {
		types = append(types, t.MIME(), "."+strings.TrimPrefix(t.Extension(), "."))
	}
	return field{Name: name, Label: title, Type: "file", Attrs: templ.Attributes{"accept": strings.Join(types, ","), "data-max-bytes": strconv.Itoa(document.MaxFileSize)}}
}

// slotField asks for a catalog slot with the control that fits its type.
func slotField(slot catalog.Slot, name, value string) field {
	f := field{Name: name, Label: slot.Label, Value: value}
	switch slot.Type {
	case catalog.TypeDate, catalog.TypeMonth:
		f.Type = string(slot.Type)
	case catalog.TypeDateTime:
		f.Type, f.Value = "datetime-local", strings.Replace(slot.Display(value), " ", "T", 1)
		if _, err := calendar.Parse(value); err == nil {
			f.Value += "T18:00" // the control takes no bare day
		}
	case catalog.TypeInteger, catalog.TypeMoney:
		f.Attrs = templ.Attributes{"inputmode": "numeric"}
	case catalog.TypeEnum:
		f.Options = []option{{"", "골라 주세요"}}
		for _, o := range slot.Options {
			f.Options = append(f.Options, option(o))
		}
	}
	return f
}

// refill gives a field its id and, in a form that was refused, what was typed
// in it and what is wrong with that.
func (v *visit) refill(f field) field {
	v.drawing.fields++
	f.id = "field-" + strconv.Itoa(v.drawing.fields)
	if f.Chosen == nil {
		f.Chosen = []string{f.Value}
	}
	if !v.drawing.inPosted {
		return f
	}
	if typed := v.form.Get(f.Name); v.form != nil && f.Type != "password" {
		if strings.HasSuffix(v.refusal.Code, "VERSION_CONFLICT") && typed != f.Value && f.Value != "" {
			f.Hint = "지금 저장된 값: " + f.shown()
		}
		f.Value, f.Chosen = typed, v.form[f.Name]
	}
	for _, problem := range v.refusal.Fields {
		if problem.Name == f.Name {
			f.problem, f.refused, v.drawing.explained[f.Name] = problem.Message, true, true
		}
	}
	return f
}

func (f field) shown() string {
	if i := slices.IndexFunc(f.Options, func(o option) bool { return o.Value == f.Value }); i >= 0 {
		return f.Options[i].Label
	}
	return f.Value
}

func (f field) attributes() templ.OrderedAttributes {
	attrs := templ.OrderedAttributes{{Key: "id", Value: f.id}, {Key: "name", Value: f.Name}, {Key: "required", Value: f.Required}}
	if f.problem != "" {
		attrs = append(attrs, templ.KV[string, any]("aria-invalid", "true"), templ.KV[string, any]("autofocus", f.refused))
	}
	if f.problem != "" || f.Hint != "" {
		attrs = append(attrs, templ.KV[string, any]("aria-describedby", f.id+"-note"))
	}
	return append(attrs, f.Attrs.Items()...)
}

// enterForm notes whether the fields that follow are of the refused form.
func (v *visit) enterForm(action string) {
	v.drawing.inPosted = v.refusedAt(action)
	if v.drawing.explained == nil {
		v.drawing.explained = map[string]bool{}
	}
}

// refusedAt reports whether the post to action has just been refused.
func (v *visit) refusedAt(action string) bool {
	address, err := url.Parse(action)
	return v.refusal != nil && err == nil && address.Path == v.Request().URL.Path
}
