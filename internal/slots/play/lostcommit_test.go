package play_test

import (
	"bytes"
	"context"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/schema"
)

// deafConn, once armed, lets a COMMIT through and loses its reply.
type deafConn struct {
	net.Conn
	armed *atomic.Bool
}

func (c deafConn) Write(packet []byte) (int, error) {
	n, err := c.Conn.Write(packet)
	if bytes.HasSuffix(packet, []byte("COMMIT")) && c.armed.Swap(false) {
		_, _ = c.Read(make([]byte, 64))
		_ = c.Close()
	}
	return n, err
}

func TestGroupWhoseCommitIsNotConfirmedIsNotRunAgain(t *testing.T) {
	t.Parallel()
	var armed atomic.Bool
	mysql.RegisterDialContext("deaf", func(ctx context.Context, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		return deafConn{conn, &armed}, err
	})
	database := testbed.Open(t, strings.Replace(testbed.EmptyDSN(t), "@tcp(", "@deaf(", 1))
	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	require.NoError(t, testbed.Catalog(database).SetFirstCurrency(t.Context(), testbed.Currency))
	f := fixture.New(t, database)
	players, _ := admitAll(f, f.Game(testbed.Saga), 2)
	var acks []play.Request
	for _, p := range players {
		acks = append(acks, p.Request(ackOf(p.Spin(100))))
	}

	armed.Store(true)
	_, errs := await(f.Dealer.Enqueue(t.Context(), acks...))
	for i, p := range players {
		// A second try would answer "stale_step", which promises that nothing changed.
		assert.ErrorIs(t, errs[i], db.ErrUncertain)
		assert.EqualValues(t, 1000, p.Balance())
	}
}
