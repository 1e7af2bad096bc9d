package offer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const resultKind = "market_result"

// Verdict is what staff say of a market's result. It takes the place of what the feed has said so far.
type Verdict struct {
	// Kind is bet_settlement, rollback_bet_settlement, bet_cancel or rollback_bet_cancel.
	Kind uof.Kind `json:"kind"`
	// Results are a settlement's. An outcome that they leave out stays as it is.
	Results []OutcomeResult `json:"results,omitzero"`
	// From and Until bound the bets that a cancel or its rollback concerns.
	From  *time.Time `json:"from,omitzero"`
	Until *time.Time `json:"until,omitzero"`
	// SeenClaims is how many claims the market had when its asker looked, so that nobody overrules what they have not seen.
	SeenClaims int `json:"seenClaims"`
}

// OutcomeResult is as odds.Result. Void is 0 and DeadHeat 1 unless they are given.
type OutcomeResult struct {
	Outcome  OutcomeID `json:"outcomeId"`
	Won      bool      `json:"won"`
	Void     string    `json:"void,omitzero"`
	DeadHeat string    `json:"deadHeat,omitzero"`
}

// Resulting is a Verdict as a request, which may need a second person.
type Resulting struct {
	Event  EventID     `json:"eventId"`
	Market MarketID    `json:"marketId"`
	Names  ResultNames `json:"names"`
	Verdict

	offer *Offer
}

// ResultNames say what a request concerns, to its approver and in the audit log.
type ResultNames struct {
	Event  string `json:"event"`
	Market string `json:"market"`
	// Outcomes are those of the results, in the same order.
	Outcomes []string `json:"outcomes"`
}

// Resulting returns the request for a verdict.
func (o *Offer) Resulting(ctx context.Context, market MarketID, v Verdict) (*Resulting, error) {
	s, err := load(ctx, o.DB, nil, []MarketID{market}, "")
	if err != nil {
		return nil, err
	}
	k := s.markets[market]
	if k == nil {
		return nil, lookupError(db.ErrMissing, "market", market)
	}
	l := s.label(k, uof.DefaultLang)
	names := ResultNames{Event: s.events[k.event].title(uof.DefaultLang), Market: l.market}
	for _, given := range v.Results {
		outcome, err := l.outcome(given.Outcome)
		if err != nil {
			return nil, err
		}
		names.Outcomes = append(names.Outcomes, outcome.name)
	}
	return &Resulting{k.event, market, names, v, o}, nil
}

// About implements feature.Change. A result concerns every merchant.
func (*Resulting) About() (string, ids.Merchant) { return resultKind, 0 }

// Validate returns all that the market's bets could return, in each currency, since they could all be one person's.
// The bets of test merchants are added up apart from the live ones.
// It also holds the market: nobody may bet on a result that waits for its second person.
func (r *Resulting) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	if _, _, err := r.lock(ctx, tx); err != nil {
		return nil, err
	}
	if r.Kind == uof.Settlement || (r.Kind == uof.Cancel && r.Until == nil) {
		tx.Write(`UPDATE sport_market SET held = TRUE WHERE id = ?`, r.Market)
	}
	gains := feature.Gains{}
	return gains, db.Each(ctx, tx, func(s *Stakes) []any { return []any{&s.Currency, &s.PossibleReturn} },
		func(s *Stakes) error { gains[s.Currency] = max(gains[s.Currency], s.PossibleReturn); return nil }, `
		SELECT b.currency, LEAST(SUM(b.possible_return), ?)
		FROM bet_leg l FORCE INDEX (bet_leg_market) STRAIGHT_JOIN bet b FORCE INDEX (PRIMARY) ON b.id = l.bet_id
		WHERE l.market_id = ? AND b.placement <> 'rejected' GROUP BY b.currency, b.realm`, money.Max, r.Market)
}

func checkNoResultWaits(ctx context.Context, tx *db.Tx, market MarketID) error {
	waiting, err := db.All(ctx, tx, db.Value[int64], `
		SELECT id FROM staff_request FORCE INDEX (staff_request_status) WHERE status = 'waiting' AND kind = ? AND details->'$.marketId' = ?`, resultKind, market)
	if err == nil && len(waiting) > 0 {
		return refusal.Conflict.Errorf("request %d for this market waits for a second person, so it stays held; approve or reject that first", waiting[0])
	}
	return err
}

