package bet

import (
	"bytes"
	"cmp"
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
func (bs *Bets) Place(ctx context.Context, player ids.Player, launchReqID string, s Slip, lang string) (Answer, error) {
	if err := s.check(); err != nil {
		return Answer{}, refusal.Invalid.Wrap(err)
	}
	r, err := bs.answer(ctx, player, s, nil)
	if who := r.needsFunds; err == nil && who != nil {
		who.LaunchReqID = launchReqID
		err = bs.Cashier.Fund(ctx, *who, cashier.Stake{ReqID: s.ReqID, Amount: s.Stake}, func(f *cashier.Funding) (err error) {
			r, err = bs.answer(ctx, player, s, f)
			return err
		})
	}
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
	// needsFunds is set, in place of an answer, if the stake must come from this customer's seamless wallet.
	needsFunds *cashier.Customer
}

func (bs *Bets) answer(ctx context.Context, player ids.Player, s Slip, f *cashier.Funding) (r reply, _ error) {
	err := bs.withinLimits(ctx, func(ctx context.Context, tx *db.Tx) error {
		return bs.inBatch(ctx, tx, []ids.Player{player}, func(w *batch) error {
			funds, err := readFunds(ctx, w, player, f)
			if err != nil {
				return err
			}
			if r, err = earlierReply(ctx, tx, player, s); err == nil && r.hash == nil {
				r, err = bs.place(ctx, w, funds, s)
			}
			if err != nil {
				return err
			}
			if r.hash == nil && r.refusal != nil && r.refusal.Reason != NotConnected {
				tx.Insert(`bet_refusal (uid, req_id, request_hash, refusal, created_at)`, player, s.ReqID, s.hash(), db.JSON(r.refusal), funds.wallet.Now)
			}
			funds.write(tx, r)
			return nil
		})
	})
	return r, err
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
func (bs *Bets) place(ctx context.Context, w *batch, funds funds, s Slip) (reply, error) {
	wallet, player := funds.wallet, funds.wallet.Player
	p, err := readBettor(ctx, w.tx, player)
	switch {
	case err != nil:
		return reply{}, err
	case p.client != s.Client:
		return reply{refusal: &Refusal{Reason: NotConnected}}, nil
	case p.seamless && funds.funding == nil:
		return reply{needsFunds: &cashier.Customer{Player: player, Merchant: p.merchant, MerchantUID: p.merchantUID, Currency: p.currency, Game: Game}}, nil
	case p.barred() != "":
		return reply{refusal: &Refusal{Reason: p.barred()}}, nil
	case p.Acceptance == Provider && bs.Provider.URL == "":
		return reply{refusal: &Refusal{Reason: Unavailable}}, nil
	}
	b := newBet(player, p, s, wallet.Now)
	quotes, err := offer.LockQuotes(ctx, w.tx, b.outcomes(), p.scale)
	if err != nil {
		return reply{}, err
	}
	b.MaxReturn = quotes.MaxReturn
	if refused := cmp.Or(p.refuse(s, wallet, b.MaxReturn), funds.refusal()); refused != nil {
		return reply{refusal: refused}, nil
	}
	if refused := b.takeQuotes(quotes); refused != nil {
		return reply{refusal: refused}, nil
	}
	room, err := w.room(ctx, b, quotes)
	if err != nil || room <= 0 || b.liability() > room {
		return reply{refusal: &Refusal{Reason: LiabilityLimit, MaxStake: new(b.largestStake(room))}}, err
	}
	if paid, err := funds.take(b); !paid {
		return reply{}, err // The merchant is asked now, and then the slip comes again.
	}
	if err := bs.reserve(ctx, w, b, quotes); err != nil {
		return reply{}, err
	}
	if p.missing {
		cashier.MarkPresent(w.tx, w.where.Session(player))
	}
	if p.realityCheckIsDue(wallet.Now) {
		cashier.MarkChecked(w.tx, w.where.Session(player), wallet.Now)
	}
	return reply{bet: b.ID}, nil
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
			decider, placement, funds, version, placed_at, deadline, due_at, bet_call) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, NULLIF(?, ''))`,
		b.ticketID, b.player, b.merchant, b.realm, b.ReqID, b.requestHash, b.Stake, b.Currency, b.OddsChange, b.RulesVersion, b.MaxReturn, b.PossibleReturn,
		b.decider, b.Placement, b.Funds, b.PlacedAt, b.deadline, b.dueAt, b.betCall)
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
