package chaos

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// setFair turns provably fair rounds on or off. The RTP stays fixed.
func (r *run) setFair(ctx context.Context, m *faultyMerchant, on bool) {
	r.retry(ctx, 1, func() error {
		_, err := r.operator.call(ctx, http.MethodPatch, fmt.Sprint("/merchants/", m.ID),
			fmt.Sprintf(`{"reason": "chaos", "set": {"market": {"fixedRtp": true, "provablyFair": %t}}}`, on))
		return err
	})
}

// switchedCasino is the one whose rounds are not provably fair for a while. An odd or an even seed says which.
func (r *run) switchedCasino() *faultyMerchant {
	return r.merchants[[]int{fairCasino, fairSeamlessCasino}[r.Seed%2]]
}

// beFair turns it on for the merchants that are to have it, and gives their bots a seed to keep in each game.
func (r *run) beFair(ctx context.Context) {
	for _, m := range r.merchants[fairCasino:] {
		r.setFair(ctx, m, true)
		for _, p := range r.players {
			if p.merchant != m.Merchant {
				continue
			}
			p.playerLog.alwaysFair = m != r.switchedCasino()
			for _, game := range games {
				p.playerLog.seeds[game] = &bot.SeedKeeper{SeedClient: bot.SeedClientOf(p.launches[game])}
			}
		}
	}
}

// disturbSeeds turns one merchant's off and on again, and then retires everybody's, a quarter of the run apart. It returns how many it retired.
func (r *run) disturbSeeds(ctx, shift context.Context) (retired int) {
	m := r.switchedCasino()
	for _, on := range []bool{false, true} {
		sleep(shift, r.For/4)
		r.setFair(ctx, m, on)
		r.say("provably fair rounds at %s: %t", m.Name, on)
	}
	sleep(shift, r.For/4)
	r.retry(ctx, 1, func() (err error) {
		retired, err = seeds.Seeds{DB: r.DB}.Retire(ctx, auditlog.CommandLine("chaos"))
		return err
	})
	r.say("%d seeds are retired", retired)
	return retired
}

// changeSeed tries that even in the middle of a round, and returns the step that the bot then has on its screen.
func (p *player) changeSeed(ctx context.Context, conn *bot.Conn, open *bot.Step) (*bot.Step, error) {
	err := p.playerLog.seeds[conn.Welcome.Game].Change(ctx)
	if answer, _ := errors.AsType[bot.StatusError](err); answer.Status == http.StatusConflict && strings.Contains(answer.Body, seeds.ErrRoundOpen.Error()) {
		p.playerLog.changesRefused++
	}
	if err != nil {
		return open, ctx.Err() // Whether or not it landed, the next spin finds out.
	}
	if p.playerLog.seedsChanged++; open == nil || open.Counter == 0 {
		return open, nil
	}
	// That was right only if the round had timed out.
	state, err := conn.Recover(ctx)
	if err != nil {
		return nil, err
	}
	if p.playerLog.recovered(state); state.Open != nil && state.Open.Round == open.Round {
		p.playerLog.revealedEarly = append(p.playerLog.revealedEarly, open.Round)
	}
	return state.Open, nil
}

// commitment returns what a new spin in a game is to name.
func (d *playerLog) commitment(game ids.Game) fair.Hex {
	if keeper := d.seeds[game]; keeper != nil {
		return keeper.Commitment
	}
	return fair.Hex{}
}

// renewSeed follows a spin that was refused for its seed.
func (p *player) renewSeed(ctx context.Context, game ids.Game) {
	if keeper := p.playerLog.seeds[game]; keeper != nil {
		_ = keeper.Renew(ctx) // If this fails, the next spin is refused too.
	} else {
		p.playerLog.complain("was asked for a seed by a merchant that is not provably fair")
	}
}

// verifySeeds has each bot check its own, with nothing but its notes and the players' routes.
func (r *run) verifySeeds(ctx context.Context) {
	for _, p := range r.players {
		proofs, err := r.fetchProofs(ctx, p)
		if err != nil {
			r.violate(seedVerifies, "%s could not check its seeds: %v", p.name, err)
			break // The others would wait as long.
		}
		for _, v := range compareSeeds(p.playerLog, proofs, r.report.Checked) {
			r.violate(v.Rule, "%s %s", p.name, v.Detail)
		}
	}
	if r.report.Checked["fairRounds"] == 0 {
		r.violate(playerIsServed, "no provably fair round was verified, so the run shows nothing of them")
	}
}

func (r *run) fetchProofs(ctx context.Context, p *player) (map[fair.Hex]bot.Proof, error) {
	proofs := map[fair.Hex]bot.Proof{}
	for _, keeper := range p.playerLog.seeds {
		// Its last choice may have gone unanswered.
		if err := r.askLobby(ctx, func() error { _, err := keeper.Look(ctx); return err }); err != nil {
			return nil, err
		}
		for _, notes := range keeper.Chosen {
			if err := r.askLobby(ctx, func() (err error) { proofs[notes.Commitment], err = keeper.Prove(ctx, notes.Commitment); return err }); err != nil {
				return nil, err
			}
		}
	}
	return proofs, nil
}

// askLobby is retry for a bot.SeedClient's call. It returns the last error.
func (r *run) askLobby(ctx context.Context, call func() error) (err error) {
	r.retry(ctx, 1, func() error {
		err = call()
		if answer, ok := errors.AsType[bot.StatusError](err); ok && answer.Status < http.StatusTooManyRequests {
			return errRefused
		}
		return err
	})
	return err
}
