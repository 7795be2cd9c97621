package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/attribute"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/telemetry"
)

var knownMethods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions,
}

// labels name a request from fixed sets, so that no caller can add a series.
func labels(c echo.Context) (method, route string) {
	if method = c.Request().Method; !slices.Contains(knownMethods, method) {
		method = "_OTHER"
	}
	return method, cmp.Or(c.Path(), "unmatched")
}

func isProbe(c echo.Context) bool { return c.Path() == "/healthz" || c.Path() == "/readyz" }

// count and trace wrap observe, which has answered any error by the time it returns.
func (s *Services) count(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		err := next(c)
		method, route := labels(c)
		s.Metrics.Requests.WithLabelValues(method, route, strconv.Itoa(c.Response().Status)).Inc()
		s.Metrics.RequestSeconds.WithLabelValues(route).Observe(time.Since(began).Seconds())
		return err
	}
}

// trace puts its own span in place of the caller's, as the parent of all that follows.
func (s *Services) trace(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if isProbe(c) {
			return next(c)
		}
		method, route := labels(c)
		header := c.Request().Header
		span := s.Tracer.Start(header.Get("Traceparent"), telemetry.Request, method+" "+route)
		header.Set("Traceparent", span.Traceparent)
		err := next(c)
		status, failure := c.Response().Status, ""
		if status >= http.StatusInternalServerError {
			failure = http.StatusText(status)
		}
		span.End(failure, attribute.String("http.request.method", method), attribute.String("http.route", route),
			attribute.Int("http.response.status_code", status), attribute.String("munjigi.request_id", actor.From(c.Request().Context()).RequestID))
		return err
	}
}
