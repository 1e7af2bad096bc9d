package db

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
)

// Reader is a pool, a transaction or a snapshot.
type Reader interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Fields says where the columns of a query go in a T.
type Fields[T any] func(*T) []any

// Value is the Fields of a query with one column.
func Value[T any](v *T) []any { return []any{v} }

// Each hands the rows of a query to visit, one at a time.
func Each[T any](ctx context.Context, r Reader, fields Fields[T], visit func(*T) error, query string, args ...any) error {
	return Together(ctx, r, NewRead(fields, visit, query, args...))
}

// All returns the rows of a query.
func All[T any](ctx context.Context, r Reader, fields Fields[T], query string, args ...any) ([]T, error) {
	var all []T
	err := Each(ctx, r, fields, func(row *T) error {
		all = append(all, *row)
		return nil
	}, query, args...)
	return all, err
}

// One returns the first row of a query, or sql.ErrNoRows.
func One[T any](ctx context.Context, r Reader, fields Fields[T], query string, args ...any) (row T, err error) {
	all, err := All(ctx, r, fields, query, args...)
	if err != nil {
		return row, err
	}
	if len(all) == 0 {
		return row, sql.ErrNoRows
	}
	return all[0], nil
}

// ErrMissing is for a caller that finds no row by other means than One.
var ErrMissing = errors.New("not found")

// IsMissing reports whether a row was not found.
func IsMissing(err error) bool { return errors.Is(err, sql.ErrNoRows) || errors.Is(err, ErrMissing) }

// Now returns MySQL's time, by which every stored time and deadline goes.
func Now(ctx context.Context, r Reader) (time.Time, error) {
	return One(ctx, r, Value[time.Time], `SELECT NOW(6)`)
}

// List returns "(?,?,…)" and its arguments, for an IN over one or more values.
func List[T any](values []T) (list string, args []any) {
	for _, v := range values {
		args = append(args, v)
	}
	return marks(len(values)), args
}

// Tuples returns "((?,?),…)" and its arguments, for an IN over one or more rows.
func Tuples(rows [][]any) (list string, args []any) {
	tuples := make([]string, len(rows))
	for i, row := range rows {
		tuples[i] = marks(len(row))
		args = append(args, row...)
	}
	return "(" + strings.Join(tuples, ",") + ")", args
}

func marks(n int) string { return "(?" + strings.Repeat(",?", n-1) + ")" }
