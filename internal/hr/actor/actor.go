// Package actor says who is acting, and for which company. Every service
// method takes an Actor, and every tenant query takes its company.
package actor

import (
	"context"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/fault"
)

// CompanyID is a type of its own so that no other id can take its place.
type CompanyID struct{ uuid.UUID }

// Role is a member's role.
type Role string

// The roles.
const (
	Admin  Role = "ADMIN"
	HR     Role = "HR"
	Viewer Role = "VIEWER"
)

// Type is what kind of party acts.
type Type string

// The types of actor.
const (
	User       Type = "HR_USER"
	WorkerLink Type = "WORKER_LINK"
	AIAgent    Type = "AI_AGENT"
	System     Type = "SYSTEM_RULE"
)

// Actor is the party behind one request or job.
type Actor struct {
	Company CompanyID
	Type    Type
	ID      uuid.UUID // the member or the link; zero for the server's own work
	Role    Role      // empty unless Type is User
	Session uuid.UUID // the member's login

	RequestID   string
	Traceparent string // a valid W3C header, or empty
}

// Automatic is the server acting by itself for a company. It has no role, so
// it can do nothing that needs a person.
func Automatic(company CompanyID, as Type) Actor {
	return Actor{Company: company, Type: as, RequestID: uuid.NewString()}
}

// MayWrite returns fault.ErrAccessDenied unless a is an ADMIN or HR member.
func (a Actor) MayWrite() error {
	if a.Role != Admin && a.Role != HR {
		return fault.ErrAccessDenied
	}
	return nil
}

// MayAdminister returns fault.ErrAccessDenied unless a is an ADMIN.
func (a Actor) MayAdminister() error {
	if a.Role != Admin {
		return fault.ErrAccessDenied
	}
	return nil
}

type contextKey struct{}

// Into carries a from the web layer's middleware to its handlers.
func Into(ctx context.Context, a Actor) context.Context {
	return context.WithValue(ctx, contextKey{}, a)
}

// From returns the request's actor. Without a login it has no company or role.
func From(ctx context.Context) Actor {
	a, _ := ctx.Value(contextKey{}).(Actor)
	return a
}
