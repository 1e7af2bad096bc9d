package lobby

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// gameMath is the half of a game's math that players see. The strips are the other.
type gameMath struct {
	Paytable jsontext.Value `json:"paytable"`
	Paylines [][]int        `json:"paylines"`
	// ScatterReels lets a page hold a reel in suspense only where that is honest.
	ScatterReels scatterReels `json:"scatterReels"`
}

// scatterReels are the reels, from 0, on which every table can land a scatter.
type scatterReels struct {
	Main []int `json:"main"`
	Free []int `json:"free"`
}

func describeMath(math *engine.Game) gameMath {
	paytable, _ := math.CanonicalJSON()
	return gameMath{paytable, math.Paylines(), scatterReels{reelsWithScatter(math, false), reelsWithScatter(math, true)}}
}

func reelsWithScatter(math *engine.Game, free bool) (cols []int) {
	// A spin that has bought its free spins leaves nothing in doubt, and its reels often have scatters on a few alone.
	all := slices.DeleteFunc(math.AllTables(), func(t *engine.Table) bool { return !free && t.Mode().Buys == engine.FreeSpinFeature })
	scatter, tables := math.Rules().Scatter, make([]int, math.Cols())
	for _, table := range all {
		landing, _ := table.ReelsOf(free)
		for col, strip := range landing {
			if slices.Contains(strip, scatter) {
				tables[col]++
			}
		}
	}
	for col, n := range tables {
		if n == len(all) {
			cols = append(cols, col)
		}
	}
	return cols
}

type rulesResponse struct {
	gameMath
	Name        string            `json:"name"`
	BetLevels   []money.Amount    `json:"betLevels"`
	BetModes    []catalog.BetMode `json:"betModes,omitempty"`
	JackpotSeed money.Amount      `json:"jackpotSeed"`
	// FullBet is the paytable's, in the player's currency.
	FullBet             money.Amount   `json:"fullBet,omitzero"`
	RTP                 rtp            `json:"rtp"`
	RoundTimeoutSeconds float64        `json:"roundTimeoutSeconds"`
	Market              catalog.Market `json:"market"`
	// RebateRate is the share of each of this player's bets that goes to their account at the merchant.
	RebateRate money.Rate `json:"rebateRate,omitzero"`
	// Demo says that every amount is play money.
	Demo bool `json:"demo,omitzero"`
	pageSetup
}

// pageSetup is what any page needs to know before it connects.
type pageSetup struct {
	units
	WSURL      string `json:"wsUrl"`
	ReturnURL  string `json:"returnUrl,omitzero"`
	CashierURL string `json:"cashierUrl,omitzero"`
	Nickname   string `json:"nickname"`
	Lang       string `json:"lang"`
	// Debt is there so that the player can be told before it is taken from their deposit.
	Debt *bet.Debt `json:"debt,omitzero"`
	// OpenRounds are in other games. What they win is in no balance until they are finished.
	OpenRounds []history.OpenRound `json:"openRounds,omitempty"`
}

// units says what the amounts of an answer are.
type units struct {
	Currency string `json:"currency"`
	Decimals int    `json:"decimals"`
}

func (l *Lobby) units(ctx context.Context, code string) (units, error) {
	currency, err := l.Catalog.Currency(ctx, code)
	return units{code, currency.Decimals}, err
}

func (l *Lobby) pageSetup(ctx context.Context, call playerCall) (s pageSetup, err error) {
	s = pageSetup{WSURL: l.WSURL, ReturnURL: call.ReturnURL, CashierURL: call.CashierURL, Lang: call.player.Lang}
	if s.units, err = l.units(ctx, call.player.Currency); err == nil && call.ended == nil {
		s.Nickname = call.player.Nickname
		if s.OpenRounds, err = l.History.OpenElsewhere(ctx, call.Player, call.Game); err == nil {
			s.Debt, err = l.Bets.DebtOf(ctx, call.player)
		}
	}
	return s, err
}

// rtp has a range only if the strips state the RTP of every table that can be drawn from.
type rtp struct {
	Mode   catalog.Mode `json:"mode"`
	Target money.Rate   `json:"target,omitzero"`
	catalog.Reach
}

// rules is all that the page needs before it connects. It answers an expired
// or revoked token too, so that the page can say so in the player's language, and send them back.
func (l *Lobby) rules(ctx context.Context, call playerCall) (*rulesResponse, error) {
	s, err := l.Catalog.Settings(ctx, call.Merchant, call.player.Currency, call.Game)
	if err != nil {
		return nil, err
	}
	if call.IsDemo() {
		s = s.ForDemo()
	}
	jackpot, _ := s.Jackpot()
	rules := &rulesResponse{
		gameMath: describeMath(s.Math), Name: s.Name, BetLevels: s.BetLevels, BetModes: s.BetModes(),
		JackpotSeed: s.JackpotSeed, FullBet: money.Amount(jackpot.FullBet),
		RTP: describeRTP(s), Market: s.Market, RoundTimeoutSeconds: l.RoundTimeout.Seconds(), Demo: call.IsDemo(),
	}
	if rules.pageSetup, err = l.pageSetup(ctx, call); err != nil {
		return nil, err
	}
	if call.ended == nil && !call.frozen() {
		rules.RebateRate = s.RebateRate(call.player.VIPLevel)
	}
	return rules, nil
}

func describeRTP(s *catalog.Settings) rtp {
	described := rtp{Mode: s.Mode, Reach: s.Reach}
	if s.Mode == catalog.Water {
		described.Target = s.Aim()
	}
	return described
}
