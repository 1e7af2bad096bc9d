package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// findMerchant looks up what a person typed: a name or an id.
func (s store) findMerchant(ctx context.Context, nameOrID string) (catalog.Merchant, error) {
	named, nameErr := s.catalog.MerchantNamed(ctx, nameOrID)
	id, isID := ids.Parse[ids.Merchant](nameOrID)
	if !isID || (nameErr != nil && !errors.Is(nameErr, catalog.ErrNotFound)) {
		return named, nameErr
	}
	numbered, err := s.catalog.Merchant(ctx, id)
	switch {
	case nameErr != nil:
		return numbered, err
	case errors.Is(err, catalog.ErrNotFound):
		return named, nil
	case err == nil && numbered.ID != named.ID:
		return catalog.Merchant{}, fmt.Errorf("%s is the name of merchant %d and the id of %q: give one of those instead", nameOrID, named.ID, numbered.Name)
	}
	return numbered, err
}
