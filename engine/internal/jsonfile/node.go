package jsonfile

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// absent is the kind of the node that stands for a missing key.
const absent jsontext.Kind = 0

// A Node is a JSON value that knows its place in its file. Its accessors
// record a fault with the file and then return something harmless and in
// range, so that reading can go on to the end.
type Node struct {
	file   *file
	parent *Node
	key    string // within an object
	index  int    // within a list

	offset, keyOffset int

	kind     jsontext.Kind
	text     string
	children []*Node
}

// Present reports whether the file has the node, which [Node.Get] may have made up.
func (n *Node) Present() bool { return n.kind != absent }

// IsObject reports whether the node is an object.
func (n *Node) IsObject() bool { return n.kind == '{' }

// IsList reports whether the node is a list.
func (n *Node) IsList() bool { return n.kind == '[' }

// Or returns the node if it is present, and otherwise the other.
func (n *Node) Or(other *Node) *Node {
	if n.Present() {
		return n
	}
	return other
}

// Key returns the node's key within its object.
func (n *Node) Key() string { return n.key }

// Text returns the node's value, if that is a string.
func (n *Node) Text() (string, bool) { return n.text, n.kind == '"' }

// Faultless reports whether nothing in the file has been found wrong so far.
func (n *Node) Faultless() bool { return n.file.err == nil }

// Failf records a fault in the node's value.
func (n *Node) Failf(format string, args ...any) {
	if n.file.err == nil {
		n.file.fail(n.offset, n.path(), fmt.Sprintf(format, args...))
	}
}

// FailKeyf is Failf for a fault in the node's key.
func (n *Node) FailKeyf(format string, args ...any) {
	if n.file.err == nil {
		n.file.fail(n.keyOffset, n.parent.path(), fmt.Sprintf(format, args...))
	}
}

// Warnf records a slip in the node's value, once.
func (n *Node) Warnf(format string, args ...any) {
	if slip := (Slip{n.file.place(n.offset, n.path()), fmt.Sprintf(format, args...)}); !slices.Contains(n.file.slips, slip) {
		n.file.slips = append(n.file.slips, slip)
	}
}

// Slips returns those that have been recorded in the node's file.
func (n *Node) Slips() []Slip { return n.file.slips }

var plainKey = regexp.MustCompile(`^\w{1,40}$`)

// path returns the way to the node, such as tables["calm.mid"].reels[2].
func (n *Node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.parent.kind == '[':
		return fmt.Sprintf("%s[%d]", n.parent.path(), n.index)
	case plainKey.MatchString(n.key):
		return strings.TrimPrefix(n.parent.path()+"."+n.key, ".")
	}
	return fmt.Sprintf("%s[%.40q]", n.parent.path(), n.key)
}

// Mismatch records that the node is not what want describes.
func (n *Node) Mismatch(want string) {
	switch n.kind {
	case absent:
		n.Failf("missing: want %s", want)
	case '{':
		n.Failf("want %s, found an object", want)
	case '[':
		n.Failf("want %s, found a list", want)
	case '"':
		n.Failf("want %s, found the string %.40q", want, n.text)
	default:
		n.Failf("want %s, found %.40s", want, n.text)
	}
}

// Members returns the values of an object whose keys are data.
func (n *Node) Members() []*Node {
	if n.kind != '{' {
		n.Mismatch("an object")
		return nil
	}
	return n.children
}

// Object checks that the node is an object with no other keys than these.
func (n *Node) Object(keys ...string) {
	for _, member := range n.Members() {
		if !slices.Contains(keys, member.key) {
			member.FailKeyf("unknown key %.40q: the keys here are %s", member.key, strings.Join(keys, ", "))
		}
	}
}

// Get returns an object's value for key, or an absent node.
func (n *Node) Get(key string) *Node {
	for _, member := range n.children {
		if member.key == key {
			return member
		}
	}
	return &Node{file: n.file, parent: n, key: key, offset: n.offset}
}

