package web

import (
	"bytes"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/hr/roster"
)

const (
	maxFormParts     = 16
	maxFormFieldSize = 4 << 10
)

// ReadUpload streams a form's one part named "file" to take, and returns the
// other fields, on whichever side of the file they come. It returns take's
// error, or ErrInvalidRequest for a broken form or one with no file.
func ReadUpload(form *multipart.Reader, take func(name string, content io.Reader) error) (url.Values, error) {
	fields, taken := url.Values{}, false
	for range maxFormParts {
		part, err := form.NextPart()
		switch {
		case err == io.EOF && taken: //nolint:errorlint // a wrapped EOF is a form that was cut off
			return fields, nil
		case err == io.EOF: //nolint:errorlint // as above
			return nil, ErrInvalidRequest.At("file", "파일을 골라 주세요.")
		case err != nil:
			return nil, brokenForm(err)
		case part.FormName() == "file" && taken:
			return nil, ErrInvalidRequest.At("file", "파일은 한 번에 하나만 올릴 수 있습니다.")
		case part.FormName() == "file":
			if err := take(part.FileName(), formPart{part}); err != nil {
				return nil, err
			}
			taken = true
		default:
			value, err := io.ReadAll(io.LimitReader(formPart{part}, maxFormFieldSize+1))
			if err != nil {
				return nil, err
			}
			if len(value) > maxFormFieldSize {
				return nil, ErrInvalidRequest
			}
			fields.Add(part.FormName(), strings.ToValidUTF8(strings.ReplaceAll(string(value), "\x00", ""), ""))
		}
	}
	return nil, ErrInvalidRequest
}

// formPart makes a failed read the sender's fault, wherever it surfaces.
type formPart struct{ io.Reader }

func (p formPart) Read(b []byte) (int, error) {
	n, err := p.Reader.Read(b)
	if err != nil && !errors.Is(err, io.EOF) {
		err = brokenForm(err)
	}
	return n, err
}

func brokenForm(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	return ErrInvalidRequest.Saying("파일이 끝까지 전송되지 않았습니다. 다시 올려 주세요.")
}

// Download is a file as a reply.
type Download struct {
	Name, MIMEType string
	Size           int64
	Content        io.ReadCloser
	Inline         bool // shown in the browser, not saved
}

// DownloadOf is an exported list as a reply.
func DownloadOf(f roster.Exported) Download {
	return Download{Name: f.Name, MIMEType: f.MIMEType, Size: int64(len(f.Content)), Content: io.NopCloser(bytes.NewReader(f.Content))}
}

// Send writes the reply and closes the content. If reading fails midway, the
// reply falls short of its Content-Length, so no client takes it for whole.
func (d Download) Send(w http.ResponseWriter) error {
	defer d.Content.Close()
	disposition := "attachment"
	if d.Inline {
		disposition = "inline"
	}
	header := w.Header()
	header.Set(echo.HeaderContentType, d.MIMEType)
	header.Set(echo.HeaderContentLength, strconv.FormatInt(d.Size, 10))
	header.Set(echo.HeaderContentDisposition, disposition+"; filename*=UTF-8''"+strings.ReplaceAll(url.QueryEscape(d.Name), "+", "%20"))
	header.Set(echo.HeaderCacheControl, "no-store")
	sent, err := io.Copy(w, d.Content)
	if err != nil && sent == 0 { // an error body can still take the file's place
		header.Del(echo.HeaderContentLength)
		header.Del(echo.HeaderContentDisposition)
	}
	return err
}
