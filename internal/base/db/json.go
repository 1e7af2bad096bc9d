package db

import (
	"database/sql/driver"
	"fmt"

	"github.com/go-json-experiment/json"
)

// JSONColumn is a Go value as a JSON column: an argument of a statement, or a place in Fields.
type JSONColumn[T any] struct{ value *T }

// JSON returns the JSONColumn of a value.
func JSON[T any](value *T) JSONColumn[T] { return JSONColumn[T]{value} }

// Value implements driver.Valuer. It is called when the statement is sent, not when it is queued.
func (c JSONColumn[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.value)
	return string(encoded), err
}

// Scan implements sql.Scanner. NULL leaves the value as it is.
func (c JSONColumn[T]) Scan(column any) error {
	switch encoded := column.(type) {
	case nil:
		return nil
	case []byte:
		return json.Unmarshal(encoded, c.value)
	}
	return fmt.Errorf("a %T is not JSON", column)
}
