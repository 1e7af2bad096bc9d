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
	// calls names its calls to wallets, and selects a merchant's: the id of each, and whether staff moved it.
	calls() (action merchant.Action, query string)
	// check holds what the bots were told against the books, and adds to their prizes.
	check(ctx context.Context) error
}

func participants(p *promoDriver) []participant { return []participant{newLuckyDraw(p)} }
