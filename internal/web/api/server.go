// Package api serves the HR API. It checks each request against the contract
// and translates it for a service; it holds no business rule.
package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/web"
)

// Base is the path that every operation is under.
const Base = "/api/v1"

var _ hrserver.StrictServerInterface = (*Server)(nil)

// Server has a method for each operation. A method returns a service's error
// as it is; writeError turns it into the reply.
type Server struct{ *web.Services }

// Mount serves the API on e, for browsers too when they come from origins.
func Mount(e *echo.Echo, services *web.Services, origins []string) {
	s := &Server{services}
	e.Binder = checkedBinder{}
	e.HTTPErrorHandler = s.writeError
	e.Use(cors(origins))
	e.GET(Base+"/openapi.json", func(c echo.Context) error { return c.JSONBlob(http.StatusOK, hrapi.Contract) })

	guards := map[string][]echo.MiddlewareFunc{}
	for _, op := range Operations() {
		guards[op.ID] = []echo.MiddlewareFunc{s.guard(op)}
	}
	hrserver.RegisterHandlersWithOptions(e, hrserver.NewStrictHandler(s, nil),
		hrserver.RegisterHandlersOptions{BaseURL: Base, OperationMiddlewares: guards})
}

// guard holds a request to its operation: who may call, then what they sent.
func (s *Server) guard(op *Operation) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
			ctx, err := s.admit(c, op)
			if err != nil {
				return err
			}
			if op.Streams {
				var cancel context.CancelFunc
				ctx, cancel = s.UntilClosing(ctx)
				defer cancel()
			}
			c.SetRequest(c.Request().WithContext(ctx))
			if err = op.check(c); err == nil {
				err = next(c)
			}
			if err != nil && op.Streams {
				writeErrorEvent(c, err)
			}
			return err
		}
	}
}

type userAgentKey struct{}

func (s *Server) admit(c echo.Context, op *Operation) (context.Context, error) {
	ctx := c.Request().Context()
	if op.Public {
		return context.WithValue(ctx, userAgentKey{}, c.Request().UserAgent()), s.Limiter.Admit(c)
	}
	scheme, token, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil, auth.ErrLoginRequired
	}
	by, err := s.Auth.Authenticate(ctx, actor.From(ctx), strings.TrimSpace(token))
	if err == nil && !slices.Contains(op.Roles, by.Role) {
		err = fault.ErrAccessDenied
	}
	return actor.Into(ctx, by), err
}

func cors(origins []string) echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		Skipper:          func(c echo.Context) bool { return !strings.HasPrefix(c.Request().URL.Path, Base+"/") },
		AllowOriginFunc:  func(origin string) (bool, error) { return slices.Contains(origins, origin), nil },
		AllowMethods:     []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions},
		AllowHeaders:     []string{"Authorization", "Content-Type", "X-Request-Id", "Idempotency-Key", "Last-Event-ID", "traceparent"},
		ExposeHeaders:    []string{"X-Request-Id", "X-Accel-Buffering", "Content-Disposition", "Location", "Retry-After"},
		AllowCredentials: true,
		MaxAge:           3600,
	})
}
