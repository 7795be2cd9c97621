package gate

import "slices"

// Without is the gate with one rule switched off.
func (g *Gate) Without(id string) *Gate {
	weaker := *g
	weaker.rules = slices.DeleteFunc(Rules(), func(r Rule) bool { return r.ID == id })
	return &weaker
}
