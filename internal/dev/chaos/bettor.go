package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
)

// maxUndecided slows the bots down to the workers' pace. Otherwise a busy machine falls ever further behind, and cancels every ticket.
const maxUndecided = 2

var errNotConnected = errors.New("the book says that this connection is not the player's")

// bettor is a bot in the book. It bets, repeats itself, hangs up on its own slips, and never waits for a result.
type bettor struct {
	*player
	run   *run
	slips []*slip
	// pending is a slip that has had no final answer. It is sent again, as a client must.
	pending *slip

	// These two are for betAgain, which runs beside the bot.
	lastSent atomic.Pointer[bet.Slip]
	tempted  []*slip
}

func (b *bettor) visit(ctx context.Context) error {
	conn, err := b.connect(ctx, bet.Game)
	if err != nil {
		return err
	}
	defer b.leave(ctx, conn)
	for moves := 5 + b.dice.IntN(20); moves > 0 && conn.Err() == nil && sleep(ctx, b.upTo(300*time.Millisecond)); moves-- {
		if err := b.move(ctx, conn.Client); err != nil {
			return err
		}
	}
	return errors.Join(conn.Err(), ctx.Err())
}

func (b *bettor) move(ctx context.Context, client ids.Client) error {
	switch {
	case b.pending != nil:
		return b.send(ctx, b.pending, client)
	case len(b.slips) > 0 && b.chance(10):
		return b.send(ctx, b.earlierSlip(), client)
	case len(b.slips) > 0 && b.chance(3):
		return b.reuseReqID(ctx, b.earlierSlip(), client)
	case b.chance(5):
		return b.readOwnBets(ctx, "")
	}
	if waiting := b.undecided(); len(waiting) >= maxUndecided {
		return b.readOwnBets(ctx, "?reqId="+waiting[b.dice.IntN(len(waiting))].ReqID)
	}
	s, err := b.fillSlip(ctx)
	if s == nil {
		return err
	}
	b.slips = append(b.slips, s)
	if !b.chance(10) {
		return b.send(ctx, s, client)
	}
	impatient, hangUp := context.WithTimeout(ctx, b.upTo(20*time.Millisecond))
	defer hangUp()
	_ = b.send(impatient, s, client) // If its answer is lost, the next move asks again.
	return nil
}

func (b *bettor) undecided() (waiting []*slip) {
	for _, s := range b.slips {
		if len(s.views) > 0 && s.views[len(s.views)-1].Placement == bet.Pending {
			waiting = append(waiting, s)
		}
	}
	return waiting
}

func (b *bettor) earlierSlip() *slip { return b.slips[b.dice.IntN(len(b.slips))] }

// fillSlip returns nil if nothing is on offer.
func (b *bettor) fillSlip(ctx context.Context) (*slip, error) {
	listed, err := asPlayerOf[struct {
		Events []offer.ShownEvent `json:"events"`
	}](ctx, b.run, b.player, bet.Game, "/sports/events", "")
	if err != nil {
		return nil, err
	}
	s := &slip{Slip: bet.Slip{
		ReqID: fmt.Sprint("slip-", len(b.slips)), Stake: money.Amount(1 + b.dice.IntN(5000)),
		OddsChange: []bet.OddsChange{bet.NoChange, bet.HigherOdds, bet.AnyOdds, bet.AnyOdds}[b.dice.IntN(4)],
	}}
	if b.chance(5) {
		s.Stake += provider.MaxStake
	}
	events := listed.Events
	b.dice.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
	for _, event := range events[:min(len(events), []int{1, 1, 1, 2, 3}[b.dice.IntN(5)])] {
		if b.chance(50) { // The list has only the main market, which no half wins and nothing voids.
			if event, err = asPlayerOf[offer.ShownEvent](ctx, b.run, b.player, bet.Game, fmt.Sprint("/sports/event?id=", event.ID), ""); err != nil {
				return nil, err
			}
		}
		b.addLeg(s, event)
		if b.chance(2) {
			b.addLeg(s, event) // One event twice, which is refused.
		}
	}
	if len(s.Legs) == 0 {
		return nil, nil
	}
	return s, nil
}

func (b *bettor) addLeg(s *slip, event offer.ShownEvent) {
	var open []bet.SlipLeg
	for _, market := range event.Markets {
		for _, o := range market.Outcomes {
			if o.Open {
				open = append(open, bet.SlipLeg{Outcome: o.ID, Odds: o.Odds})
			}
		}
	}
	if len(open) > 0 {
		s.Legs, s.live = append(s.Legs, open[b.dice.IntN(len(open))]), s.live || event.Phase == uof.Live
	}
}

func (b *bettor) post(ctx context.Context, s bet.Slip) (bet.Answer, error) {
	body, err := json.Marshal(s)
	if err != nil {
		return bet.Answer{}, err
	}
	return asPlayerOf[bet.Answer](ctx, b.run, b.player, bet.Game, "/sports/bets", string(body))
}

func (b *bettor) send(ctx context.Context, s *slip, client ids.Client) error {
	s.Client = client
	b.lastSent.Store(new(s.Slip))
	answer, err := b.post(ctx, s.Slip)
	s.learn(answer, err)
	if errors.Is(err, errRefused) {
		b.playerLog.complain("was told that %s conflicts with itself", s.ReqID)
	} else if err == nil && answer.Refusal != nil && answer.Refusal.Reason == bet.NotConnected {
		err = errNotConnected
	}
	if b.pending = nil; !s.answered() {
		b.pending = s
	}
	return err
}

// reuseReqID sends another bet under the reqId of one that has been answered, which is a conflict.
func (b *bettor) reuseReqID(ctx context.Context, s *slip, client ids.Client) error {
	other := s.Slip
	other.Stake, other.Client = s.Stake+1, client
	_, err := b.post(ctx, other)
	if err == nil {
		b.playerLog.complain("had another slip answered under %s", s.ReqID)
	}
	if errors.Is(err, errRefused) {
		return nil
	}
	return err
}

// readOwnBets is how the bot hears of decisions, payments and corrections.
func (b *bettor) readOwnBets(ctx context.Context, query string) error {
	page, err := asPlayerOf[db.Page[bet.View]](ctx, b.run, b.player, bet.Game, "/sports/bets"+query, "")
	if err != nil {
		return err
	}
	for _, v := range page.Items {
		if i := slices.IndexFunc(b.slips, func(s *slip) bool { return s.ReqID == v.ReqID }); i >= 0 {
			b.slips[i].saw(v)
		}
	}
	return nil
}

// betAgain sends the bot's last slip as a new one, on the connection that it last had.
func (b *bettor) betAgain(ctx context.Context) {
	if last := b.lastSent.Load(); last != nil {
		s := &slip{Slip: *last}
		s.ReqID, s.OddsChange = fmt.Sprint("again-", len(b.tempted)), bet.AnyOdds
		b.tempted = append(b.tempted, s)
		s.learn(b.post(ctx, s.Slip))
	}
}
