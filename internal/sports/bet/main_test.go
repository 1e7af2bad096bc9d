package bet_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const home, draw, away = testbed.Home, testbed.Draw, testbed.Away

// book is a fixture with a match on offer.
type book struct {
	*fixture.Fixture
	match *fixture.Match
	t     *testing.T
}

func newBook(t *testing.T) *book { return bookOn(t, testbed.SharedDB(t)) }

// ownBook is for a test that changes the settings, or that PayWaiting of another must not disturb.
func ownBook(t *testing.T) *book { return bookOn(t, testbed.DB(t)) }

func bookOn(t *testing.T, database *db.DB) *book {
	f := fixture.New(t, database)
	return &book{f, f.OpenMatch(), t}
}

func (b *book) admit(balance money.Amount) *fixture.Player { return b.Admit(bet.Game, balance) }

func (b *book) configure(change func(*offer.Settings)) {
	require.NoError(b.t, b.Offer().Configure(b.t.Context(), testbed.Author, func(s *offer.Settings) error { change(s); return nil }))
}

// state is a bet's three states.
func (b *book) state(id bet.ID) string {
	d := b.Dossier(id)
	return fmt.Sprint(d.Placement, " ", d.Funds, " ", d.Settlement)
}

// operations are a bet's, as "kind:amount …".
func (b *book) operations(id bet.ID) string {
	var all []string
	for _, o := range b.Dossier(id).Operations {
		all = append(all, fmt.Sprint(o.Kind, ":", o.Amount))
	}
	return strings.Join(all, " ")
}

func (b *book) account(p *fixture.Player) bet.Account {
	a, err := b.Bets().Account(b.t.Context(), p.ID)
	require.NoError(b.t, err)
	return a
}

func (b *book) assertRefused(p *fixture.Player, slip bet.Slip, why bet.Reason) *bet.Refusal {
	b.t.Helper()
	before := p.Balance()
	answer := p.Place(slip)
	require.Nil(b.t, answer.Bet)
	assert.Equal(b.t, why, answer.Refusal.Reason)
	assert.Equal(b.t, before, p.Balance())
	return answer.Refusal
}

// sendHome finishes a cash-out that has begun, such as that of a payment.
func (b *book) sendHome(p *fixture.Player) {
	b.t.Helper()
	if t := b.Drain(p.Session()); t != nil {
		require.Equal(b.t, cashier.TransferDone, b.Attempt(*t).Status)
	}
}

func (b *book) payWaiting() { require.NoError(b.t, b.Bets().PayWaiting(b.t.Context())) }

func (b *book) clear(id bet.ID, kind bet.Kind, amount money.Amount) {
	b.t.Helper()
	ref, err := b.Bets().Ref(b.t.Context(), id)
	require.NoError(b.t, err)
	require.NoError(b.t, b.DB.Tx(b.t.Context(), func(ctx context.Context, tx *db.Tx) error {
		return (&bet.Clearing{Ref: ref, Kind: kind, Amount: amount}).Execute(ctx, tx, testbed.Author)
	}))
}
