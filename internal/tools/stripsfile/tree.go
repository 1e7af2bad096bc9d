package stripsfile

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// The functions that read a value take nil, or one of another kind, as empty.

func membersOf(v *hujson.Value) (members []*hujson.ObjectMember) {
	if object := as[*hujson.Object](v); object != nil {
		for i := range object.Members {
			members = append(members, &object.Members[i])
		}
	}
	return members
}

func elementsOf(v *hujson.Value) (elements []*hujson.Value) {
	if list := as[*hujson.Array](v); list != nil {
		for i := range list.Elements {
			elements = append(elements, &list.Elements[i])
		}
	}
	return elements
}

func textOf(v *hujson.Value) string {
	if text := as[hujson.Literal](v); text.Kind() == '"' {
		return text.String()
	}
	return ""
}

func as[Kind hujson.ValueTrimmed](v *hujson.Value) (value Kind) {
	if v != nil {
		value, _ = v.Value.(Kind)
	}
	return value
}

func member(v *hujson.Value, key string) *hujson.Value {
	for _, m := range membersOf(v) {
		if textOf(&m.Name) == key {
			return &m.Value
		}
	}
	return nil
}

func (f *File) find(path []string) *hujson.Value {
	v := &f.root
	for _, key := range path {
		v = member(v, key)
	}
	return v
}

// literal parses JSON that this package has written.
func literal(text string) hujson.Value {
	v, err := hujson.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return v
}

func lineAt(depth int) string { return "\n" + strings.Repeat("  ", depth) }

// set makes the objects on the way that are missing.
func (f *File) set(path []string, text string) {
	v := &f.root
	for depth, key := range path {
		if member(v, key) == nil {
			add(v, key, depth)
		}
		v = member(v, key)
	}
	if value := (hujson.Value{Value: v.Value}); string(value.Pack()) != text {
		v.Value, f.changed = literal(text).Value, true
	}
}

func add(v *hujson.Value, key string, depth int) {
	object := as[*hujson.Object](v)
	if object == nil {
		object = &hujson.Object{}
		v.Value = object
	}
	// A comment before the closing bracket is about what is above it.
	before := append(comments(object.AfterExtra), lineAt(depth+1)...)
	object.AfterExtra = hujson.Extra(lineAt(depth))
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: before, Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: &hujson.Object{}},
	})
}

// comments returns the space between two values up to the end of its last comment. A line's end must follow.
func comments(space hujson.Extra) hujson.Extra { return bytes.Clone(bytes.TrimRight(space, " \t\n")) }

// remove keeps the comments around the member.
func remove(v *hujson.Value, key string) bool {
	members := membersOf(v)
	i := slices.IndexFunc(members, func(m *hujson.ObjectMember) bool { return textOf(&m.Name) == key })
	if i < 0 {
		return false
	}
	object := as[*hujson.Object](v)
	after := &object.AfterExtra
	if i+1 < len(members) {
		after = &members[i+1].Name.BeforeExtra
	}
	for _, space := range []hujson.Extra{members[i].Value.AfterExtra, members[i].Name.BeforeExtra} {
		if kept := comments(space); len(kept) > 0 {
			*after = slices.Concat(kept, []byte("\n"), bytes.TrimPrefix(*after, []byte("\n")))
		}
	}
	object.Members = slices.Delete(object.Members, i, i+1)
	return true
}
