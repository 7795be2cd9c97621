package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// body is a request or a reply under judgement. Each difference widens or
// narrows the set of valid bodies; this file says what that means for whom.
type body struct {
	api
	contract *Contract
	place    string
	isReply  bool
	// condition names the then or else that the walk is under, if any.
	condition string
}

func (b body) sender() Side {
	if b.isReply {
		return b.provider
	}
	return b.caller
}

func (b body) receiver() Side {
	if b.isReply {
		return b.caller
	}
	return b.provider
}

// effect reports a difference at a pointer.
type effect func(pointer, format string, args ...any)

func (b body) report(breaking bool, first Side, pointer, text string) {
	b.record(Change{Breaking: breaking, DeployFirst: first, Pointer: pointer, Text: text})
}

func (b body) record(change Change) {
	part := "request "
	if b.isReply {
		part = "reply "
	}
	if change.Pointer = strings.TrimSpace(part + change.Pointer); b.condition != "" {
		change.Text += " (under " + b.condition + ")"
	}
	b.contract.add(b.place, change)
}

// ordered is a change that one side must deploy first. The caller can never be
// made to, so a change that needs it is breaking.
func (b body) ordered(callerFirst bool, pointer, text string) {
	if callerFirst {
		b.report(true, b.caller, pointer, text)
	} else {
		b.record(Change{DeployFirst: b.provider, Pointer: pointer, Text: text, lenient: b.isReply && b.api == hrAPI})
	}
}

// widens: the receiver must take the new bodies before they are sent.
func (b body) widens(pointer, format string, args ...any) {
	b.ordered(b.isReply, pointer, fmt.Sprintf(format, args...))
}

// narrows: the sender must keep to the new limit before it is enforced.
func (b body) narrows(pointer, format string, args ...any) {
	b.ordered(!b.isReply, pointer, fmt.Sprintf(format, args...))
}

// replaces both widens and narrows, or cannot be shown not to.
func (b body) replaces(pointer, format string, args ...any) {
	b.report(true, Together, pointer, fmt.Sprintf(format, args...))
}

// offers is a new enum value, which the HR API's clients must expect.
func (b body) offers(pointer, format string, args ...any) {
	b.ordered(b.isReply && b.api == runtimeAPI, pointer, fmt.Sprintf(format, args...))
}

// refusesUnknown reports whether the receiver fails on a key that object lacks.
// A runtime skips such keys, except in the payload of generate.
func (b body) refusesUnknown(object *openapi3.Schema, pointer string) bool {
	if b.api == runtimeAPI && !b.isReply {
		return isClosed(object) && strings.HasPrefix(pointer, "/payload/")
	}
	return isClosed(object) && (b.api == runtimeAPI || !b.isReply)
}

func isClosed(object *openapi3.Schema) bool {
	return object.AdditionalProperties.Has != nil && !*object.AdditionalProperties.Has
}

func (b body) fieldAdded(pointer string, required, refused bool) {
	switch {
	case required && refused:
		b.replaces(pointer, "new required field")
	case required:
		b.report(!b.isReply, b.sender(), pointer, "new required field")
	case refused:
		b.widens(pointer, "new optional field")
	default:
		b.record(Change{DeployFirst: b.provider, Pointer: pointer, Text: "new optional field", lenient: true})
	}
}

// A removed field always breaks someone who sends or reads it.
func (b body) fieldRemoved(pointer string, required, refused bool) {
	switch {
	case required && refused:
		b.replaces(pointer, "required field removed")
	case required:
		b.report(true, b.receiver(), pointer, "required field removed")
	case refused:
		b.report(true, b.sender(), pointer, "optional field removed")
	default:
		b.report(true, b.caller, pointer, "optional field removed")
	}
}

// judgeList reports each item that only one of the lists has.
func judgeList(pointer, prefix string, before, after []string, added, removed effect) {
	for _, item := range without(after, before) {
		added(pointer, "%s%s added", prefix, item)
	}
	for _, item := range without(before, after) {
		removed(pointer, "%s%s removed", prefix, item)
	}
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(others, item) })
}
