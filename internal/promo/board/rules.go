package board

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Kind names one of the four boards.
type Kind string

// The boards. The first three are the tiers, in the order in which they unlock.
const (
	Easy    Kind = "easy"
	Medium  Kind = "medium"
	Expert  Kind = "expert"
	Overall Kind = "overall"
)

var (
	kinds = []Kind{Easy, Medium, Expert, Overall}
	tiers = kinds[:3]
)

// Check refuses a board that does not exist. It never stands for another.
func (k Kind) Check() error {
	if !slices.Contains(kinds, k) {
		return refusal.NoSuchBoard.Errorf("board must be easy, medium, expert or overall, not %.32q", string(k))
	}
	return nil
}

// Rules is what an operator sets for a merchant's boards.
type Rules struct {
	Enabled bool `json:"enabled"`
	// Game is a single one. Costs in two games could not be compared, and a player has one
	// round open at most in each, so here their rounds finish in the order in which they start.
	Game     ids.Game     `json:"gameId"`
	LeastBet money.Amount `json:"leastBet"`
	Easy     Tier         `json:"easy"`
	Medium   Tier         `json:"medium"`
	Expert   Tier         `json:"expert"`
}

// Tier is the win that completes an attempt, and what the day's first completion pays.
type Tier struct {
	Multiple promo.Multiple `json:"multiple"`
	Reward   money.Amount   `json:"reward"`
}

func (r Rules) tier(k Kind) Tier {
	return [...]Tier{r.Easy, r.Medium, r.Expert}[slices.Index(tiers, k)]
}

func (r Rules) check() error {
	below := promo.Multiple(0)
	for _, k := range tiers {
		t := r.tier(k)
		err := cmp.Or(wire.CheckRange(string(k)+".multiple", t.Multiple, 1, promo.MaxMultiple), wire.CheckRange(string(k)+".reward", t.Reward, 0, promo.MaxPrize))
		if err != nil {
			return err
		}
		if t.Multiple <= below {
			return wire.Fault{Field: string(k) + ".multiple", Problem: "it must be above that of the tier before it"}.
				Errorf("%s.multiple must be above that of the tier before it", k)
		}
		below = t.Multiple
	}
	return wire.CheckRange("leastBet", r.LeastBet, 1, money.Amount(engine.MaxBet))
}

// Setup is Rules for a merchant's players in one currency.
type Setup struct {
	Merchant ids.Merchant `json:"merchantId"`
	// Currency is the merchant's first unless it is given.
	Currency string `json:"currency,omitzero"`
	Rules
}

// Validate refuses a setup that Execute would. It returns the most that one player could get from it in a day.
func (s Setup) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	if err := s.prepare(ctx, tx); err != nil || !s.Enabled {
		return nil, err
	}
	return feature.Gains{s.Currency: s.Easy.Reward + s.Medium.Reward + s.Expert.Reward}, nil
}

// prepare checks a setup, and settles its currency.
func (s *Setup) prepare(ctx context.Context, tx *db.Tx) (err error) {
	if err := s.check(); err != nil {
		return refusal.Invalid.Wrap(err)
	}
	if err := catalog.CheckExist(ctx, tx, s.Merchant, s.Game); err != nil {
		return err
	}
	s.Currency, err = promo.ChooseCurrency(ctx, tx, s.Merchant, s.Currency)
	return err
}

// Execute sets the rules of each day on which nobody has made an attempt yet. A day that has begun keeps its own.
func (s Setup) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	if err := s.prepare(ctx, tx); err != nil {
		return err
	}
	if err := tx.LockNamed(ctx, "promotions"); err != nil {
		return err
	}
	before, err := readRules(ctx, tx, s.Merchant, s.Currency)
	if err != nil {
		return err
	}
	target, err := targetIn(ctx, tx, s.Merchant, s.Currency)
	if err != nil {
		return err
	}
	tx.Upsert(`board_rules (merchant_id, currency, rules)`, `rules = new.rules`, s.Merchant, s.Currency, db.JSON(&s.Rules))
	return auditlog.Append(tx, by, ActionConfigured, target, before, s.Rules)
}

// Rules returns a merchant's rules in a currency for days to come, or nil if none were ever set.
func (b *Boards) Rules(ctx context.Context, merchant ids.Merchant, currency string) (*Rules, error) {
	return readRules(ctx, b.DB, merchant, currency)
}

func readRules(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string) (*Rules, error) {
	rules, err := db.One(ctx, r, func(r **Rules) []any { return []any{db.JSON(r)} },
		`SELECT rules FROM board_rules WHERE merchant_id = ? AND currency = ?`, merchant, currency)
	if err != nil && !db.IsMissing(err) {
		return nil, fmt.Errorf("read the rules of the boards: %w", err)
	}
	return rules, nil
}

// Target names a merchant's boards in its first currency in the audit log.
func Target(merchant ids.Merchant) string { return auditlog.Target("boards", merchant) }

// targetIn gives each other currency's boards a name of their own, so that new rules in one close no request about another.
func targetIn(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string) (string, error) {
	first, err := promo.ChooseCurrency(ctx, r, merchant, "")
	if cmp.Or(currency, first) == first {
		return Target(merchant), err
	}
	return Target(merchant) + ":" + currency, err
}

// log records what was done to one of the day's results.
func (c *change) log(ctx context.Context, by auditlog.Author, action auditlog.Action, before, after loggedResult) error {
	target, err := targetIn(ctx, c.tx, c.window.Merchant, c.window.Currency)
	if err != nil {
		return err
	}
	return auditlog.Append(c.tx, by, action, target, before, after)
}
