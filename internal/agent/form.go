package agent

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
)

// formPart is a field or a file of a multipart body.
type formPart struct {
	filename, contentType string
	content               []byte
}

// readForm keeps the named parts in memory, where limitBody bounds them, and
// skips the rest. It refuses a broken form and a repeated part with 400.
func readForm(body *multipart.Reader, names ...string) (map[string]formPart, error) {
	form, broken := map[string]formPart{}, refuse(http.StatusBadRequest, "the multipart body is malformed or broke off")
	for {
		part, err := body.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that broke off
			return form, nil
		} else if err != nil {
			return nil, errors.Join(broken, err)
		}
		name := part.FormName()
		if !slices.Contains(names, name) {
			continue
		}
		if _, repeated := form[name]; repeated {
			return nil, refuse(http.StatusBadRequest, "the form has more than one "+name)
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, errors.Join(broken, err)
		}
		form[name] = formPart{part.FileName(), part.Header.Get("Content-Type"), content}
	}
}
