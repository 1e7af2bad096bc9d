package bet

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Debt is what a player owes, and what becomes of it.
type Debt struct {
	Amount money.Amount `json:"amount"`
	Policy DebtPolicy   `json:"policy"`
}

// DebtOf returns a player's, or nil if they have none.
func (bs *Bets) DebtOf(ctx context.Context, player catalog.Player) (*Debt, error) {
	amount, err := db.One(ctx, bs.DB, db.Value[money.Amount], `SELECT debt FROM wallet WHERE uid = ?`, player.ID)
	if err != nil || amount == 0 {
		return nil, err
	}
	terms, err := bs.Terms(ctx, player.Merchant)
	return &Debt{amount, terms.DebtPolicy}, err
}

// Account is a player's money, as their page shows it.
type Account struct {
	// Available is the balance here. Reserved is the stakes of bets that wait for a decision or a release, and AtStake those of accepted bets that are not settled.
	Available money.Amount `json:"available"`
	Reserved  money.Amount `json:"reserved"`
	AtStake   money.Amount `json:"atStake"`
	OpenBets  int          `json:"openBets"`
	Debt      *Debt        `json:"debt,omitzero"`
	// Session is their spell of play, while they are in the book.
	Session *protocol.Session `json:"session,omitzero"`
	Frozen  bool              `json:"frozen"`
	// Seamless says that their session is, and so that Available is for the caller to ask of their merchant.
	Seamless bool `json:"seamless,omitzero"`
}

// Account returns a player's, as of one moment.
func (bs *Bets) Account(ctx context.Context, player ids.Player) (a Account, _ error) {
	err := bs.DB.Snapshot(ctx, func(r db.Reader) error {
		p, err := readBettor(ctx, r, player)
		if err != nil {
			return err
		}
		var debt, playNet money.Amount
		var now time.Time
		a, err = db.One(ctx, r, func(a *Account) []any {
			return []any{&a.Available, &debt, &playNet, &now, &a.Reserved, &a.AtStake, &a.OpenBets}
		}, `
			SELECT w.balance, w.debt, w.play_net, NOW(6),
				COALESCE(SUM(IF(b.funds = 'reserved', b.stake, 0)), 0), COALESCE(SUM(IF(b.funds = 'captured', b.stake, 0)), 0), COUNT(b.id)
			FROM wallet w FORCE INDEX (PRIMARY) LEFT JOIN bet b FORCE INDEX (bet_player_open) ON b.uid = w.uid AND b.is_open = TRUE
			WHERE w.uid = ? GROUP BY w.uid`, player)
		if a.Frozen, a.Seamless = p.frozen, p.seamless; debt > 0 {
			a.Debt = &Debt{debt, p.DebtPolicy}
		}
		if p.began != nil {
			a.Session = &protocol.Session{Seconds: int64(max(0, now.Sub(*p.began)).Seconds()), Net: playNet - p.openingNet}
		}
		return err
	})
	if err != nil {
		return a, fmt.Errorf("read the account of player %d: %w", player, err)
	}
	return a, nil
}

// Rules are the limits that a player meets.
type Rules struct {
	Version   int          `json:"rulesVersion"`
	MaxLegs   int          `json:"maxLegs"`
	MaxStake  money.Amount `json:"maxStake"`
	MaxReturn money.Amount `json:"maxReturn"`
	// QuickStakes are those that the page has buttons for.
	QuickStakes []money.Amount `json:"quickStakes"`
	// LiveDelaySeconds is 0 where a provider decides.
	LiveDelaySeconds int            `json:"liveDelaySeconds"`
	DebtPolicy       DebtPolicy     `json:"debtPolicy"`
	Market           catalog.Market `json:"market"`
}

// Rules returns a player's.
func (bs *Bets) Rules(ctx context.Context, player ids.Player) (Rules, error) {
	p, err := readBettor(ctx, bs.DB, player)
	if err != nil {
		return Rules{}, err
	}
	s, err := offer.ReadSettings(ctx, bs.DB)
	if s = s.In(p.scale); p.Acceptance == Provider {
		s.LiveDelaySeconds = 0
	}
	return Rules{rulesVersion, MaxLegs, p.largestStake(s.MaxReturn), s.MaxReturn, quickStakes(p.scale), s.LiveDelaySeconds, p.DebtPolicy, p.market}, err
}

// quickStakes keep one significant digit, so that they are round sums in any currency.
func quickStakes(scale money.Scale) (stakes []money.Amount) {
	for _, usual := range []money.Amount{500, 1000, 2000, 5000} {
		stake, unit := scale.Of(usual), money.Amount(1)
		for stake/unit >= 10 {
			unit *= 10
		}
		stakes = append(stakes, (stake+unit/2)/unit*unit)
	}
	return slices.Compact(stakes)
}
