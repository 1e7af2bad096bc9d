package e2e

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestBadCommandNamesTheCauseAndChangesNothing(t *testing.T) {
	c := newCasino(t)
	game, p, other := c.game(testbed.Saga), c.player("ann", 1000), c.player("bob", 1000)
	d, victim := p.join(game), other.join(game)
	spin := func(data string) string { return `{"code":1011,"data":` + data + `}` }

	for _, channel := range []string{victim.Welcome.Channel, "slot:" + string(game), protocol.UserChannel("fortune_ox", p.uid())} {
		require.ErrorIs(t, d.Publish(t.Context(), channel, []byte(spin(`{"reqId":"a","bet":100}`))), protocol.ErrForbidden, channel)
	}
	for command, message := range map[string]string{
		`{"code":-1011,"data":{"balance":1}}`:       "forbidden",
		`{"code":-1101,"data":{"jackpot":1}}`:       "forbidden",
		`{"code":1234,"data":{}}`:                   "bad_request: code must be 1001, 1010 or 1011",
		`"text"`:                                    "bad_request: the JSON value must be an object",
		`{"code":1011}`:                             "bad_request: data must be an object",
		`{"code":1010,"data":{"roundId":1}}`:        "bad_request: step is missing",
		spin(`{"bet":100}`):                         "bad_request: reqId must have 1 to 64 characters, not 0",
		spin(`{"reqId":"a"}`):                       "bad_request: bet is missing",
		spin(`{"reqId":"a","bet":100.5}`):           "bad_request: bet must be an integer within range",
		spin(`{"reqId":"a","bet":"100"}`):           "bad_request: bet must be an integer within range",
		spin(`{"reqId":"a","bet":1e30}`):            "bad_request: bet must be an integer within range",
		spin(`{"reqId":"a","bet":20,"bet":1000}`):   "duplicate",
		spin(`"` + strings.Repeat("x", 2000) + `"`): "bad_request: the command is too large: the limit is 1024 bytes",
	} {
		require.ErrorContains(t, d.Publish(t.Context(), d.Welcome.Channel, []byte(command)), message, command)
	}
	for _, bet := range []money.Amount{0, -100, 101, money.Max, 1<<63 - 1} {
		refusal := d.spin("a", bet)
		assert.Equal(t, protocol.ReasonInvalidBet, refusal.Reason)
		assert.EqualValues(t, 1000, refusal.Balance)
	}
	assert.Equal(t, "101:1000", p.entries())

	require.NoError(t, victim.Send(t.Context(), protocol.Recover{}))
	first, err := victim.Next(t.Context())
	require.NoError(t, err)
	assert.Equal(t, protocol.CodeRecovered, first.Code, "nothing else reached the other player")
	assert.Empty(t, victim.Pushes())
}

func TestEarlyLateAndForeignAcksAreStale(t *testing.T) {
	c := newCasino(t)
	game, p, other := c.game(testbed.Saga), c.player("ann", 1000), c.player("bob", 1000)
	d, theirs := p.join(game), other.join(game).spin("a", 100)
	stale := func(ack protocol.Ack) {
		t.Helper()
		require.ErrorIs(t, d.Send(t.Context(), ack), protocol.ErrStaleStep)
	}

	stale(protocol.Ack{Round: theirs.Round})
	mine := d.ack(d.spin("a", 100).Step)
	for _, step := range []int{-1, 0, 2, 1 << 40} {
		stale(protocol.Ack{Round: mine.Round, Step: step})
	}
	stale(protocol.Ack{Round: theirs.Round, Step: 1})
	assert.Equal(t, "101:1000 -201:-100 201:100", p.entries())
	assert.Equal(t, "101:1000 -201:-100", other.entries())
}

func TestOversizedMessageClosesOnlyTheConnection(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	d := p.join("fortune_ox")
	require.Error(t, d.Publish(t.Context(), d.Welcome.Channel, []byte(`"`+strings.Repeat("x", 70_000)+`"`)))
	d.closedWith()
	p.awaitCashedOut(1000)
}

func TestCommandFloodIsBusyForThatPlayerAlone(t *testing.T) {
	c := newWorld(t, cluster.Options{Settings: map[string]string{"SLOTD_COMMANDS_PER_SECOND": "2"}}).casino(t)
	game := c.game(testbed.Blank)
	flooder, calm := c.player("ann", 1000).join(game), c.player("bob", 1000).join(game)

	eventually(t, "the flood is refused", func() bool {
		_, failures := together(flooder, protocol.Recover{}, protocol.Recover{}, protocol.Recover{}, protocol.Recover{})
		return errors.Is(errors.Join(failures...), protocol.ErrBusy)
	})
	assert.EqualValues(t, 1000, calm.recover().Balance)
	eventually(t, "the flooder is served again", func() bool {
		_, err := flooder.Recover(t.Context())
		return err == nil
	})
}
