package play

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Status is where a round stands.
type Status string

// The statuses of a round.
const (
	Open     Status = "open"
	Settled  Status = "settled"   // Its player saw every step.
	TimedOut Status = "timed_out" // The rest was paid in the player's absence.
)

// Step is a row of round_step: one screen.
type Step struct {
	Round             ids.Round
	Index             int
	Phase             engine.Phase
	FreeNo, FreeTotal int
	Grid, Wins        string // JSON.
	Extras            string // JSON, or "".
	Multiplier        int64
	Win, JackpotWin   money.Amount
}

const stepColumns = `round_id, step, phase, free_no, free_total, grid, wins, multiplier, win, jackpot_win`

// SelectSteps begins a query whose rows fit StepFields.
const SelectSteps = `SELECT ` + stepColumns + `, IFNULL(extras, '') FROM round_step `

// StepFields is the db.Fields of SelectSteps.
func StepFields(s *Step) []any {
	return []any{&s.Round, &s.Index, &s.Phase, &s.FreeNo, &s.FreeTotal, &s.Grid, &s.Wins, &s.Multiplier, &s.Win, &s.JackpotWin, &s.Extras}
}

// Show returns the step as a player receives it. It tells nothing of the later ones but that there are some.
func (s Step) Show(reqID string, bet money.Amount, roundLength int, balance money.Amount) protocol.Step {
	hasNext := s.Index < roundLength-1
	shown := protocol.Step{
		Round: s.Round, ReqID: reqID, Bet: bet, Step: s.Index, Phase: s.Phase, FreeNo: s.FreeNo, FreeTotal: s.FreeTotal,
		Grid: jsontext.Value(s.Grid), Wins: jsontext.Value(s.Wins), Multiplier: s.Multiplier,
		StepWin: s.Win + s.JackpotWin, JackpotWin: s.JackpotWin, Capped: !hasNext && s.capped(), HasNext: hasNext, Balance: balance,
	}
	if s.Extras != "" {
		shown.Extras = jsontext.Value(s.Extras)
	}
	return shown
}

// capped goes by the row alone, so it needs neither a column nor the round's math.
func (s Step) capped() bool {
	step := engine.Step{Multiplier: s.Multiplier, Win: int64(s.Win)}
	return s.Win > 0 && json.Unmarshal([]byte(s.Wins), &step.Wins) == nil && step.Capped()
}

// round is what playing on needs of a stored round.
type round struct {
	id       ids.Round
	player   ids.Player
	game     ids.Game
	reqID    string
	status   Status
	bet      money.Amount
	mode     protocol.BetMode
	grant    ids.FreeGrant // Set in a free round.
	counter  int64         // Set in a provably fair one.
	session  ids.Session   // The one that paid its bet.
	betCall  ids.Transfer  // Set if that was a seamless one.
	jackpot  money.Amount  // What it wins of that.
	paid     money.Amount
	length   int
	revealed int
	// ahead starts at the revealed step, and goes as far as was loaded.
	ahead []Step
}

const roundColumns = `r.id, r.uid, r.game_id, r.req_id, r.status, r.bet, IFNULL(r.grant_id, 0),
	r.session_id, IFNULL(r.bet_call, ''), r.jackpot_win, r.paid_win, r.steps, r.revealed_step, IFNULL(r.fair_counter, 0), ` + ModeColumns

// CostColumn selects what round r cost its player. A row from before rounds had a cost has none, and cost its bet.
const CostColumn = `IFNULL(r.cost, r.bet)`

// ModeColumns selects the fields of round r's protocol.BetMode.
const ModeColumns = `IFNULL(r.bet_mode, ''), IFNULL(r.base_bet, 0)`

func roundFields(r *round) []any {
	return []any{
		&r.id, &r.player, &r.game, &r.reqID, &r.status, &r.bet, &r.grant, &r.session, &r.betCall, &r.jackpot, &r.paid, &r.length, &r.revealed,
		&r.counter, &r.mode.Mode, &r.mode.BaseBet,
	}
}

// show returns the revealed step.
func (r *round) show(balance money.Amount) protocol.Step {
	return r.showStep(r.ahead[0], balance)
}

func (r *round) showStep(s Step, balance money.Amount) protocol.Step {
	shown := s.Show(r.reqID, r.bet, r.length, balance)
	shown.Grant, shown.BetMode, shown.Counter = r.grant, r.mode, r.counter
	return shown
}

// isFrom reports whether a spin asks for the very round that its reqId started.
func (r *round) isFrom(spin protocol.Spin) bool {
	return r.reqID == spin.ReqID && r.bet == spin.Bet && r.mode.Mode == spin.Mode && r.grant == spin.Grant
}

// showFinal returns the last step of a round that it has ended.
func (r *round) showFinal(last Step, balance money.Amount) protocol.Step {
	shown := r.showStep(last, balance)
	shown.Final = true
	return shown
}

// endsWithoutWin reports whether the step so far ahead of the revealed one is the last, and wins nothing.
func (r *round) endsWithoutWin(ahead int) bool {
	return r.revealed+ahead == r.length-1 && r.ahead[ahead].Win == 0 && r.ahead[ahead].JackpotWin == 0
}

// payer says what had a step paid.
type payer string

const (
	byAck     payer = "ack"
	byTimeout payer = "timeout"
)

// payment is some steps of a round being paid.
type payment struct {
	round       round // As it stands afterwards.
	first, last int
	by          payer
	win         money.Amount
	entries     []ledger.Entry
}

// pay returns the payment of the next n steps, which reveals the one after them or ends the round.
func (r *round) pay(n int, by payer) *payment {
	p := &payment{round: *r, first: r.revealed, last: r.revealed + n - 1, by: by}
	subject := ledger.Win
	if r.grant != 0 {
		subject = ledger.FreeRoundWin
	}
	for _, s := range r.ahead[:n] {
		p.win += s.Win + s.JackpotWin
		p.entries = append(p.entries,
			ledger.Entry{Subject: subject, Cause: int64(r.id), Step: s.Index, Amount: s.Win},
			ledger.Entry{Subject: ledger.Jackpot, Cause: int64(r.id), Step: s.Index, Amount: s.JackpotWin})
		if r.betCall != "" {
			p.entries = append(p.entries, ledger.Entry{Subject: ledger.WinCall, Cause: int64(r.id), Step: s.Index, Amount: -s.Win - s.JackpotWin})
		}
	}
	p.round.paid += p.win
	p.round.ahead, p.round.revealed = r.ahead[n:], min(p.last+1, r.length-1)
	if p.last == r.length-1 {
		p.round.status = Settled
		if by == byTimeout {
			p.round.status = TimedOut
		}
	}
	return p
}
