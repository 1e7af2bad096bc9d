package catalog

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Freeze says who has stopped a player. Neither can lift the other's freeze.
type Freeze struct {
	ByMerchant bool `json:"byMerchant"`
	ByStaff    bool `json:"byStaff"`
}

// Frozen reports whether anybody has.
func (f Freeze) Frozen() bool { return f.ByMerchant || f.ByStaff }

// PlayerTarget names a player in the audit log.
func PlayerTarget(id ids.Player) string { return auditlog.Target("player", id) }

// ChangeFreeze freezes or frees a player, and returns how they then stand. Once it has frozen them, they start no round and earn nothing new.
func (c *Catalog) ChangeFreeze(ctx context.Context, by auditlog.Author, id ids.Player, change func(*Freeze)) (after Freeze, err error) {
	var before Freeze
	err = c.withPlayer(ctx, id, func(ctx context.Context, tx *db.Tx, p Player) error {
		before, after = p.Freeze, p.Freeze
		if change(&after); after == p.Freeze {
			return nil
		}
		if err := checkRecognised(ctx, tx, p); err != nil {
			return err
		}
		tx.Write(`UPDATE player SET frozen = ?, staff_frozen = ? WHERE uid = ?`, after.ByMerchant, after.ByStaff, id)
		return auditlog.Append(tx, by, auditlog.FreezeChanged, PlayerTarget(id), p.Freeze, after)
	})
	if err == nil && after.Frozen() != before.Frozen() && c.OnFreeze != nil {
		c.OnFreeze(ctx, id)
	}
	return after, err
}

// RevokeTokens ends every game URL that a player has been given so far. It closes no connection.
func (c *Catalog) RevokeTokens(ctx context.Context, by auditlog.Author, id ids.Player) error {
	type tokens struct {
		Epoch int `json:"tokenEpoch"`
	}
	return c.withPlayer(ctx, id, func(_ context.Context, tx *db.Tx, p Player) error {
		tx.Write(`UPDATE player SET token_epoch = ? WHERE uid = ?`, p.TokenEpoch+1, id)
		return auditlog.Append(tx, by, auditlog.TokensRevoked, PlayerTarget(id), tokens{p.TokenEpoch}, tokens{p.TokenEpoch + 1})
	})
}

func (c *Catalog) withPlayer(ctx context.Context, id ids.Player, change func(context.Context, *db.Tx, Player) error) error {
	err := c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if _, err := ledger.LockAll(ctx, tx, []ids.Player{id}); err != nil {
			return err
		}
		p, err := readPlayer(ctx, tx, id)
		if err != nil {
			return err
		}
		return change(ctx, tx, p)
	})
	if err != nil {
		return fmt.Errorf("change player %d: %w", id, err)
	}
	return nil
}
