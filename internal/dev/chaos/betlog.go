package chaos

import (
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/bet"
)

// betLog is the record of one bot's betting that owes nothing to slotd's books.
type betLog struct {
	slips []*slip
	terms bet.Terms
	// cleared is the operator's part of the record.
	cleared   map[bet.ID]clearings
	maxReturn money.Amount
	// depositedLast says that the bot brought its money in again after every bet had settled.
	depositedLast bool
}

func (d betLog) slip(reqID string) *slip {
	if i := slices.IndexFunc(d.slips, func(s *slip) bool { return s.ReqID == reqID }); i >= 0 {
		return d.slips[i]
	}
	return nil
}

// slip is one that a bot has sent, and all that it has been told of it.
type slip struct {
	bet.Slip
	// live says that one of its events had started when the bot chose it.
	live     bool
	sendings int
	knowledge
	// refusal is final, so it rules out a bet whatever became of the other sendings.
	refusal bet.Reason
	views   []bet.View
}

func (s *slip) learn(answer bet.Answer, err error) {
	s.sendings++
	switch {
	case err == nil && answer.Bet != nil:
		s.saw(*answer.Bet)
	case err != nil || answer.Refusal == nil:
		s.knowledge = max(s.knowledge, unknown)
	case answer.Refusal.Reason != bet.NotConnected:
		s.refusal = answer.Refusal.Reason
	}
}

func (s *slip) saw(v bet.View) { s.knowledge, s.views = done, append(s.views, v) }

func (s *slip) answered() bool { return s.knowledge == done || s.refusal != "" }

func (s *slip) wasRefused() bool { return s.knowledge == refused || s.refusal != "" }
