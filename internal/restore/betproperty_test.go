package restore_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// season has players who come, bet and go at random, while matches are settled and corrected.
type season struct {
	*platform
	dice    *rand.Rand
	players []*fixture.Player
	matches []*fixture.Match
	// sent has each match's messages: a result, its rollback, another result, and so on.
	sent [][]string
}

func (s *season) play(turns int) {
	for range turns {
		for _, p := range s.players {
			s.act(p)
		}
		s.announce(s.dice.IntN(len(s.matches)))
	}
}

func (s *season) isIn(p *fixture.Player) bool {
	return testbed.Get[bool](s.t, s.DB, `SELECT EXISTS(SELECT 1 FROM session WHERE open_uid = ? AND status = 'credited')`, p.ID)
}

func (s *season) act(p *fixture.Player) {
	switch roll, i := s.dice.IntN(6), s.dice.IntN(len(s.matches)); {
	case !s.isIn(p):
		if roll < 2 {
			enter(p)
		}
	case roll < 2:
		leave(p)
	case len(s.sent[i]) == 0:
		p.Bet(100, s.matches[i].On(testbed.Home))
	}
}

// announce gives a match its next result, and lets the money of that reach the merchant.
func (s *season) announce(i int) {
	match, before := s.matches[i], len(s.sent[i])
	if before > 0 {
		s.sent[i] = append(s.sent[i], match.Rollback())
	}
	s.sent[i] = append(s.sent[i], match.Settlement(2, testbed.Home, []string{won, lost, void}[s.dice.IntN(3)]))
	send(match, s.sent[i][before:]...)
	_, err := s.Cashier.Forward(s.t.Context(), len(s.players))
	require.NoError(s.t, err)
	for _, p := range s.players {
		if p.Balance() > 0 && !s.isIn(p) {
			s.Drain(p.Session())
		}
		p.AttemptAll()
	}
}

// worth is what a player has once all is sent back, less what they owe.
func (s *season) worth(p *fixture.Player) money.Amount {
	return p.AtMerchant() - testbed.Get[money.Amount](s.t, s.DB, `SELECT debt FROM wallet WHERE uid = ?`, p.ID)
}

// listed returns the debt that a restore says a player has beyond ours, and whether it has any doubt of their balance.
func listed(result restore.Result, p *fixture.Player) (lostDebt money.Amount, doubted bool) {
	doubts := []restore.Class{restore.MaybePaid, restore.MaybeTaken, restore.Disputed}
	for _, found := range result.Findings {
		switch {
		case found.Player != p.Name(), found.Item == "debt": // The feed names each bet whose debt was taken.
		case found.Class == restore.LostDebt:
			lostDebt += found.Amount
		case slices.Contains(doubts, found.Class):
			doubted = true
		}
	}
	return lostDebt, doubted
}

// The provider sends all of its results again, or only its last word on each match.
func TestWhoeverIsNotListedEndsAsIfNoResultHadBeenLost(t *testing.T) {
	for _, seed := range []uint64{0, 1, 2, 3, 4, 17, 86, 106, 117, 119, 136, 170} {
		kind := []merchant.Kind{merchant.TransferWallet, merchant.TransferWallet, merchant.SeamlessWallet}[seed%3]
		t.Run(fmt.Sprint(kind, " ", seed), func(t *testing.T) {
			f := newPlatform(t, kind)
			s := season{platform: f, dice: rand.New(rand.NewPCG(seed, 0)), sent: make([][]string, 3)}
			for range s.sent {
				s.matches = append(s.matches, f.OpenMatch())
			}
			if seed%4 >= 2 {
				f.SportsTerms(func(terms *bet.Terms) { terms.DebtPolicy = bet.RecoverDebts })
			}
			for range 12 {
				s.players = append(s.players, f.Admit(bet.Game, 1000))
				s.players[len(s.players)-1].Bet(100, s.matches[s.dice.IntN(len(s.matches))].On(testbed.Home))
			}
			s.play(2)
			backup, lostFrom := f.BackUp(), testbed.Get[string](t, f.DB, `SELECT CONCAT(NOW(6))`)
			s.play(5)
			for i := range s.matches {
				s.announce(i)
			}
			for _, p := range s.players {
				if s.isIn(p) && s.dice.IntN(4) > 0 {
					leave(p)
				}
			}
			req := f.Export()
			req.Feeds = f.copyFeeds()
			f.copyTransfers(&req.Feeds)

			// No feed has the result of a lost bet that waited to be paid, so it is refunded as if it had none.
			traceless := testbed.Column[ids.Player](t, f.DB, `SELECT uid FROM bet WHERE placed_at > ? AND owed_since IS NOT NULL`, lostFrom)

			// A stay with no cash-out is void, with the bets that it placed in the lost time.
			voided := testbed.Column[bet.ID](t, f.DB, `SELECT id FROM bet b WHERE placed_at > ? AND bet_call IS NULL AND NOT EXISTS (
				SELECT 1 FROM transfer WHERE uid = b.uid AND kind = 'cashout' AND status = 'done' AND created_at > b.placed_at)`, lostFrom)

			undo, want := f.Wallet.Save(), map[string]money.Amount{}
			f.settle()
			for _, p := range s.players {
				want[p.Name()] = s.worth(p)
			}
			for _, id := range voided {
				name := testbed.Get[string](t, f.DB, `SELECT merchant_uid FROM bet JOIN player USING (uid) WHERE id = ?`, id)
				want[name] -= testbed.Get[money.Amount](t, f.DB, `SELECT SUM(wallet - debt) FROM bet_operation WHERE bet_id = ?`, id)
			}
			undo()
			f.crash(backup)
			for i, sent := range s.sent {
				if seed%2 == 1 {
					sent = sent[max(len(sent)-2, 0):]
				}
				send(s.matches[i], sent...)
			}
			result := f.apply(req)
			f.settle()
			f.RequireCleanAudit()

			exact := 0
			for _, p := range s.players {
				if lostDebt, doubted := listed(result, p); !doubted && !slices.Contains(traceless, p.ID) {
					exact++
					assert.Equal(t, int64(want[p.Name()]), int64(s.worth(p)-lostDebt), "%v", of(result, p))
				}
			}
			assert.GreaterOrEqual(t, exact, 5, "too few players were compared")
		})
	}
}
