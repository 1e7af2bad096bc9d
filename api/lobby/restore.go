package lobby

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

type confirmRequest struct {
	Restore ids.Restore `json:"restoreId"`
	Reason  string      `json:"reason"`
}

func (l *Lobby) confirmExclusions(ctx context.Context, caller catalog.Merchant, r confirmRequest) (struct{}, error) {
	by := byMerchant(caller, r.Reason)
	if err := by.Check(); err != nil {
		return struct{}{}, err
	}
	if r.Restore < 1 {
		return struct{}{}, refusal.Invalid.Errorf("restoreId must be a positive integer")
	}
	_, err := l.Restorer.ConfirmExclusions(ctx, by, caller.ID, r.Restore)
	return struct{}{}, err
}

// refuseForRestore returns the error for a call that must wait for a restore, which says what that needs of the caller.
func (l *Lobby) refuseForRestore(ctx context.Context, caller catalog.Merchant) error {
	latest, err := l.Restorer.Latest(ctx, caller.ID)
	if err != nil {
		return err
	}
	needed := "the operator needs your export of transfers"
	if caller.RestoreAwaits == catalog.Exclusions {
		needed = fmt.Sprintf("repeat every freeze since then, and call /confirm_exclusions with restoreId %d", latest.ID)
	}
	e := api.Unavailable
	e.Message = fmt.Sprintf("slotd was restored from a backup of %s: %s", latest.BackupAt.Format("2006-01-02 15:04 UTC"), needed)
	return e
}
