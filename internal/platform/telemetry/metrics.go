package telemetry

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const scrapeTimeout = 5 * time.Second

// Metrics is one process's Prometheus registry.
type Metrics struct {
	Requests, Calls, Refusals   *prometheus.CounterVec
	RequestSeconds, CallSeconds *prometheus.HistogramVec

	registry *prometheus.Registry
}

// NewMetrics returns a registry that also reports on the process itself.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help, label string, buckets ...float64) *prometheus.HistogramVec {
		return promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, []string{label})
	}
	return &Metrics{
		registry:       registry,
		Requests:       counter("munjigi_http_requests_total", "Requests answered.", "method", "route", "status"),
		Calls:          counter("munjigi_runtime_calls_total", "Calls through the gate, by failure code or OK.", "call", "code"),
		Refusals:       counter("munjigi_gate_refusals_total", "Calls that broke a rule of the gate.", "rule", "code"),
		RequestSeconds: histogram("munjigi_http_request_seconds", "Time to answer a request.", "route", .001, .005, .025, .1, .5, 2.5, 10),
		CallSeconds:    histogram("munjigi_runtime_call_seconds", "Time of a call through the gate.", "call", .01, .05, .25, 1, 5, 20, 60, 300),
	}
}

// Report gives a gauge's value for one set of label values.
type Report func(value float64, labels ...string)

// Gauge adds a metric that read works out at each scrape.
func (m *Metrics) Gauge(name, help string, read func(context.Context, Report) error, labels ...string) {
	m.registry.MustRegister(gauge{prometheus.NewDesc(name, help, labels, nil), read})
}

type gauge struct {
	desc *prometheus.Desc
	read func(context.Context, Report) error
}

func (g gauge) Describe(out chan<- *prometheus.Desc) { out <- g.desc }

func (g gauge) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	err := g.read(ctx, func(value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(g.desc, prometheus.GaugeValue, value, labels...)
	})
	if err != nil {
		out <- prometheus.NewInvalidMetric(g.desc, err)
	}
}

// Handler serves /metrics. A gauge that cannot be read is logged and left out,
// so that the rest still show while the database is down.
func (m *Metrics) Handler(log *slog.Logger) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), DisableCompression: true,
	}))
	return mux
}
