package floor

import (
	"context"
	"errors"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Player is one device of a player. A copy that connects is a second one.
type Player struct {
	ID         ids.Player
	Game       ids.Game
	Client     ids.Client
	Press      protocol.Press // What its connects say.
	AutoSettle bool

	floor       *Floor
	merchantUID string
}

// Launch adds a player who has the given balance at the merchant.
func (f *Floor) Launch(game ids.Game, balance money.Amount) *Player {
	f.t.Helper()
	saved, err := f.Catalog.SavePlayer(f.t.Context(), f.Merchant, testbed.Name(), catalog.Profile{})
	require.NoError(f.t, err)
	f.Wallet.add(saved.MerchantUID, balance)
	return &Player{ID: saved.ID, Game: game, floor: f, merchantUID: saved.MerchantUID}
}

// Seat adds a player whose deposit has arrived.
func (f *Floor) Seat(game ids.Game, balance money.Amount) *Player {
	f.t.Helper()
	p := f.Launch(game, balance)
	require.Equal(f.t, cashier.Admitted, p.Connect())
	return p
}

// Courier is a cashier.Courier made of a function.
type Courier func(context.Context, cashier.Transfer) error

// Hurry implements cashier.Courier.
func (c Courier) Hurry(ctx context.Context, t cashier.Transfer) error { return c(ctx, t) }

// ConnectBy connects as a new client.
func (p *Player) ConnectBy(courier Courier) (cashier.Verdict, error) {
	ctx, cancel := context.WithTimeout(p.floor.t.Context(), time.Minute)
	defer cancel()
	p.Client = ids.Client(testbed.Name())
	owner, err := p.floor.Dealer.Catalog.Merchant(ctx, p.floor.Merchant)
	if err != nil {
		return cashier.Retry, err
	}
	return p.floor.Cashier.Connect(ctx, cashier.Arrival{
		Player: p.ID, Merchant: p.floor.Merchant, Game: p.Game, Client: p.Client, Press: p.Press, Break: owner.Market.Break(),
	}, courier)
}

// Connect connects as a new client, making one attempt at a deposit.
func (p *Player) Connect() cashier.Verdict {
	p.floor.t.Helper()
	verdict, err := p.ConnectBy(func(ctx context.Context, t cashier.Transfer) error {
		_, err := p.floor.Cashier.Attempt(ctx, t)
		return err
	})
	require.NoError(p.floor.t, err)
	return verdict
}

// Arrive opens a pending session, and returns its deposit, which nobody has attempted.
func (p *Player) Arrive() (deposit cashier.Transfer) {
	p.floor.t.Helper()
	dropped := errors.New("dropped")
	verdict, err := p.ConnectBy(func(_ context.Context, t cashier.Transfer) error {
		deposit = t
		return dropped
	})
	require.ErrorIs(p.floor.t, err, dropped)
	require.Equal(p.floor.t, cashier.Retry, verdict)
	return deposit
}

// Attempt tries a transfer once, without waiting for its time.
func (f *Floor) Attempt(t cashier.Transfer) cashier.Transfer {
	f.t.Helper()
	t, err := f.Cashier.Force(f.t.Context(), t)
	require.NoError(f.t, err)
	return t
}

// Drain drains a session, and returns its cash-out.
func (f *Floor) Drain(ref cashier.SessionRef) *cashier.Transfer {
	f.t.Helper()
	d, err := f.Cashier.Drain(f.t.Context(), ref)
	require.NoError(f.t, err)
	return d.Transfer
}

// Close puts the player's session where the end of the grace period would.
func (p *Player) Close() cashier.SessionRef {
	p.floor.t.Helper()
	testbed.Exec(p.floor.t, p.floor.DB, `UPDATE session SET status = 'cashing_out', reason = 'left' WHERE open_uid = ?`, p.ID)
	return p.Session()
}

// CashOut sends the player's money, and their rebate, to the merchant.
func (p *Player) CashOut() {
	p.floor.t.Helper()
	drained, err := p.floor.Cashier.Drain(p.floor.t.Context(), p.Close())
	require.NoError(p.floor.t, err)
	for _, t := range drained.Transfers() {
		require.Equal(p.floor.t, cashier.TransferDone, p.floor.Attempt(t).Status)
	}
}

// Request returns a command as this device sends it.
func (p *Player) Request(command protocol.Command) play.Request {
	return play.Request{Player: p.ID, Merchant: p.floor.Merchant, Game: p.Game, Client: p.Client, Command: command, AutoSettle: p.AutoSettle}
}

// Send has a command served.
func (p *Player) Send(command protocol.Command) (protocol.Payload, error) {
	return p.floor.Dealer.Serve(p.floor.t.Context(), p.Request(command))
}

// Reply has a command served, which must get a reply of the given type.
func Reply[T protocol.Payload](p *Player, command protocol.Command) T {
	p.floor.t.Helper()
	payload, err := p.Send(command)
	require.NoError(p.floor.t, err)
	reply, ok := payload.(T)
	require.True(p.floor.t, ok, "got %#v, not a %T", payload, reply)
	return reply
}

// Spin starts a round.
func (p *Player) Spin(bet money.Amount) protocol.Step {
	p.floor.t.Helper()
	return Reply[protocol.Step](p, protocol.Spin{ReqID: testbed.Name(), Bet: bet})
}

// Next acknowledges a step that is not the last.
func (p *Player) Next(step protocol.Step) protocol.Step {
	p.floor.t.Helper()
	return Reply[protocol.Step](p, protocol.Ack{Round: step.Round, Step: step.Step})
}

// Finish acknowledges a step and all after it.
func (p *Player) Finish(step protocol.Step) protocol.Settled {
	p.floor.t.Helper()
	for step.HasNext {
		step = p.Next(step)
	}
	return Reply[protocol.Settled](p, protocol.Ack{Round: step.Round, Step: step.Step})
}

// Neglect ages a round past the timeout.
func (p *Player) Neglect(round ids.Round) play.RoundRef {
	p.floor.t.Helper()
	testbed.Exec(p.floor.t, p.floor.DB, `UPDATE round SET updated_at = updated_at - INTERVAL 61 MINUTE WHERE id = ?`, round)
	return play.RoundRef{ID: round, Player: p.ID}
}

// Balance returns what the player's wallet holds.
func (p *Player) Balance() money.Amount {
	p.floor.t.Helper()
	return testbed.Get[money.Amount](p.floor.t, p.floor.DB, `SELECT balance FROM wallet WHERE uid = ?`, p.ID)
}

// AtMerchant returns what the merchant holds for the player.
func (p *Player) AtMerchant() money.Amount { return p.floor.Wallet.add(p.merchantUID, 0) }

// Session returns the player's latest session.
func (p *Player) Session() cashier.SessionRef {
	p.floor.t.Helper()
	ref, err := db.One(p.floor.t.Context(), p.floor.DB, func(s *cashier.SessionRef) []any { return []any{&s.ID, &s.UUID, &s.Player} },
		`SELECT id, uuid, uid FROM session WHERE uid = ? ORDER BY id DESC LIMIT 1`, p.ID)
	require.NoError(p.floor.t, err)
	return ref
}

// Sessions returns each of the player's sessions as "status" or "status reason", oldest first.
func (p *Player) Sessions() []string {
	p.floor.t.Helper()
	return testbed.Column[string](p.floor.t, p.floor.DB,
		`SELECT TRIM(CONCAT(status, ' ', reason)) FROM session WHERE uid = ? ORDER BY id`, p.ID)
}

// TopUp adds to what the merchant holds for the player.
func (p *Player) TopUp(amount money.Amount) { p.floor.Wallet.add(p.merchantUID, amount) }
