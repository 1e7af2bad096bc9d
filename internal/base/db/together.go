package db

import (
	"context"
	"database/sql"
	"errors"
	"strings"
)

// A Read is a query with what to do with its rows, ready to be sent along with others.
type Read struct {
	query string
	args  []any
	scan  func(*sql.Rows) error
}

// NewRead prepares what Each would do at once.
func NewRead[T any](fields Fields[T], visit func(*T) error, query string, args ...any) Read {
	return Read{query, args, func(rows *sql.Rows) error {
		for rows.Next() {
			row := new(T)
			if err := rows.Scan(fields(row)...); err != nil {
				return err
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		return rows.Err()
	}}
}

// Together sends reads in one round trip. MySQL runs them in turn, so each sees
// what was committed by the time that those before it had their locks.
func Together(ctx context.Context, r Reader, reads ...Read) error {
	queries, args := make([]string, len(reads)), []any(nil)
	for i, read := range reads {
		queries[i], args = read.query, append(args, read.args...)
	}
	rows, err := r.QueryContext(ctx, strings.Join(queries, ";"), args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for i, read := range reads {
		if i > 0 && !rows.NextResultSet() {
			return errors.Join(errors.New("a query gave no result"), rows.Err())
		}
		if err := read.scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
