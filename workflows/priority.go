package workflows

import (
	"fmt"

	"go.temporal.io/sdk/temporal"

	"github.com/slotd/slotd/internal/base/ids"
)

// Priority says whose tasks Temporal hands out first when some must wait. The lowest goes first.
type Priority int

// The priorities. A player is watching the first two.
const (
	DepositPriority Priority = iota + 1
	CashoutPriority
	RetryPriority
	SettlePriority
	PromotionPriority
)

// For adds the key by which Temporal takes merchants in turn. Work that has no merchant shares 0.
func (p Priority) For(merchant ids.Merchant) temporal.Priority {
	return temporal.Priority{PriorityKey: int(p), FairnessKey: fmt.Sprint("merchant-", int64(merchant))}
}
