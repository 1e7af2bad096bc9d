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

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

var (
	merchantKey  = temporal.NewSearchAttributeKeyInt64("SlotdMerchant")
	playerKey    = temporal.NewSearchAttributeKeyKeyword("SlotdPlayer")
	directionKey = temporal.NewSearchAttributeKeyKeyword("SlotdDirection")
	stateKey     = temporal.NewSearchAttributeKeyKeyword("SlotdState")
	amountKey    = temporal.NewSearchAttributeKeyInt64("SlotdAmount")

	// SearchAttributes are set by TransferRetry and DecideBet, each once the namespace is seen to have it.
	SearchAttributes = []temporal.SearchAttributeKey{merchantKey, playerKey, directionKey, stateKey, amountKey}
)

func show(ctx workflow.Context, t cashier.Transfer) error {
	direction := "out"
	if t.Kind == cashier.Deposit || t.Kind == cashier.Bet {
		direction = "in"
	}
	if err := index(ctx, indexed{t.Merchant, t.MerchantUID, direction, string(t.Status), t.Amount}); err != nil {
		return err
	}
	return showState(ctx, describeDebt(t), lastError(t), t.Attempts, describeNextTry(t))
}

// showState tells operators where a call stands: in the memo, which needs no worker to read, and in the Web UI's details.
func showState(ctx workflow.Context, owed, lastError string, attempts int, nextTry string) error {
	describe(ctx, owed, lastError, attempts, nextTry)
	return workflow.UpsertMemo(ctx, map[string]any{"Owed": owed, "LastError": lastError, "Attempts": attempts, "NextTry": nextTry})
}

// describe indents the details, so that Markdown takes the other side's words as text.
func describe(ctx workflow.Context, owed, lastError string, attempts int, nextTry string) {
	workflow.SetCurrentDetails(ctx, fmt.Sprintf("    %s\n    Last error: %s\n    Attempts:   %d\n    Next try:   %s", owed, lastError, attempts, nextTry))
}

func lastError(t cashier.Transfer) string { return cmp.Or(printable(t.LastError), "none") }

// describeAttempt has none of the merchant's words, since a summary is Markdown too, and cannot be indented.
func describeAttempt(t cashier.Transfer) string {
	return fmt.Sprintf("Attempt %d at the merchant's wallet", t.Attempts+1)
}

// indexed is what operators' lists go by.
type indexed struct {
	merchant                 ids.Merchant
	player, direction, state string
	amount                   money.Amount
}

// index sets the search attributes that it can. Setting one that the namespace
// lacks would stop the workflow, and no money should wait for that.
func index(ctx workflow.Context, by indexed) error {
	values := map[string]temporal.SearchAttributeUpdate{
		merchantKey.GetName():  merchantKey.ValueSet(int64(by.merchant)),
		playerKey.GetName():    playerKey.ValueSet(printable(by.player)),
		directionKey.GetName(): directionKey.ValueSet(by.direction),
		stateKey.GetName():     stateKey.ValueSet(by.state),
		amountKey.GetName():    amountKey.ValueSet(int64(by.amount)),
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

// showNote answers a resolve signal.
func showNote(ctx workflow.Context, note string) error {
	return workflow.UpsertMemo(ctx, map[string]any{"LastResolve": printable(note)})
}

func describeDebt(t cashier.Transfer) string {
	who := fmt.Sprintf("player %q of merchant %d", t.MerchantUID, t.Merchant)
	sum := fmt.Sprintf("%d minor units of %s", t.Amount, t.Currency)
	switch {
	case t.Status == cashier.TransferFailed:
		return "Nothing: no money was taken from " + who
	case t.Status == cashier.TransferRolledBack:
		return fmt.Sprintf("Nothing here: another transfer rolls back the bet of %s for %s", sum, who)
	case t.Finished():
		return fmt.Sprintf("Nothing: the %s of %s is done for %s", t.Kind, sum, who)
	case t.Kind == cashier.Deposit || t.Kind == cashier.Bet:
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
