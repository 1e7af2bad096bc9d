package bet

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Answer has either the bet that a slip made, as it now stands, or else its refusal.
type Answer struct {
	Bet     *View    `json:"bet,omitzero"`
	Refusal *Refusal `json:"refusal,omitzero"`
}

// Place answers a slip, with names in the given language. The same reqId gets the same answer for ever.
func (bs *Bets) Place(ctx context.Context, player ids.Player, s Slip, lang string) (Answer, error) {
	if err := s.check(); err != nil {
		return Answer{}, refusal.Invalid.Wrap(err)
	}
	var r reply
	err := bs.withinLimits(ctx, func(ctx context.Context, tx *db.Tx) error {
		return bs.inBatch(ctx, tx, []ids.Player{player}, func(w *batch) (err error) {
			if r, err = earlierReply(ctx, tx, player, s); err != nil || r.hash != nil {
				return err
			}
			if r.bet, r.refusal, err = bs.place(ctx, w, player, s); err == nil && r.refusal != nil && r.refusal.Reason != NotConnected {
				tx.Insert(`bet_refusal (uid, req_id, request_hash, refusal, created_at)`, player, s.ReqID, s.hash(), db.JSON(r.refusal), w.wallets[player].Now)
			}
			return err
		})
	})
	if err != nil {
		return Answer{}, fmt.Errorf("place a bet for player %d: %w", player, err)
	}
	if r.bet == 0 {
		return Answer{Refusal: r.refusal}, nil
	}
	views, err := bs.views(ctx, []ID{r.bet}, lang)
	if err != nil {
		return Answer{}, err
	}
	return Answer{Bet: &views[0]}, nil
}

// reply is how a reqId was answered.
type reply struct {
	hash    []byte
	bet     ID
	refusal *Refusal
}

func earlierReply(ctx context.Context, tx *db.Tx, player ids.Player, s Slip) (reply, error) {
	r, err := db.One(ctx, tx, func(r *reply) []any { return []any{&r.hash, &r.bet, db.JSON(&r.refusal)} }, `
		SELECT request_hash, id, NULL FROM bet WHERE uid = ? AND req_id = ?
		UNION ALL SELECT request_hash, 0, refusal FROM bet_refusal WHERE uid = ? AND req_id = ?`, player, s.ReqID, player, s.ReqID)
	if db.IsMissing(err) {
		return r, nil
	}
	if err == nil && !bytes.Equal(r.hash, s.hash()) {
		err = refusal.Conflict.Errorf("this reqId belongs to a different slip")
	}
	return r, err
}

// place locks the offer, so that it cannot change before the commit.
func (bs *Bets) place(ctx context.Context, w *batch, player ids.Player, s Slip) (ID, *Refusal, error) {
	wallet := w.wallets[player]
	p, err := readBettor(ctx, w.tx, player)
	switch {
	case err != nil:
		return 0, nil, err
	case p.client != s.Client:
		return 0, &Refusal{Reason: NotConnected}, nil
	case p.barred() != "":
		return 0, &Refusal{Reason: p.barred()}, nil
	case p.Acceptance == Provider && bs.Provider.URL == "":
		return 0, &Refusal{Reason: Unavailable}, nil
	}
	b := newBet(player, p, s, wallet.Now)
	quotes, err := offer.LockQuotes(ctx, w.tx, b.outcomes(), p.scale)
	if err != nil {
		return 0, nil, err
	}
	b.MaxReturn = quotes.MaxReturn
	if refused := p.refuse(s, wallet, b.MaxReturn); refused != nil {
		return 0, refused, nil
	}
	if refused := b.takeQuotes(quotes); refused != nil {
		return 0, refused, nil
	}
	room, err := w.room(ctx, b, quotes)
	if err != nil || room <= 0 || b.liability() > room {
		return 0, &Refusal{Reason: LiabilityLimit, MaxStake: new(b.largestStake(room))}, err
	}
	if err := bs.reserve(ctx, w, b, quotes); err != nil {
		return 0, nil, err
	}
	if p.missing {
		cashier.MarkPresent(w.tx, w.where.Session(player))
	}
	if p.realityCheckIsDue(wallet.Now) {
		cashier.MarkChecked(w.tx, w.where.Session(player), wallet.Now)
	}
	return b.ID, nil, nil
}

