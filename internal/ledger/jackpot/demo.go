package jackpot

import "github.com/slotd/slotd/internal/base/money"

// DemoOwner is the Owner in a demo's Key. No stored pool has it.
const DemoOwner = -1

// ForDemo returns a pool that is in no Pools, and so is never stored.
func ForDemo(amount money.Amount) *Pool { return &Pool{read: amount.SubUnits(), locked: true} }
