package bet

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// bettor is what decides whether a player may bet.
type bettor struct {
	merchant    ids.Merchant
	merchantUID string
	currency    string
	scale       money.Scale
	realm       catalog.Realm
	frozen      bool
	// merchantEnabled is the merchant's own switch, and Terms.Enabled that of its book.
	merchantEnabled bool
	market          catalog.Market
	Terms

	// The rest is of their session in the book, and is zero without one.
	client            ids.Client
	missing, seamless bool
	began, checked    *time.Time
	openingNet        money.Amount
}

func readBettor(ctx context.Context, r db.Reader, player ids.Player) (bettor, error) {
	p, err := db.One(ctx, r, func(p *bettor) []any {
		return append(termsFields(&p.Terms), &p.merchant, &p.merchantUID, &p.currency, &p.scale, &p.realm, &p.frozen, &p.merchantEnabled, db.JSON(&p.market),
			&p.client, &p.missing, &p.seamless, &p.began, &p.checked, &p.openingNet)
	}, `
		SELECT `+termsColumns+`, m.id, p.merchant_uid, p.currency, c.scale, p.realm, p.frozen OR p.staff_frozen, m.enabled, `+catalog.MarketColumn+`,
			IFNULL(s.client, ''), s.missing_since IS NOT NULL, s.seamless IS TRUE,
			IFNULL(s.spell_began_at, s.created_at), COALESCE(s.checked_at, s.spell_began_at, s.created_at), IFNULL(s.opening_net, 0)
		FROM player p FORCE INDEX (PRIMARY) STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = p.merchant_id
			STRAIGHT_JOIN currency c FORCE INDEX (PRIMARY) ON c.code = p.currency
			STRAIGHT_JOIN merchant_currency mc FORCE INDEX (PRIMARY) ON mc.merchant_id = m.id AND mc.currency = p.currency`+joinTerms+`
			LEFT JOIN session s FORCE INDEX (session_one_open) ON s.open_uid = p.uid AND s.status = 'credited' AND s.game_id = ?
		WHERE p.uid = ?`, Game, player)
	if err != nil {
		return p, fmt.Errorf("read player %d: %w", player, err)
	}
	return p, nil
}

// barred returns why no bet of theirs may be accepted now, or "".
func (p bettor) barred() Reason {
	switch {
	case p.frozen:
		return Frozen
	case !p.merchantEnabled || !p.Enabled || p.realm == catalog.Demo:
		return Unavailable
	}
	return ""
}

func (p bettor) realityCheckIsDue(now time.Time) bool {
	return p.market.RealityCheckMinutes > 0 && p.checked != nil && now.Sub(*p.checked) >= p.market.RealityCheck()
}

// largestStake is the least of the market's largest bet, and the cap on a return.
func (p bettor) largestStake(maxReturn money.Amount) money.Amount {
	if p.market.MaxBet > 0 {
		return min(p.market.MaxBet, maxReturn)
	}
	return maxReturn
}

// refuse holds a stake against the wallet and the market's limits, which count slots and sports together.
func (p bettor) refuse(s Slip, wallet *ledger.Wallet, maxReturn money.Amount) *Refusal {
	switch left := p.market.DailyLossLimit - wallet.LostToday(); {
	case s.Stake > p.largestStake(maxReturn):
		return &Refusal{Reason: StakeTooHigh, MaxStake: new(p.largestStake(maxReturn))}
	case !p.seamless && s.Stake > wallet.Balance():
		return &Refusal{Reason: InsufficientBalance, MaxStake: new(wallet.Balance())}
	case p.market.DailyLossLimit > 0 && s.Stake > left:
		return &Refusal{Reason: LossLimit, MaxStake: new(max(left, 0))}
	case p.realityCheckIsDue(wallet.Now) && !s.RealityChecked:
		return &Refusal{Reason: RealityCheck}
	}
	return nil
}
