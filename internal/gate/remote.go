package gate

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"syscall"
	"time"
)

// parcel is a request as it goes on the wire.
type parcel struct {
	requestID   string
	subpath     string
	contentType string
	body        []byte // nil makes it a GET
}

// remote delivers a parcel at most once. It uses a bare transport, so it
// follows no redirect and no proxy variable, and only HTTP/1.1, since HTTP/2
// has resends of its own.
type remote struct {
	route
	transport *http.Transport
}

func newRemote(r route) *remote {
	var http1 http.Protocols
	http1.SetHTTP1(true)
	return &remote{r, &http.Transport{
		Protocols:           &http1,
		DialContext:         (&net.Dialer{Timeout: r.connect}).DialContext,
		TLSHandshakeTimeout: r.connect,
		MaxIdleConnsPerHost: r.slots,
		// With no resend, a connection that the runtime has closed is a failed
		// call. Common servers keep an idle one for 2 to 5 s.
		IdleConnTimeout:        time.Second,
		DisableCompression:     true,
		MaxResponseHeaderBytes: 64 << 10,
	}}
}

// deliver waits for the shorter of ctx's deadline and the route's timeout.
func (r *remote) deliver(ctx context.Context, p parcel) (answer, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})

	a, err := r.roundTrip(r.request(ctx, p))
	if err == nil {
		return a, nil
	}
	failure := &Failure{Code: TransportFailure, Cause: causeOf(err)}
	if ctx.Err() != nil {
		failure = interrupted(ctx)
	} else if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		failure = &Failure{Code: DeadlineExceeded, Cause: "no connection within the connect timeout"}
	}
	failure.Sent = connected.Load()
	return answer{}, failure
}

func (r *remote) request(ctx context.Context, p parcel) *http.Request {
	target := r.url
	target.Path += p.subpath
	// A body with no GetBody is what stops net/http from resending.
	request := &http.Request{
		Method: http.MethodGet, URL: &target, Header: http.Header{"Authorization": {"Bearer " + r.credential}},
		Body: io.NopCloser(bytes.NewReader(p.body)), ContentLength: int64(len(p.body)),
	}
	if p.body != nil {
		request.Method = http.MethodPost
	}
	for name, value := range map[string]string{"Content-Type": p.contentType, "X-Request-Id": p.requestID, "Traceparent": Traceparent(ctx)} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	return request.WithContext(ctx)
}

// roundTrip leaves the body of an error unread: it may echo the request.
func (r *remote) roundTrip(request *http.Request) (answer, error) {
	response, err := r.transport.RoundTrip(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	a := answer{status: response.StatusCode, header: response.Header, tooLarge: response.ContentLength > int64(r.maxBytes)}
	if a.succeeded() && !a.tooLarge {
		a.body, err = io.ReadAll(io.LimitReader(response.Body, int64(r.maxBytes)+1))
		a.tooLarge = len(a.body) > r.maxBytes
	}
	return a, err
}

func interrupted(ctx context.Context) *Failure {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return &Failure{Code: DeadlineExceeded}
	}
	return &Failure{Code: Cancelled}
}

// causeOf uses fixed words, because err may quote the URL or the reply.
func causeOf(err error) string {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unresolved:
		return "the host name does not resolve"
	case untrusted:
		return "the TLS certificate is not trusted"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "nothing listens at the endpoint"
	}
	return "the connection broke or does not speak HTTP/1.1"
}
