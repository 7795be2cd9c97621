// Package telemetry exports traces and metrics. Both are off until a setting
// asks for them, and then cost nothing. Neither may be given a personal value.
package telemetry

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"strings"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

// Settings switch telemetry on. The SDK reads the other OTEL_* variables itself.
type Settings struct {
	MetricsListen  string `env:"MUNJIGI_METRICS_LISTEN"`
	Endpoint       string `env:"OTEL_EXPORTER_OTLP_ENDPOINT"`
	TracesEndpoint string `env:"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"`
	Protocol       string `env:"OTEL_EXPORTER_OTLP_PROTOCOL"`
	TracesProtocol string `env:"OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"`
	Exporter       string `env:"OTEL_TRACES_EXPORTER"`
	Disabled       bool   `env:"OTEL_SDK_DISABLED"`
}

// Tracer makes spans. They are linked by W3C traceparent headers rather than by
// contexts, because a header can wait in the database for another process.
type Tracer struct {
	provider *sdk.TracerProvider
	tracer   trace.Tracer
}

// NewTracer returns nil unless the settings name a collector. Its errors name
// the variable at fault.
func NewTracer(ctx context.Context, s Settings, log *slog.Logger) (*Tracer, error) {
	if s.Endpoint+s.TracesEndpoint == "" || s.Disabled || s.Exporter == "none" {
		return nil, nil
	}
	if cmp.Or(s.TracesProtocol, s.Protocol) == "grpc" {
		return nil, errors.New("OTEL_EXPORTER_OTLP_PROTOCOL or OTEL_EXPORTER_OTLP_TRACES_PROTOCOL must be http/protobuf")
	}
	target, err := url.Parse(cmp.Or(s.TracesEndpoint, strings.TrimSuffix(s.Endpoint, "/")+"/v1/traces"))
	if err != nil || target.Host == "" || target.Scheme != "http" && target.Scheme != "https" {
		return nil, errors.New("OTEL_EXPORTER_OTLP_ENDPOINT or OTEL_EXPORTER_OTLP_TRACES_ENDPOINT must be an http or https URL")
	}
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(target.String()))
	if err != nil {
		return nil, err
	}
	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "munjigi")), resource.WithFromEnv())
	if err != nil {
		return nil, errors.New("OTEL_RESOURCE_ATTRIBUTES must be name=value pairs")
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("traces were not exported", "error", err) }))
	provider := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))
	return &Tracer{provider, provider.Tracer("munjigi")}, nil
}

// Close sends the spans that wait, until ctx ends.
func (t *Tracer) Close(ctx context.Context) error { return t.provider.Shutdown(ctx) }

// Span is one timed step.
type Span struct {
	// Traceparent is the header that makes this span a parent.
	Traceparent string
	span        trace.Span
}

// The kinds of span.
const (
	Request = trace.SpanKindServer
	Job     = trace.SpanKindConsumer
	Call    = trace.SpanKindClient
)

// Start begins a span under parent, or a new trace if that is empty.
func (t *Tracer) Start(parent string, kind trace.SpanKind, name string) Span {
	var w3c propagation.TraceContext
	header := propagation.MapCarrier{"traceparent": parent}
	ctx, span := t.tracer.Start(w3c.Extract(context.Background(), header), name, trace.WithSpanKind(kind))
	w3c.Inject(ctx, header)
	return Span{header["traceparent"], span}
}

// End finishes the span. failure is a fixed code, or empty for success.
func (s Span) End(failure string, attributes ...attribute.KeyValue) {
	if failure != "" {
		s.span.SetStatus(codes.Error, failure)
	}
	s.span.SetAttributes(attributes...)
	s.span.End()
}
