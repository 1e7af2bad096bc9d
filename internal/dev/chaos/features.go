package chaos

import (
	"context"

	"github.com/slotd/slotd/internal/tenant/merchant"
)

// A participant takes one feature through the faults, beside the competitions.
type participant interface {
	// offer sets the feature up for a merchant.
	offer(ctx context.Context, m *faultyMerchant) error
	// act has a bot take part. Each call has a new n.
	act(ctx context.Context, bot *player, n int)
	// tempt offers a frozen bot something that it would otherwise earn.
	tempt(ctx context.Context, bot *player)
	// earnings selects what players have earned: in words, by whom, and when.
	earnings() (query string)
	// calls names its calls to wallets, and selects a merchant's: the id of each, and whether staff moved it. Both are empty if it makes none.
	calls() (action merchant.Action, query string)
	// finish ends whatever others than slotd still have under way, once the faults have stopped. It may be called again.
	finish(ctx context.Context) error
	// check holds what the bots were told against the books, and adds to what their balances should be.
	check(ctx context.Context) error
}

func participants(p *promoDriver) []participant {
	return []participant{newLuckyDraw(p), newSportsBook(p), newFreeRounds(p)}
}
