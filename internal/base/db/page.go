package db

import (
	"context"
	"math"
)

// PageSize is the most items that a Page has.
const PageSize = 50

// Page is some rows, newest first. Next leads to older ones, and is zero at the end.
type Page[T any] struct {
	Items []T   `json:"items"`
	Next  int64 `json:"next,omitzero"`
}

// PageBefore reads the rows whose ids are below before, or the newest if that is zero.
// The query ends in "id < ? ORDER BY id DESC LIMIT ?", and args are those that come earlier.
func PageBefore[T any](ctx context.Context, r Reader, before int64, id func(T) int64, fields Fields[T], query string, args ...any) (p Page[T], err error) {
	if before == 0 {
		before = math.MaxInt64
	}
	p.Items, err = All(ctx, r, fields, query, append(args, before, PageSize+1)...)
	if len(p.Items) > PageSize {
		p.Items, p.Next = p.Items[:PageSize], id(p.Items[PageSize-1])
	}
	return p, err
}
