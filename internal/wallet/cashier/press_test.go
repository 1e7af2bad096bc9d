package cashier_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// pressOn returns another device of a player, on which they have just pressed.
func pressOn(p *fixture.Player) *fixture.Player {
	device := *p
	device.Press = protocol.Press{ID: testbed.Name()}
	return &device
}

// reconnect connects as a device does by itself.
func reconnect(device *fixture.Player) cashier.Verdict {
	device.Press = protocol.Press{ID: device.Press.ID, Auto: true}
	return device.Connect()
}

// tryAgain connects as a device does whose press has not been admitted yet.
func tryAgain(device *fixture.Player, age time.Duration) cashier.Verdict {
	device.Press.AgeMs = age.Milliseconds()
	return device.Connect()
}

// arriveUnserved connects without attempting any transfer.
func arriveUnserved(t *testing.T, device *fixture.Player) cashier.Verdict {
	verdict, err := device.ConnectBy(func(context.Context, cashier.Transfer) error { return nil })
	require.NoError(t, err)
	return verdict
}

func TestAutomaticReconnectGetsItsOwnSessionBackOrANewOne(t *testing.T) {
	f, p := open(t)
	a := pressOn(p)
	require.Equal(t, cashier.Admitted, a.Connect())
	assert.Equal(t, cashier.Admitted, tryAgain(a, time.Minute), "the first reply was lost")
	assert.Equal(t, cashier.Admitted, reconnect(a))
	a.CashOut()
	deposit := a.Arrive()
	assert.Equal(t, cashier.Admitted, reconnect(a))
	assert.Equal(t, cashier.TransferDone, f.Attempt(deposit).Status)
	a.Spin(100)
}

func TestAutomaticReconnectNeverTakesOverALaterPress(t *testing.T) {
	t.Parallel()
	// Each has the player go on at b, and returns whether b is then playing.
	for name, goOn := range map[string]func(t *testing.T, f *fixture.Fixture, b *fixture.Player) bool{
		"in the same session": func(_ *testing.T, _ *fixture.Fixture, b *fixture.Player) bool { return b.Connect() == cashier.Admitted },
		"in another game": func(_ *testing.T, f *fixture.Fixture, b *fixture.Player) bool {
			b.Game = f.Game(testbed.Blank)
			return b.Connect() == cashier.Admitted
		},
		"in a newer session": func(_ *testing.T, _ *fixture.Fixture, b *fixture.Player) bool {
			b.CashOut()
			return b.Connect() == cashier.Admitted
		},
		"by a client that names no press": func(_ *testing.T, _ *fixture.Fixture, b *fixture.Player) bool {
			b.Press = protocol.Press{}
			return b.Connect() == cashier.Admitted
		},
		"whose deposit is pending": func(_ *testing.T, _ *fixture.Fixture, b *fixture.Player) bool {
			b.CashOut()
			b.Arrive()
			return false
		},
		"that waits for the cash-out": func(t *testing.T, _ *fixture.Fixture, b *fixture.Player) bool {
			b.Close()
			require.Equal(t, cashier.Retry, arriveUnserved(t, b))
			b.CashOut()
			return false
		},
		"that has come and gone": func(t *testing.T, _ *fixture.Fixture, b *fixture.Player) bool {
			require.Equal(t, cashier.Admitted, b.Connect())
			b.CashOut()
			return false
		},
	} {
		t.Run(name, func(t *testing.T) {
			f, p := open(t)
			a, b := pressOn(p), pressOn(p)
			require.Equal(t, cashier.Admitted, a.Connect())
			playing := goOn(t, f, b)
			sessions, calls := p.Sessions(), f.Wallet.Calls()

			assert.Equal(t, cashier.Overtaken, reconnect(a))
			_, err := a.Send(protocol.Spin{ReqID: "old", Bet: 100})
			require.Error(t, err)
			assert.Equal(t, sessions, p.Sessions())
			assert.Equal(t, calls, f.Wallet.Calls())
			if !playing {
				require.Equal(t, cashier.Admitted, b.Connect())
			}
			assert.EqualValues(t, 900, b.Spin(100).Balance)

			assert.Equal(t, cashier.Admitted, pressOn(a).Connect(), "a press does take over")
			_, err = b.Send(protocol.Recover{})
			require.ErrorIs(t, err, protocol.ErrForbidden)
		})
	}
}

func TestLaterOfTwoWaitingPressesWinsWhicheverTriesFirst(t *testing.T) {
	_, p := open(t)
	p.Connect()
	p.Close()
	a, b := pressOn(p), pressOn(p)
	require.Equal(t, cashier.Retry, arriveUnserved(t, a))
	require.Equal(t, cashier.Retry, arriveUnserved(t, b))
	p.CashOut()
	assert.Equal(t, cashier.Overtaken, tryAgain(a, time.Minute))
	assert.Equal(t, cashier.Admitted, tryAgain(b, time.Second))
	a.Press.AgeMs = math.MaxInt64
	assert.Equal(t, cashier.Overtaken, a.Connect())
}

func TestPressThatArrivesLateCountsFromWhenItWasMade(t *testing.T) {
	_, p := open(t)
	first, second, third := pressOn(p), pressOn(p), pressOn(p)
	require.Equal(t, cashier.Admitted, tryAgain(first, 3*time.Hour))
	assert.Equal(t, cashier.Admitted, tryAgain(third, time.Hour))
	assert.Equal(t, cashier.Overtaken, tryAgain(second, 2*time.Hour))
	third.Spin(100)
}

func TestPressAndAutomaticReconnectAtOnceLeaveThePressPlaying(t *testing.T) {
	_, p := open(t)
	a := pressOn(p)
	require.Equal(t, cashier.Admitted, a.Connect())
	for range 20 {
		b := pressOn(p)
		testbed.Race(2, func(i int) {
			if i == 0 {
				reconnect(a)
			} else {
				b.Connect()
			}
		})
		fixture.Reply[protocol.Recovered](b, protocol.Recover{})
		a = b
	}
}

func TestDeviceThatMissedAKickStaysAwayUntilThePlayerPresses(t *testing.T) {
	t.Parallel()
	for name, before := range map[string]func(*fixture.Player){
		"credited":   func(a *fixture.Player) { a.Connect() },
		"pending":    func(a *fixture.Player) { a.Arrive() },
		"cashed out": func(a *fixture.Player) { a.Connect(); a.CashOut() },
	} {
		t.Run(name, func(t *testing.T) {
			f, p := open(t)
			a := pressOn(p)
			before(a)
			if kick(t, f, p) && name == "credited" {
				p.CashOut()
			}
			assert.Equal(t, cashier.SentAway, tryAgain(a, time.Minute))
			assert.Equal(t, cashier.SentAway, reconnect(a))
			assert.Equal(t, cashier.Admitted, pressOn(p).Connect())
			assert.Equal(t, cashier.Overtaken, reconnect(a))
		})
	}
}
