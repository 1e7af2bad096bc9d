package app

import (
	"context"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Restorer returns what puts the books right after a recovery. It logs nothing, since its results say everything.
func (s Store) Restorer() restore.Restorer { return all.Restorer(s.DB, s.Catalog, zap.NewNop()) }

// BeginRestore is the Restorer's Begin, which needs Redis too.
func BeginRestore(ctx context.Context, s Settings, st Store, by auditlog.Author) error {
	cache, err := s.openRedis()
	if err != nil {
		return err
	}
	defer cache.Close()
	return st.Restorer().Begin(ctx, by, cache)
}
