package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// markup is XML being written. Text goes in through escape.
type markup []byte

func (m *markup) add(format string, args ...any) {
	if cap(*m)-len(*m) < len(format) {
		*m = slices.Grow(*m, len(*m)) // append alone grows a large slice by a quarter, and copies it often
	}
	*m = fmt.Appendf(*m, format, args...)
}

const xmlDeclaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace

// when returns s if the condition holds, and else nothing.
func when(condition bool, s string) string {
	if condition {
		return s
	}
	return ""
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// node is an XML element, or the text between elements if it has no name. It
// knows its place in the source, so that a form can be edited there. A nil
// node acts as an empty one.
type node struct {
	prefix, name, text string
	attrs              []xml.Attr
	children           []*node
	start, inner, end  int // of the element, of its content, and past its end tag
}

const maxXMLDepth, maxAttributes = 200, 10_000

// parseXML returns the root element. Its errors quote nothing of the source.
func parseXML(source []byte, left *budget) (*node, error) {
	// Counting marks first refuses a flood of tags before it takes any memory.
	for tag := range bytes.SplitSeq(source, []byte("<")) {
		attributes := bytes.Count(tag, []byte("="))
		if attributes > maxAttributes {
			return nil, fmt.Errorf("%w: an XML element has more than %d attributes", ErrTooLarge, maxAttributes)
		}
		if err := left.spend(1 + attributes/4); err != nil {
			return nil, err
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(source))
	open := []*node{{}}
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		parent := open[len(open)-1]
		if errors.Is(err, io.EOF) && len(open) == 1 && len(parent.children) == 1 {
			return parent.children[0], nil
		}
		if end, ok := token.(xml.EndElement); err != nil || ok && end.Name.Local != parent.name {
			return nil, fmt.Errorf("%w: its XML is malformed at byte %d", ErrDamaged, start)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > maxXMLDepth {
				return nil, fmt.Errorf("%w: its XML is nested more than %d deep", ErrTooLarge, maxXMLDepth)
			}
			n := &node{prefix: t.Name.Space, name: t.Name.Local, attrs: t.Attr, start: start, inner: int(decoder.InputOffset())}
			if open = append(open, n); parent.name != "linesegarray" { // cached layout: much of a file, and never read
				parent.children = append(parent.children, n)
			}
		case xml.EndElement:
			parent.end, open = int(decoder.InputOffset()), open[:len(open)-1]
		case xml.CharData:
			if len(open) > 1 {
				parent.children = append(parent.children, &node{text: string(t)})
			}
		}
	}
}

// walk visits n and, where visit returns true, the nodes inside it.
func (n *node) walk(visit func(*node) bool) {
	if n != nil && visit(n) {
		for _, child := range n.children {
			child.walk(visit)
		}
	}
}

// all returns the children with the given name.
func (n *node) all(name string) (found []*node) {
	for i := 0; n != nil && i < len(n.children); i++ {
		if n.children[i].name == name {
			found = append(found, n.children[i])
		}
	}
	return found
}

func (n *node) child(name string) *node {
	for i := 0; n != nil && i < len(n.children); i++ {
		if n.children[i].name == name {
			return n.children[i]
		}
	}
	return nil
}

func (n *node) attr(name string) string {
	for i := 0; n != nil && i < len(n.attrs); i++ {
		if n.attrs[i].Name.Local == name {
			return n.attrs[i].Value
		}
	}
	return ""
}

// number returns an attribute as a count or size; anything else is 0.
func (n *node) number(name string) int {
	value, err := strconv.ParseUint(n.attr(name), 10, 30)
	if err != nil {
		return 0
	}
	return int(value)
}
