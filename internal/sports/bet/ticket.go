package bet

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/ticket"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// MaxCalls is how many calls to the provider one process makes for one merchant at a time.
const MaxCalls = 32

var ticketLane = breaker.Lane{Name: "tickets", Slots: MaxCalls, Wait: time.Second}

// Ticket is what is known of the calls about a bet that a provider decides.
type Ticket struct {
	ID string `json:"ticketId"`
	// URL is where they all go, whatever the setting has become.
	URL          string     `json:"url"`
	Attempts     int        `json:"attempts"`
	SentAt       *time.Time `json:"sentAt"`
	CancelSentAt *time.Time `json:"cancelSentAt"`
	// Answer is the provider's last clear one, and Reference its own id for the ticket.
	Answer     ticket.Status `json:"answer"`
	AnsweredAt *time.Time    `json:"answeredAt"`
	Reference  string        `json:"reference"`
	LastError  string        `json:"lastError"`
}

func readTicket(ctx context.Context, r db.Reader, b *bet) (*Ticket, error) {
	t, err := db.One(ctx, r, func(t *Ticket) []any {
		return []any{&t.URL, &t.Attempts, &t.SentAt, &t.CancelSentAt, &t.Answer, &t.AnsweredAt, &t.Reference, &t.LastError}
	}, `SELECT url, attempts, sent_at, cancel_sent_at, answer, answered_at, reference, last_error FROM bet_ticket WHERE bet_id = ?`, b.ID)
	t.ID = b.ticketID
	return &t, err
}

func (bs *Bets) attemptTicket(ctx context.Context, p Progress) error {
	return bs.Calls.Attempt(ctx, walletcall.Target{Merchant: p.Merchant, Other: &bs.Provider, Lane: &ticketLane}, &ticketCall{bets: bs, bet: p.Bet})
}

// ticketCall is one attempt at a ticket, as a walletcall.Call.
type ticketCall struct {
	bets    *Bets
	bet     ID
	sentTo  string // Where the request is to go, once that is committed.
	request ticket.Request
	answer  ticket.Answer
}

// withTicket changes the ticket of a bet that is still pending.
func (c *ticketCall) withTicket(ctx context.Context, change func(context.Context, *batch, *bet, *Ticket) error) error {
	return c.bets.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		c.sentTo = "" // After a deadlock this runs again, and may find the bet decided.
		return c.bets.withBet(ctx, tx, c.bet, func(w *batch, b *bet) error {
			t, err := readTicket(ctx, tx, b)
			if err != nil || b.Placement != Pending {
				return err
			}
			if err := change(ctx, w, b, t); err != nil {
				return err
			}
			tx.Write(`UPDATE bet_ticket SET attempts = ?, sent_at = ?, cancel_sent_at = ?, answer = ?, answered_at = ?, reference = ?, last_error = ? WHERE bet_id = ?`,
				t.Attempts, t.SentAt, t.CancelSentAt, t.Answer, t.AnsweredAt, t.Reference, t.LastError, b.ID)
			return nil
		})
	})
}

// Commit stores that a cancel is to be sent before it is, so that no acceptance which is still on its way can be taken for the last word.
func (c *ticketCall) Commit(ctx context.Context, _ merchant.Wallet, obstacle error) (sentTo string, _ error) {
	err := c.withTicket(ctx, func(_ context.Context, w *batch, b *bet, t *Ticket) error {
		now := &w.wallets[b.player].Now
		if obstacle != nil {
			t.LastError = "not sent: " + obstacle.Error()
			w.postpone(b, now.Add(walletcall.FirstWait))
			return nil //nolint:nilerr // The obstacle is stored, and the ticket tried again.
		}
		c.request = b.request(ticket.Place)
		if !now.Before(*b.deadline) {
			c.request.Action = ticket.Cancel
			if t.CancelSentAt == nil {
				t.CancelSentAt = now
			}
		} else if t.SentAt == nil {
			t.SentAt = now
		}
		c.sentTo, t.Attempts = t.URL, t.Attempts+1
		w.postpone(b, now.Add(merchant.Timeout)) // If this process dies, the sweeper takes over from then.
		return nil
	})
	return c.sentTo, err
}

func (w *batch) postpone(b *bet, until time.Time) {
	b.dueAt = &until
	w.tx.Write(`UPDATE bet SET due_at = ? WHERE id = ?`, until, b.ID)
}

func (b *bet) request(action merchant.Action) ticket.Request {
	r := ticket.Request{
		Action: action, ID: b.ticketID, Merchant: b.merchant, Player: b.player, Stake: b.Stake, Currency: b.Currency, PlacedAt: b.PlacedAt,
		Test: b.realm == catalog.Test,
	}
	for _, l := range b.legs {
		r.Legs = append(r.Legs, ticket.Leg{Event: l.Feed.Event, Market: l.Feed.Market, Specifiers: l.Feed.Specifiers, Outcome: l.Feed.Outcome, Odds: l.odds})
	}
	return r
}

func (c *ticketCall) Send(ctx context.Context, client *merchant.Client, to merchant.Wallet, _ bool) (r walletcall.Reply) {
	c.answer, r.Doubt = ticket.Send(ctx, client, to, c.request)
	return r
}

// Record decides the bet only on the provider's word. A timeout is no rejection.
func (c *ticketCall) Record(ctx context.Context, reply walletcall.Reply) error {
	return c.withTicket(ctx, func(ctx context.Context, w *batch, b *bet, t *Ticket) error {
		now, status := w.wallets[b.player].Now, c.answer.Status
		if status == ticket.Accepted && c.request.Action == ticket.Place && t.CancelSentAt != nil {
			return nil // The cancel may have undone it since, and its own answer will say.
		}
		if reply.Doubt != nil {
			t.LastError = reply.Cause()
		} else {
			t.LastError, t.Answer, t.AnsweredAt, t.Reference = "", status, &now, wire.Clip(string(c.answer.Reference), walletcall.MaxNoteLength)
		}
		basis := Basis{By: string(Provider), Reason: wire.Clip(c.answer.Reason, walletcall.MaxNoteLength)}
		switch status {
		case ticket.Accepted:
			w.accept(b, basis)
		case ticket.Rejected:
			w.reject(b, ByProvider, basis)
		case ticket.Cancelled:
			w.reject(b, TimedOut, basis)
		default:
			w.postpone(b, b.nextTry(t, now))
			return nil
		}
		return w.settle(ctx, b)
	})
}

// longestWait is shorter than a transfer's, since no connect of the player brings a ticket's next call forward.
const longestWait = 30 * time.Second

// nextTry keeps a transfer's schedule, which begins again with the cancel, and is never past the deadline before that.
func (b *bet) nextTry(t *Ticket, now time.Time) time.Time {
	if t.CancelSentAt != nil {
		return now.Add(min(walletcall.WaitAfter(walletcall.AttemptsWithin(now.Sub(*t.CancelSentAt))), walletcall.Jittered(longestWait)))
	}
	if next := now.Add(walletcall.WaitAfter(t.Attempts)); next.Before(*b.deadline) {
		return next
	}
	return *b.deadline
}
