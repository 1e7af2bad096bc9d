package engine

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// absent is the kind of the node that stands for a missing key.
const absent jsontext.Kind = 0

// A node is a JSON value that knows its place in its file. Its accessors
// record a fault with the file and then return something harmless and in
// range, so that reading can go on to the end.
type node struct {
	file   *file
	parent *node
	key    string // within an object
	index  int    // within a list

	offset, keyOffset int

	kind     jsontext.Kind
	text     string
	children []*node
}

func (n *node) present() bool { return n.kind != absent }

func (n *node) failf(format string, args ...any) {
	if n.file.err == nil {
		n.file.fail(n.offset, n.path(), fmt.Sprintf(format, args...))
	}
}

// failKeyf is failf for a fault in the node's key.
func (n *node) failKeyf(format string, args ...any) {
	if n.file.err == nil {
		n.file.fail(n.keyOffset, n.parent.path(), fmt.Sprintf(format, args...))
	}
}

var plainKey = regexp.MustCompile(`^\w{1,40}$`)

// path returns the way to the node, such as tables["calm.mid"].reels[2].
func (n *node) path() string {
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

// mismatch records that the node is not what want describes.
func (n *node) mismatch(want string) {
	switch n.kind {
	case absent:
		n.failf("missing: want %s", want)
	case '{':
		n.failf("want %s, found an object", want)
	case '[':
		n.failf("want %s, found a list", want)
	case '"':
		n.failf("want %s, found the string %.40q", want, n.text)
	default:
		n.failf("want %s, found %.40s", want, n.text)
	}
}

// members returns the values of an object whose keys are data.
func (n *node) members() []*node {
	if n.kind != '{' {
		n.mismatch("an object")
		return nil
	}
	return n.children
}

// object checks that the node is an object with no other keys than these.
func (n *node) object(keys ...string) {
	for _, member := range n.members() {
		if !slices.Contains(keys, member.key) {
			member.failKeyf("unknown key %.40q: the keys here are %s", member.key, strings.Join(keys, ", "))
		}
	}
}

// get returns an object's value for key, or an absent node.
func (n *node) get(key string) *node {
	for _, member := range n.children {
		if member.key == key {
			return member
		}
	}
	return &node{file: n.file, parent: n, key: key, offset: n.offset}
}

// list returns a list's items, of which there must be least to most.
func (n *node) list(items string, least, most int) []*node {
	switch count := len(n.children); {
	case n.kind != '[':
		n.mismatch("a list of " + items)
	case least == most && count != least:
		n.failf("want %d %s, found %d", least, items, count)
	case count < least || count > most:
		n.failf("want %d to %d %s, found %d", least, most, items, count)
	default:
		return n.children
	}
	return nil
}

// integer reads the number as a float, as the canonical form does. So 3.0 is 3
// in both, and files with one fingerprint are always one game.
func (n *node) integer(least, most int64) int64 {
	value, err := strconv.ParseFloat(n.text, 64)
	if n.kind != '0' || err != nil || value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		n.mismatch(fmt.Sprintf("a whole number from %d to %d", least, most))
		return least
	}
	return int64(value)
}

func (n *node) integerOr(fallback, least, most int64) int64 {
	if !n.present() {
		return fallback
	}
	return n.integer(least, most)
}

func (n *node) boolean() bool {
	if n.kind != 't' && n.kind != 'f' {
		n.mismatch("true or false")
	}
	return n.kind == 't'
}

// name returns a string that matches pattern, which want puts into words.
func (n *node) name(pattern *regexp.Regexp, want string) string {
	if n.kind != '"' || !pattern.MatchString(n.text) {
		n.mismatch(want)
	}
	return n.text
}

// chooses reports whether the node picks option over the default.
func (n *node) chooses(option, fallback string) bool {
	if n.present() && (n.kind != '"' || n.text != option && n.text != fallback) {
		n.mismatch(fmt.Sprintf("%q or %q", fallback, option))
	}
	return n.text == option
}

// byCount fills table from an object such as {"3": 50, "4": 100}, whose keys
// are indexes from 1 and whose values run from 1 to most.
func (n *node) byCount(table []int64, most int64) {
	if len(n.members()) == 0 {
		n.failf("want at least one count")
	}
	for _, member := range n.members() {
		// One spelling only, or "3" and "03" could both claim a count.
		count, err := strconv.Atoi(member.key)
		if err != nil || strconv.Itoa(count) != member.key || count < 1 || count >= len(table) {
			member.failKeyf("want a count from 1 to %d, found the key %.40q", len(table)-1, member.key)
			return
		}
		table[count] = member.integer(1, most)
	}
}
