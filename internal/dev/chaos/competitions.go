package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// promoDriver runs each merchant's promotions through the faults, and has the bots take part.
type promoDriver struct {
	*run
	dice        *rand.Rand
	tournaments []tournament.Standings
	events      []reported
	features    []participant
}

// reported is an event that the platform has said it counted.
type reported struct {
	tournament tournament.ID
	player     ids.Player
}

var boardRules = board.Rules{
	Enabled: true, Game: "storm", LeastBet: 100,
	Easy: board.Tier{Multiple: 50, Reward: 11}, Medium: board.Tier{Multiple: 100, Reward: 23}, Expert: board.Tier{Multiple: 200, Reward: 47},
}

func (p *promoDriver) setUp(ctx context.Context) error {
	p.features = participants(p)
	for _, m := range p.merchants {
		for _, f := range p.features {
			if err := f.offer(ctx, m); err != nil {
				return err
			}
		}
		for _, currency := range m.currencies {
			if err := p.offerCompetitions(ctx, m.ID, currency); err != nil {
				return err
			}
		}
		listed, err := ask[struct {
			Tournaments []tournament.Standings `json:"tournaments"`
		}](ctx, p.run, m.Merchant, "tournaments")
		if err != nil {
			return err
		}
		p.tournaments = append(p.tournaments, listed.Tournaments...)
	}
	for _, bot := range p.players { // So that even a short run has results on the boards.
		p.attempt(ctx, bot)
	}
	return nil
}

// offerCompetitions has the tournaments end early enough to be settled and paid under the faults.
func (p *promoDriver) offerCompetitions(ctx context.Context, merchant ids.Merchant, currency string) error {
	boards := struct {
		Currency string `json:"currency"`
		board.Rules
	}{currency, boardRules}
	if err := order(ctx, p.operator, fmt.Sprint("/merchants/", merchant, "/boards"), boards); err != nil {
		return err
	}
	for _, plan := range []tournament.Plan{
		{Scoring: tournament.BestMultiple, Games: games, LeastBet: 100, GraceSeconds: 2},
		{Scoring: tournament.SumOfMultiples, Games: games, Rounds: 15, GraceSeconds: 10},
		{Scoring: tournament.Events, EventKind: "cheer"},
	} {
		plan.Merchant, plan.Currency, plan.Name = merchant, currency, string(plan.Scoring)
		plan.EndsAt = time.Now().Add(max(p.For/2, p.For-45*time.Second, 5*time.Second))
		plan.Prizes = []tournament.Band{{Places: 1, Amount: 5003}, {Places: 2, Amount: 1009}, {Places: 5, Amount: 101}}
		if err := order(ctx, p.operator, "/tournaments", plan); err != nil {
			return err
		}
	}
	return nil
}

// order has the operator make a request, with a key of its own.
func order[T any](ctx context.Context, c *operator, path string, details T) error {
	fields, err := json.Marshal(details)
	if err == nil {
		_, err = c.call(ctx, http.MethodPost, path, fmt.Sprintf(`{"key": "%d", "reason": "chaos", %s`, c.dice.Int64(), fields[1:]))
	}
	return err
}

func (p *promoDriver) work(ctx, shift context.Context) {
	for n := 0; sleep(shift, 300*time.Millisecond); n++ {
		bot := p.players[p.dice.IntN(len(p.players))]
		p.attempt(shift, bot)
		p.sendEvent(ctx, bot, n)
		for _, f := range p.features {
			f.act(ctx, bot, n)
		}
	}
}

// attempt starts the bot's hardest tier that it can, unless it is at one already. Whether or not that lands, no reward may double.
func (p *promoDriver) attempt(ctx context.Context, bot *player) {
	v, err := asPlayer[board.View](ctx, p.run, bot, "/boards", "")
	if err != nil || v.Mine == nil || (len(v.Mine.Attempts) > 0 && v.Mine.Attempts[len(v.Mine.Attempts)-1].Status == board.Running && p.dice.IntN(8) > 0) {
		return
	}
	for i := 2; i >= 0; i-- {
		if b := v.Boards[i]; b.Mine.Unlocked && b.Mine.AttemptsLeft > 0 {
			body := fmt.Sprintf(`{"board": %q, "number": %d}`, b.Kind, board.AttemptsPerTier+1-b.Mine.AttemptsLeft)
			_, _ = asPlayer[board.Attempt](ctx, p.run, bot, "/board_attempt", body)
			return
		}
	}
}

// sendEvent reports an event until it is counted or refused, and some twice anyway.
func (p *promoDriver) sendEvent(ctx context.Context, bot *player, n int) {
	for _, t := range p.tournaments {
		if t.Merchant != bot.merchant.ID || t.Currency != bot.currency || t.Scoring != tournament.Events || time.Since(t.EndsAt) > time.Second {
			continue
		}
		fields := fmt.Sprintf(`"tournamentId": %d, "eventId": %d, "merchant_uid": %q, "kind": "cheer"`, t.ID, n, bot.name)
		if p.retry(ctx, 1+p.dice.IntN(2), func() error {
			receipt, err := ask[tournament.Receipt](ctx, p.run, bot.merchant, "tournament_event", fields)
			if receipt.Frozen {
				return errRefused
			}
			return err
		}) {
			p.events = append(p.events, reported{t.ID, bot.uid})
		}
	}
}