// List returns a list's items, of which there must be least to most.
func (n *Node) List(items string, least, most int) []*Node {
	switch count := len(n.children); {
	case n.kind != '[':
		n.Mismatch("a list of " + items)
	case least == most && count != least:
		n.Failf("want %d %s, found %d", least, items, count)
	case count < least || count > most:
		n.Failf("want %d to %d %s, found %d", least, most, items, count)
	default:
		return n.children
	}
	return nil
}

// Grandchildren counts the items of the lists in a list. It records no fault.
func (n *Node) Grandchildren() (count int) {
	for _, child := range n.children {
		count += len(child.children)
	}
	return count
}

// Integer reads the number as a float, as the canonical form does. So 3.0 is 3
// in both, and files with one fingerprint are always one game.
func (n *Node) Integer(least, most int64) int64 {
	value, err := strconv.ParseFloat(n.text, 64)
	if n.kind != '0' || err != nil || value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		n.Mismatch(fmt.Sprintf("a whole number from %d to %d", least, most))
		return least
	}
	return int64(value)
}

// IntegerOr is Integer for a key that may be left out.
func (n *Node) IntegerOr(fallback, least, most int64) int64 {
	if !n.Present() {
		return fallback
	}
	return n.Integer(least, most)
}

// Number reads a number that may have a fraction. Its unit is for the error.
func (n *Node) Number(least, most float64, unit string) float64 {
	value, err := strconv.ParseFloat(n.text, 64)
	if n.kind != '0' || err != nil || value < least || value > most {
		plain := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
		n.Mismatch(fmt.Sprintf("a number from %s to %s (%s)", plain(least), plain(most), unit))
		return least
	}
	return value
}

// Boolean reads true or false.
func (n *Node) Boolean() bool {
	if n.kind != 't' && n.kind != 'f' {
		n.Mismatch("true or false")
	}
	return n.kind == 't'
}

// BooleanOr is Boolean for a key that may be left out.
func (n *Node) BooleanOr(fallback bool) bool {
	if !n.Present() {
		return fallback
	}
	return n.Boolean()
}

// Name returns a string that matches pattern, which want puts into words.
func (n *Node) Name(pattern *regexp.Regexp, want string) string {
	if n.kind != '"' || !pattern.MatchString(n.text) {
		n.Mismatch(want)
	}
	return n.text
}

// Choice returns the place of the node's word among some, or 0 if the key is left out.
func (n *Node) Choice(words ...string) int {
	i := slices.Index(words, n.text)
	if n.Present() && (n.kind != '"' || i < 0) {
		last := len(words) - 1
		n.Mismatch(fmt.Sprintf(`"%s" or "%s"`, strings.Join(words[:last], `", "`), words[last]))
	}
	return max(i, 0)
}

// Numbered yields the members of an object such as {"3": 50, "4": 100}, whose keys are numbers of some kind.
func (n *Node) Numbered(kind string, least, most int64) iter.Seq2[int64, *Node] {
	return func(yield func(int64, *Node) bool) {
		if len(n.Members()) == 0 {
			n.Failf("want at least one %s", kind)
		}
		for _, member := range n.Members() {
			// One spelling only, or "3" and "03" could both claim a number.
			number, err := strconv.ParseInt(member.key, 10, 64)
			if err != nil || strconv.FormatInt(number, 10) != member.key || number < least || number > most {
				member.FailKeyf("want a %s from %d to %d, found the key %.40q", kind, least, most, member.key)
				return
			}
			if !yield(number, member) {
				return
			}
		}
	}
}

// ByCount fills table from an object whose keys are indexes from 1 and whose values run from 1 to most.
func (n *Node) ByCount(table []int64, most int64) {
	for count, member := range n.Numbered("count", 1, int64(len(table)-1)) {
		table[count] = member.Integer(1, most)
	}
}
