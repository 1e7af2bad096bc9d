package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// waitLimit bounds every wait for an event. It is long, because no test here measures speed.
const waitLimit = 90 * time.Second

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	// A long wait looks less often, since looking takes CPU from what it waits for.
	for start := time.Now(); !happened(); time.Sleep(min(25*time.Millisecond+time.Since(start)/8, 250*time.Millisecond)) {
		require.Less(t, time.Since(start), waitLimit, "timed out waiting until %s", what)
	}
}

func receive[T any](t *testing.T, what string, events <-chan T) T {
	t.Helper()
	select {
	case event := <-events:
		return event
	case <-time.After(waitLimit):
		require.FailNow(t, "timed out waiting for "+what)
		panic("unreachable")
	}
}

var namesGiven atomic.Int64

// uniqueName counts, since random letters may spell a word that a test looks for, and differ in width on a page.
func uniqueName(prefix string) string { return fmt.Sprintf("%s_number%04d", prefix, namesGiven.Add(1)) }

// casino is one test's own merchant, in some world.
type casino struct {
	*cluster.Merchant
	t     *testing.T
	world *world
}

// newCasino makes the test parallel, and gives it a merchant in the shared world.
func newCasino(t *testing.T) *casino {
	t.Parallel()
	return shared.casino(t)
}

func (w *world) casino(t *testing.T) *casino {
	t.Helper()
	m, err := w.AddMerchant(t.Context(), uniqueName("casino"))
	require.NoError(t, err)
	return &casino{m, t, w}
}

// game loads a game that only this test plays.
func (c *casino) game(template testbed.Template, flags ...string) ids.Game {
	c.t.Helper()
	id, dir := ids.Game(uniqueName(string(template))), c.t.TempDir()
	files := template.Files(c.t, id)
	require.NoError(c.t, os.WriteFile(filepath.Join(dir, "paytable.json"), files.Paytable, 0o600))
	require.NoError(c.t, os.WriteFile(filepath.Join(dir, "strips.json"), files.Strips, 0o600))
	_, err := c.world.Run(c.t.Context(), append([]string{"game", "add", dir}, flags...)...)
	require.NoError(c.t, err)
	return id
}

func (c *casino) exec(statement string, args ...any) {
	c.t.Helper()
	testbed.Exec(c.t, c.world.DB, statement, args...)
}

// player is somebody with an account at a casino.
type player struct {
	*casino
	name string
}

func (c *casino) player(name string, balance money.Amount) *player {
	c.t.Helper()
	_, err := c.TopUp(c.t.Context(), name, int64(balance))
	require.NoError(c.t, err)
	return &player{c, name}
}

func (p *player) token(game ids.Game) string {
	p.t.Helper()
	launch, err := p.Launch(p.t.Context(), p.name, string(game))
	require.NoError(p.t, err)
	return launch.Token
}

// dial makes one attempt to connect.
func (c *casino) dial(token string) (*device, error) { return c.dialWith(protocol.Hello{Token: token}) }

func (c *casino) dialWith(hello protocol.Hello) (*device, error) {
	return c.device(bot.DialWith(c.t.Context(), c.world.Centrifugo.WSURL, hello))
}

func (c *casino) connect(token string, tries int) (*device, error) {
	return c.device(bot.Join(c.t.Context(), c.world.Centrifugo.WSURL, token, tries))
}

func (c *casino) device(conn *bot.Conn, err error) (*device, error) {
	if err != nil {
		return nil, err
	}
	c.t.Cleanup(conn.Close)
	return &device{conn, c.t}, nil
}

func (c *casino) enter(token string) *device {
	c.t.Helper()
	return c.enterWith(protocol.Hello{Token: token})
}

func (c *casino) enterWith(hello protocol.Hello) *device {
	c.t.Helper()
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(time.Second) {
		d, err := c.dialWith(hello)
		// As an SDK does, it tries again unless it is told to stop.
		if closed, ok := errors.AsType[bot.ClosedError](err); err == nil || (ok && closed.Code >= 4500) || time.Now().After(deadline) {
			require.NoError(c.t, err)
			return d
		}
	}
}

func (p *player) join(game ids.Game) *device {
	p.t.Helper()
	return p.enter(p.token(game))
}

func (p *player) uid() ids.Player {
	return testbed.Get[ids.Player](p.t, p.world.DB, `SELECT uid FROM player WHERE merchant_id = ? AND merchant_uid = ?`, p.ID, p.name)
}

// column returns a value from each of the player's rows, oldest first, joined by spaces.
func (p *player) column(table, expression string) string {
	p.t.Helper()
	return testbed.Get[string](p.t, p.world.DB,
		`SELECT COALESCE(GROUP_CONCAT(`+expression+` ORDER BY created_at, id SEPARATOR ' '), '') FROM `+table+` WHERE uid = ?`, p.uid())
}

func (p *player) sessions() string { return p.column("session", "status") }

// entries returns the player's ledger as "subject:amount …".
func (p *player) entries() string { return p.column("wallet_log", "subject_code, ':', amount") }

func (p *player) merchantBalance() money.Amount {
	p.t.Helper()
	account, err := p.Account(p.t.Context(), p.name)
	require.NoError(p.t, err)
	return money.Amount(account.Balance)
}

// actions returns the merchant's calls for the player, in order.
func (p *player) actions() (actions []merchant.Action) {
	for _, call := range p.Calls(p.name) {
		actions = append(actions, call.Action)
	}
	return actions
}

// awaitCashedOut waits until the player has no open session, and checks what the merchant then holds.
func (p *player) awaitCashedOut(balance money.Amount) {
	p.t.Helper()
	uid := p.uid()
	eventually(p.t, p.name+" is cashed out", func() bool {
		return testbed.Get[int](p.t, p.world.DB, `SELECT COUNT(*) FROM session WHERE open_uid = ?`, uid) == 0
	})
	assert.Equal(p.t, balance, p.merchantBalance())
}

// device is a connection whose commands must succeed.
type device struct {
	*bot.Conn
	t *testing.T
}

func (d *device) must(reply bot.Reply, err error) bot.Reply {
	d.t.Helper()
	require.NoError(d.t, err)
	return reply
}

func (d *device) recover() bot.Reply {
	d.t.Helper()
	return d.must(d.Recover(d.t.Context()))
}

func (d *device) spin(reqID string, bet money.Amount) bot.Reply {
	d.t.Helper()
	return d.must(d.Spin(d.t.Context(), reqID, bet))
}

func (d *device) ack(step bot.Step) bot.Reply {
	d.t.Helper()
	return d.must(d.Ack(d.t.Context(), step))
}

// finish acks from a step to the end of its round, and returns the balance.
func (d *device) finish(step bot.Step) money.Amount {
	d.t.Helper()
	for {
		reply := d.ack(step)
		if reply.EndsRound() {
			return reply.Balance
		}
		step = reply.Step
	}
}

// closedWith waits for the platform to close the connection.
func (d *device) closedWith() protocol.Disconnect {
	d.t.Helper()
	receive(d.t, "the disconnect", d.Done())
	return closeOf(d.t, d.Err())
}

func closeOf(t *testing.T, err error) protocol.Disconnect {
	t.Helper()
	var closed bot.ClosedError
	require.ErrorAs(t, err, &closed)
	return protocol.Disconnect(closed)
}

// push waits for a push with the given code.
func (d *device) push(code protocol.Code) bot.Message {
	d.t.Helper()
	for {
		if m := receive(d.t, "a push", d.Pushes()); m.Code == code {
			return m
		}
	}
}
