package spool

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// HeadLen is the most items that Head returns.
const HeadLen = 100

// List holds items as their JSON, for 8 bytes of memory each. The zero value is empty.
type List[T any] struct {
	data Buffer
	ends []int64
	head []T
}

// Len is the number of items.
func (l *List[T]) Len() int { return len(l.ends) }

// Head returns the first items, which stay in memory.
func (l *List[T]) Head() []T { return l.head }

// Add appends an item.
func (l *List[T]) Add(item T) error {
	if err := json.MarshalWrite(&l.data, &item, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	if l.ends = append(l.ends, l.data.Size()); len(l.head) < HeadLen {
		l.head = append(l.head, item)
	}
	return nil
}

// At returns the item that was added after i others.
func (l *List[T]) At(i int) (item T, err error) {
	encoded, err := l.read(i, nil)
	if err == nil {
		err = json.Unmarshal(encoded, &item)
	}
	return item, err
}

func (l *List[T]) read(i int, into []byte) ([]byte, error) {
	var start int64
	if i > 0 {
		start = l.ends[i-1]
	}
	size := int(l.ends[i] - start)
	into = slices.Grow(into[:0], size)[:size]
	if _, err := l.data.ReadAt(into, start); err != nil {
		return nil, fmt.Errorf("read a temporary file: %w", err)
	}
	return into, nil
}

// Each visits the items in order, until visit fails.
func (l *List[T]) Each(visit func(T) error) error {
	for i := range l.ends {
		item, err := l.At(i)
		if err == nil {
			err = visit(item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// MarshalJSONTo writes the list as an array, an item at a time.
func (l *List[T]) MarshalJSONTo(to *jsontext.Encoder) error {
	err := to.WriteToken(jsontext.BeginArray)
	var encoded []byte
	for i := 0; i < l.Len() && err == nil; i++ {
		if encoded, err = l.read(i, encoded); err == nil {
			err = to.WriteValue(encoded)
		}
	}
	if err != nil {
		return err
	}
	return to.WriteToken(jsontext.EndArray)
}

// Discard empties the list, as Buffer's does.
func (l *List[T]) Discard() {
	l.data.Discard()
	*l = List[T]{}
}
