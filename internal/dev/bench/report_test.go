package bench

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestReportCountsEveryErrorAndTimesOnlyThoseWhoCashedOut(t *testing.T) {
	c := &Crowd{}
	join := func(tries int) *player {
		p := &player{tally: &c.tally, conn: &bot.Conn{}, tries: tries, start: 1000, bets: 300, wins: 50}
		c.players = append(c.players, p)
		return p
	}
	exact, short, early := join(1), join(5), join(6)
	exact.err = exact.checkCredit(750, 3500*time.Millisecond)
	short.err = short.checkCredit(749, 4*time.Second)
	early.err = early.checkCredit(750, -time.Second)
	for range 10 {
		c.players = append(c.players, &player{tries: 60, err: errors.New("never admitted")})
	}

	v := c.summarise()

	assert.Equal(t, []int{13, 12, 10, 2, 1, 1}, []int{v.Players, v.Errors, len(v.FirstErrors), v.CashedOut, v.Balanced, v.WronglyCashedOut})
	assert.Equal(t, []float64{3500, 4000}, []float64{v.CashoutMinMs, v.CashoutP99Ms})
	assert.Equal(t, map[int]int{1: 1, 5: 1, 6: 1}, v.Tries)
	assert.Equal(t, []int{6, 1}, []int{v.MostTries, v.OverFiveTries})
}

func TestDroppedPlayersAreToldApartFromOtherErrors(t *testing.T) {
	failed := errors.New("no reply")
	var v Visit
	v.countError(blame(failed, nil))
	v.countError(blame(protocol.ErrSessionClosed, nil))
	v.countError(blame(failed, bot.ClosedError(protocol.CashedOut)))
	v.countError(blame(failed, bot.ClosedError{Code: 3012, Reason: "no pong"}))
	assert.Equal(t, []int{4, 2, 1}, []int{v.Errors, v.WronglyCashedOut, v.WronglyDisconnected})
}