func newBet(player ids.Player, p bettor, s Slip, now time.Time) *bet {
	b := &bet{
		Summary: Summary{
			ReqID: s.ReqID, PlacedAt: now, Stake: s.Stake, Currency: p.currency, OddsChange: s.OddsChange, RulesVersion: rulesVersion,
			Placement: Pending, Funds: Reserved, Settlement: Awaiting,
		},
		ticketID: uuid.Must(uuid.NewV7()).String(), player: player, merchant: p.merchant, realm: p.realm,
		requestHash: s.hash(), decider: p.Acceptance, dueAt: &now,
	}
	for _, l := range s.Legs {
		b.legs = append(b.legs, leg{outcome: l.Outcome, asked: l.Odds})
	}
	return b
}

// reserve stores a new bet and takes its stake. It accepts one that waits for nothing, and otherwise starts its workflow.
func (bs *Bets) reserve(ctx context.Context, w *batch, b *bet, quotes offer.Quotes) error {
	if slices.ContainsFunc(b.legs, func(l leg) bool { return quotes.Of[l.outcome].ByHand }) {
		b.decider = Local
	}
	if b.decider == Provider {
		b.deadline = new(b.PlacedAt.Add(time.Duration(quotes.TicketDeadlineSeconds) * time.Second))
	} else if slices.ContainsFunc(b.legs, func(l leg) bool { return quotes.Of[l.outcome].Live }) {
		b.deadline = new(b.PlacedAt.Add(time.Duration(quotes.LiveDelaySeconds) * time.Second))
		b.dueAt = b.deadline
	}
	id, err := w.tx.InsertForID(ctx, `
		INSERT INTO bet (ticket_id, uid, merchant_id, realm, req_id, request_hash, stake, currency, odds_change, rules_version, max_return, possible_return,
			decider, placement, funds, version, placed_at, deadline, due_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?)`,
		b.ticketID, b.player, b.merchant, b.realm, b.ReqID, b.requestHash, b.Stake, b.Currency, b.OddsChange, b.RulesVersion, b.MaxReturn, b.PossibleReturn,
		b.decider, b.Placement, b.Funds, b.PlacedAt, b.deadline, b.dueAt)
	if err != nil {
		return err
	}
	b.ID, w.bets[ID(id)] = ID(id), b
	for i, l := range b.legs {
		w.tx.Insert(`bet_leg (bet_id, leg, uid, market_id, outcome_id, asked_odds, odds, message_id, selection)`,
			b.ID, i, b.player, l.market, l.outcome, l.asked, l.odds, l.pricedBy, db.JSON(&l.Selection))
	}
	if b.decider == Provider {
		w.tx.Insert(`bet_ticket (bet_id, url)`, b.ID, bs.Provider.URL)
	}
	w.record(b, Operation{Kind: Reserve, Amount: b.Stake, Wallet: -b.Stake}, Basis{})
	if b.deadline == nil {
		w.accept(b, Basis{})
	} else {
		w.tx.AfterCommit(func() { bs.Waker.WakeRow(DecideWorkflow, id) })
	}
	return nil
}

func (w *batch) accept(b *bet, basis Basis) {
	b.Placement, b.Funds, b.dueAt = Accepted, Captured, nil
	w.record(b, Operation{Kind: Capture, Amount: b.Stake}, basis)
}

// reject leaves the stake for settle to release, since the player's money may be in transit.
func (w *batch) reject(b *bet, why Reason, basis Basis) {
	b.Placement, b.RejectedFor, b.dueAt, b.owedSince = Rejected, why, nil, &w.wallets[b.player].Now
	w.record(b, Operation{Kind: Reject}, basis)
}
