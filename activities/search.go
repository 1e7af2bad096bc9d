package activities

import "context"

// CanSearch reports whether Temporal has all of slotd's search attributes.
func (a *Activities) CanSearch(ctx context.Context, _ struct{}) (bool, error) {
	return a.Searchable(ctx), nil
}

// ListUsableAttributes names those of slotd's search attributes that Temporal has, with the right type.
func (a *Activities) ListUsableAttributes(ctx context.Context, _ struct{}) ([]string, error) {
	return a.UsableAttributes(ctx), nil
}
