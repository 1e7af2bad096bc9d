package activities

import "context"

// CanSearch reports whether Temporal has slotd's search attributes.
func (a *Activities) CanSearch(ctx context.Context, _ struct{}) (bool, error) {
	return a.Searchable(ctx), nil
}