// Execute implements feature.Change.
func (r *Resulting) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	k, said, err := r.lock(ctx, tx)
	if err != nil {
		return err
	}
	m, err := r.offer.say(ctx, tx, by, said)
	if err != nil {
		return err
	}
	type logged struct {
		Message MessageID   `json:"messageId"`
		Names   ResultNames `json:"names"`
		Verdict
	}
	return auditlog.Append(tx, by, ActionResulted, k.event.Target(), auditlog.Nothing, logged{m.id, r.Names, r.Verdict})
}

const overtaken = "the market has had another result, cancel or rollback since; look at it again"

// Obsolete implements feature.Change.
func (r *Resulting) Obsolete(ctx context.Context, from db.Reader, _ feature.Waiting) (string, error) {
	claims, err := db.One(ctx, from, db.Value[int], `SELECT COUNT(*) FROM sport_claim WHERE market_id = ?`, r.Market)
	if err != nil || claims == r.SeenClaims {
		return "", err
	}
	return overtaken, nil
}

// lock returns the market, and the verdict as a message about it.
func (r *Resulting) lock(ctx context.Context, tx *db.Tx) (k lockedMarket, said uof.Message, err error) {
	if k, err = lockMarket(ctx, tx, r.Market); err != nil {
		return k, said, err
	}
	if len(k.claims[r.Market]) != r.SeenClaims {
		return k, said, refusal.Conflict.Errorf(overtaken)
	}
	if err := r.check(k.claims[r.Market]); err != nil {
		return k, said, err
	}
	outcomes, err := r.outcomes(k)
	said = k.message(r.Kind, "", outcomes)
	said.Confirmed, said.From, said.Until = r.Kind == uof.Settlement, millis(r.From), millis(r.Until)
	return k, said, err
}

func millis(t *time.Time) int64 {
	if t == nil {
		return 0
	}
	return max(t.UnixMilli(), 1)
}

func (v Verdict) check(claims Claims) error {
	undone := map[uof.Kind]uof.Kind{uof.SettlementRollback: uof.Settlement, uof.CancelRollback: uof.Cancel}[v.Kind]
	switch {
	case v.Kind != uof.Settlement && v.Kind != uof.Cancel && undone == "":
		return refusal.Invalid.Errorf("kind must be %s, %s, %s or %s", uof.Settlement, uof.SettlementRollback, uof.Cancel, uof.CancelRollback)
	case (v.Kind == uof.Settlement) != (len(v.Results) > 0):
		return refusal.Invalid.Errorf("results must be given for a settlement, and for nothing else")
	case (v.From != nil || v.Until != nil) && v.Kind != uof.Cancel && v.Kind != uof.CancelRollback:
		return refusal.Invalid.Errorf("from and until are only for a cancel and its rollback")
	case v.From != nil && v.Until != nil && v.Until.Before(*v.From):
		return refusal.Invalid.Errorf("until must not be before from")
	case v.Kind == uof.Settlement && claims.allRefunded():
		return refusal.Conflict.Errorf("the market is cancelled, so a result would change no bet; undo the cancel first")
	case undone != "" && !slices.ContainsFunc(claims, func(c Claim) bool { return c.Kind == undone }):
		return refusal.Conflict.Errorf("the market has no %s to roll back", undone)
	}
	return nil
}

func (v Verdict) outcomes(k lockedMarket) (outcomes []uof.Outcome, _ error) {
	for i, given := range v.Results {
		outcome, err := k.outcome(given.Outcome)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(outcomes, func(o uof.Outcome) bool { return o.ID == outcome.feedID }) {
			return nil, refusal.Invalid.Errorf("outcome %d is there twice", given.Outcome)
		}
		result := odds.Result{Won: given.Won}
		if result.Void, err = parseShare(i, "void", cmp.Or(given.Void, "0")); err != nil {
			return nil, err
		}
		if result.DeadHeat, err = parseShare(i, "deadHeat", cmp.Or(given.DeadHeat, "1")); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, uof.Outcome{ID: outcome.feedID, Result: new(result.Plain())})
	}
	return outcomes, nil
}

func parseShare(i int, field, text string) (odds.Share, error) {
	share, err := odds.ParseShare(text)
	if err != nil {
		return "", refusal.Invalid.Wrap(fmt.Errorf("results.%d.%s %w", i, field, err))
	}
	return share, nil
}
