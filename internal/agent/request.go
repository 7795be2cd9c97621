package agent

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/jsonschema"
)

// A refusal is an error for the caller to read. Its detail never quotes the request.
type refusal struct {
	status int
	detail string
}

func (r *refusal) Error() string { return r.detail }

func refuse(status int, detail string) error { return &refusal{status, detail} }

// answerError hides the text of every error but a refusal, since parsers quote their input.
func (s *Server) answerError(err error, c echo.Context) {
	answer := refusal{status: http.StatusInternalServerError}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		answer = refusal{http.StatusRequestEntityTooLarge, "the request is larger than this route allows"}
	} else if refused, ok := errors.AsType[*refusal](err); ok {
		answer = *refused
	} else if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		answer.status = routing.Code
	} else if errors.Is(err, http.ErrNotMultipart) || errors.Is(err, http.ErrMissingBoundary) {
		answer = refusal{http.StatusUnsupportedMediaType, "the body must be multipart/form-data"}
	} else if c.Request().Context().Err() == nil {
		s.log.Error("runtime call failed", "route", c.Path(), "error_type", fmt.Sprintf("%T", err))
	}
	if answer.detail == "" {
		answer.detail = http.StatusText(answer.status)
	}
	if !c.Response().Committed {
		_ = c.JSON(answer.status, runtimeapi.ErrorBody{Detail: answer.detail}) // fails only if the caller has gone
	}
}

// observe logs each call by its route, and turns a panic into a 500.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		defer func() {
			if recover() != nil {
				s.log.Error("runtime call panicked", "route", c.Path(), "stack", string(debug.Stack()))
				c.Error(echo.ErrInternalServerError)
			}
			level := slog.LevelDebug
			if c.Response().Status >= http.StatusBadRequest {
				level = slog.LevelWarn
			}
			s.log.Log(c.Request().Context(), level, "runtime call", "route", c.Path(), "status", c.Response().Status, "ms", time.Since(start).Milliseconds())
		}()
		if err := next(c); err != nil {
			c.Error(err)
		}
		return nil
	}
}

func requireCredential(credential string) echo.MiddlewareFunc {
	want := sha256.Sum256([]byte("Bearer " + credential))
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			got := sha256.Sum256([]byte(c.Request().Header.Get(echo.HeaderAuthorization)))
			if subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
				c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
				return refuse(http.StatusUnauthorized, "the service credential is missing or wrong")
			}
			return next(c)
		}
	}
}

// limitBody allows 1 MiB, beside the file of a route that takes one.
func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		limit := int64(1 << 20)
		switch {
		case strings.HasPrefix(c.Path(), "/internal/v1/ocr/"):
			limit += 20 << 20
		case c.Path() == "/api/v1/documents/convert":
			limit += 50 << 20
		}
		request := c.Request()
		if request.ContentLength > limit {
			return &http.MaxBytesError{Limit: limit}
		}
		request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, limit)
		return next(c)
	}
}

var schemas = sync.OnceValue(func() *schema.Set { return schema.FromFS(jsonschema.FS).Normalizing() })

// decoderOf gives a function that fills into from data, if data fits the
// contract's body of that name. Otherwise it refuses with 422 and pointers.
func decoderOf(body string) func(data []byte, into any) error {
	compile := sync.OnceValues(func() (*schema.Schema, error) {
		return schemas().Compile("runtime/" + gate.ContractVersion + "/" + body + ".schema.json")
	})
	return func(data []byte, into any) error {
		compiled, err := compile()
		if err != nil {
			return err
		}
		if problems := compiled.Decode(data, schema.Limits{}, into); problems != nil {
			return refuse(http.StatusUnprocessableEntity, fmt.Sprintf("the body does not fit %s: %v", body, problems))
		}
		return nil
	}
}

var decodeAnalysis, decodeRenewal = decoderOf("AnalysisRequest"), decoderOf("RenewalRequest")

// contractBinder reads the JSON bodies for the generated server.
type contractBinder struct{}

func (contractBinder) Bind(into any, c echo.Context) error {
	if kind, _, _ := mime.ParseMediaType(c.Request().Header.Get(echo.HeaderContentType)); kind != echo.MIMEApplicationJSON {
		return refuse(http.StatusUnsupportedMediaType, "the body must be application/json")
	}
	data, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return errors.Join(refuse(http.StatusBadRequest, "the body broke off"), err)
	}
	if _, isRenewal := into.(*runtimeapi.RenewalRequest); isRenewal {
		return decodeRenewal(data, into)
	}
	return decodeAnalysis(data, into)
}

// checkRequestID refuses an X-Request-Id that differs from the body's id.
func checkRequestID(header *string, body string) error {
	if header != nil && !strings.EqualFold(*header, body) {
		return refuse(http.StatusBadRequest, "X-Request-Id differs from the request id in the body")
	}
	return nil
}
