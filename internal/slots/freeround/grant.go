// Package freeround keeps the grants of free rounds: rounds that have a bet and cost nothing. Package play plays them.
//
// It is safe because a grant changes only under its player's wallet lock, as their rounds do. So a round is taken
// from it in the transaction that starts the round, and a cancel comes wholly before that or after it.
package freeround

import (
	"cmp"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Source says who made a grant. Each has its own keys.
type Source string

// The sources.
const (
	ByMerchant  Source = "merchant"
	ByStaff     Source = "staff"
	ByLuckyDraw Source = "lucky_draw"
)

// Status is where a grant stands.
type Status string

// The statuses. The last two take only the rounds that have not started.
const (
	Scheduled Status = "scheduled"
	Active    Status = "active"
	Completed Status = "completed" // Every round has finished, and been paid.
	Cancelled Status = "cancelled"
	Expired   Status = "expired"
)

// Grant is some free rounds of one player, as they stood when they were read.
type Grant struct {
	ID     ids.FreeGrant `json:"grantId"`
	Source Source        `json:"source"`
	// Key is the merchant's. The keys of other sources are not shown.
	Key         string     `json:"grantKey,omitzero"`
	Player      ids.Player `json:"-"`
	MerchantUID string     `json:"merchant_uid"`
	Currency    string     `json:"currency"`
	Offer
	StartsAt    time.Time  `json:"startsAt"`
	EndsAt      time.Time  `json:"endsAt"`
	CreatedAt   time.Time  `json:"createdAt"`
	CancelledAt *time.Time `json:"cancelledAt,omitzero"`

	Status Status `json:"status"`
	// Played counts the rounds that have started, and Left those that still can.
	Played int `json:"played"`
	Left   int `json:"left"`
	// Win is what they have paid. It can still grow while some are open.
	Win        money.Amount `json:"win"`
	OpenRounds int          `json:"openRounds"`

	askedStart *time.Time
	now        time.Time
}

// KeyColumn selects the Key of grant g.
const KeyColumn = `IF(g.source = 'merchant', g.grant_key, '')`

// selectGrants begins a query that goes by an index of free_grant g.
func selectGrants(index string) string {
	return `
		SELECT g.id, g.source, ` + KeyColumn + `, g.uid, p.merchant_uid, p.currency, g.games, g.rounds, g.bet,
			g.starts_at, g.ends_at, g.created_at, g.cancelled_at, g.played, g.won, g.played - g.finished, NOW(6)
		FROM free_grant g FORCE INDEX (` + index + `) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = g.uid `
}

// grantFields leaves the rest to derive.
func grantFields(g *Grant) []any {
	return []any{
		&g.ID, &g.Source, &g.Key, &g.Player, &g.MerchantUID, &g.Currency, db.JSON(&g.Games), &g.Rounds, &g.Bet,
		&g.askedStart, &g.EndsAt, &g.CreatedAt, &g.CancelledAt, &g.Played, &g.Win, &g.OpenRounds, &g.now,
	}
}

func (g *Grant) derive() {
	g.StartsAt, g.Status = *cmp.Or(g.askedStart, &g.CreatedAt), g.StatusAt(g.now)
	if g.Status == Scheduled || g.Status == Active {
		g.Left = g.Rounds - g.Played
	}
}

// StatusAt returns the status that the grant, as it was read, has at a time.
func (g *Grant) StatusAt(now time.Time) Status {
	switch allStarted := g.Played == g.Rounds; {
	case allStarted && g.OpenRounds == 0:
		return Completed
	case allStarted:
		return Active
	case g.CancelledAt != nil:
		return Cancelled
	case !now.Before(g.EndsAt):
		return Expired
	case g.askedStart != nil && now.Before(*g.askedStart):
		return Scheduled
	}
	return Active
}

// HasRound reports whether one of its rounds can start in a game at a time.
func (g *Grant) HasRound(game ids.Game, now time.Time) bool {
	return g.StatusAt(now) == Active && g.Played < g.Rounds && slices.Contains(g.Games, game)
}

// BetIn returns the bet at which rounds that were granted at a bet are played under a game's settings of today.
//
// That is the same bet, even if it is no longer among the levels. But if the market's limit or new math forbids it,
// it is the largest below that they allow, and 0 if there is none. It is never more than its giver agreed to.
func BetIn(s *catalog.Settings, granted money.Amount) money.Amount {
	bet := min(granted, cmp.Or(s.Market.MaxBet, granted))
	return bet - bet%money.Amount(s.Math.BetStep())
}
