package gate

import (
	"context"
	"strings"
)

type traceparentKey struct{}

// WithTraceparent makes calls under ctx pass on a W3C traceparent header.
// One that is not valid is dropped.
func WithTraceparent(ctx context.Context, header string) context.Context {
	parts := strings.Split(header, "-")
	if len(parts) != 4 || parts[0] == "ff" {
		return ctx
	}
	for i, length := range []int{2, 32, 16, 2} { // version, trace id, parent id, flags
		zeroID := length > 2 && strings.Trim(parts[i], "0") == ""
		if len(parts[i]) != length || zeroID || strings.Trim(parts[i], "0123456789abcdef") != "" {
			return ctx
		}
	}
	return context.WithValue(ctx, traceparentKey{}, header)
}

// Traceparent is the valid header in ctx, or "". Store it with work that
// outlives the request.
func Traceparent(ctx context.Context) string {
	header, _ := ctx.Value(traceparentKey{}).(string)
	return header
}
