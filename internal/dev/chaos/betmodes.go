package chaos

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// modesSwitchEvery is longer than most visits, so that some fall wholly within a ban.
const modesSwitchEvery = 5 * time.Second

// learnBetModes tells the bots each game's. They go on asking for them while their market forbids that.
func (r *run) learnBetModes(ctx context.Context) error {
	modes := map[ids.Game][]catalog.BetMode{}
	for _, game := range games {
		rules, err := asPlayerOf[struct {
			BetModes []catalog.BetMode `json:"betModes"`
		}](ctx, r, r.players[0], game, "/rules", "")
		if err != nil {
			return err
		}
		modes[game] = rules.BetModes
	}
	for _, p := range r.players {
		p.betModes = modes
	}
	return nil
}

// switchBetModes allows them and forbids them in turn, until the shift ends.
func (r *run) switchBetModes(ctx, shift context.Context) {
	for forbid := false; sleep(shift, modesSwitchEvery); forbid = !forbid {
		r.forbidBetModes(ctx, forbid)
	}
}

// forbidBetModes changes the markets of the test merchant and the first seamless one. The others always allow them.
func (r *run) forbidBetModes(ctx context.Context, forbid bool) {
	for _, m := range r.merchants[testCasino:fairCasino] {
		tell := func(since *time.Time) {
			for _, p := range r.players {
				if p.merchant == m.Merchant {
					p.modeBan.Store(since)
				}
			}
		}
		tell(nil)
		inForce := r.retry(ctx, 1, func() error {
			_, err := r.operator.call(ctx, http.MethodPatch, fmt.Sprint("/merchants/", m.ID),
				fmt.Sprintf(`{"reason": "chaos", "set": {"market": {"noFeatureBuy": %[1]t, "noAnte": %[1]t}}}`, forbid))
			return err
		})
		if forbid && inForce {
			tell(new(time.Now()))
		}
	}
}

// newSpin is often in one of the game's bet modes, if it has any.
func (p *player) newSpin(game ids.Game, level money.Amount) *spin {
	s := p.playerLog.newSpin(game, level)
	if modes := p.betModes[game]; len(modes) > 0 && p.chance(40) {
		mode := modes[p.dice.IntN(len(modes))]
		s.mode, s.bet = mode.Name, level*money.Amount(mode.Cost)/100
	}
	return s
}
