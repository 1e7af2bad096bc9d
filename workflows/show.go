package workflows

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/wallet/cashier"
)

var (
	merchantKey  = temporal.NewSearchAttributeKeyInt64("SlotdMerchant")
	playerKey    = temporal.NewSearchAttributeKeyKeyword("SlotdPlayer")
	directionKey = temporal.NewSearchAttributeKeyKeyword("SlotdDirection")
	stateKey     = temporal.NewSearchAttributeKeyKeyword("SlotdState")
	amountKey    = temporal.NewSearchAttributeKeyInt64("SlotdAmount")

	// SearchAttributes are set by TransferRetry, each once the namespace is seen to have it.
	SearchAttributes = []temporal.SearchAttributeKey{merchantKey, playerKey, directionKey, stateKey, amountKey}
)

// show tells operators where a transfer stands: in search attributes for lists,
// in the memo, which needs no worker to read, and in the Web UI's details.
func show(ctx workflow.Context, t cashier.Transfer) error {
	if err := index(ctx, t); err != nil {
		return err
	}
	next := describeNextTry(t)
	describe(ctx, t, next)
	return workflow.UpsertMemo(ctx, map[string]any{"Owed": describeDebt(t), "LastError": lastError(t), "Attempts": t.Attempts, "NextTry": next})
}

// describe indents the details, so that Markdown takes the merchant's words as text.
func describe(ctx workflow.Context, t cashier.Transfer, nextTry string) {
	workflow.SetCurrentDetails(ctx, fmt.Sprintf("    %s\n    Last error: %s\n    Attempts:   %d\n    Next try:   %s", describeDebt(t), lastError(t), t.Attempts, nextTry))
}

func lastError(t cashier.Transfer) string { return cmp.Or(printable(t.LastError), "none") }

// describeAttempt has none of the merchant's words, since a summary is Markdown too, and cannot be indented.
func describeAttempt(t cashier.Transfer) string {
	return fmt.Sprintf("Attempt %d at the merchant's wallet", t.Attempts+1)
}

// index sets the search attributes that it can. Setting one that the namespace
// lacks would stop the workflow, and no money should wait for that.
func index(ctx workflow.Context, t cashier.Transfer) error {
	direction := "out"
	if t.Kind == cashier.Deposit {
		direction = "in"
	}
	values := map[string]temporal.SearchAttributeUpdate{
		merchantKey.GetName():  merchantKey.ValueSet(int64(t.Merchant)),
		playerKey.GetName():    playerKey.ValueSet(printable(t.MerchantUID)),
		directionKey.GetName(): directionKey.ValueSet(direction),
		stateKey.GetName():     stateKey.ValueSet(string(t.Status)),
		amountKey.GetName():    amountKey.ValueSet(int64(t.Amount)),
	}
	var updates []temporal.SearchAttributeUpdate
	usable := usableAttributes(ctx)
	for _, key := range SearchAttributes {
		if usable(key.GetName()) {
			updates = append(updates, values[key.GetName()])
		}
	}
	if len(updates) == 0 {
		return nil
	}
	return workflow.UpsertTypedSearchAttributes(ctx, updates...)
}

// usableAttributes takes a step that fails for a no. Runs of earlier versions set all the attributes or none.
func usableAttributes(ctx workflow.Context) func(name string) bool {
	all := true
	switch workflow.GetVersion(ctx, "optional-search-attributes", workflow.DefaultVersion, 2) {
	case 2:
		names, _ := step(ctx, steps.ListUsableAttributes, struct{}{})
		return func(name string) bool { return slices.Contains(names, name) }
	case 1:
		all, _ = step(ctx, steps.CanSearch, struct{}{})
	}
	return func(string) bool { return all }
}

func showReceipt(ctx workflow.Context, receipt cashier.Receipt) error {
	return workflow.UpsertMemo(ctx, map[string]any{"LastResolve": printable(receipt.Note)})
}

func describeDebt(t cashier.Transfer) string {
	who := fmt.Sprintf("player %q of merchant %d", t.MerchantUID, t.Merchant)
	sum := fmt.Sprintf("%d minor units of %s", t.Amount, t.Currency)
	switch {
	case t.Status == cashier.TransferFailed:
		return "Nothing: no money was taken from " + who
	case t.Finished():
		return fmt.Sprintf("Nothing: the %s of %s is done for %s", t.Kind, sum, who)
	case t.Kind == cashier.Deposit:
		return "Unknown: whatever the merchant has debited from " + who
	}
	return sum + " to " + who
}

func describeNextTry(t cashier.Transfer) string {
	if t.NextTryAt == nil {
		return "none"
	}
	next := t.NextTryAt.UTC().Format(time.RFC3339)
	if t.Parked {
		next = "when the merchant takes calls again, and at the latest " + next
	}
	if t.HeldBack != "" {
		next += " (the last was held back: " + t.HeldBack + ")"
	}
	return next
}

// printable escapes what would break a line or a visibility store.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return text
	}
	return strconv.Quote(text)
}
