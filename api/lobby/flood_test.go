package lobby_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/api/lobby"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/web"
)

// door is a lobby's public routes, on a MySQL that the tests use in turn.
type door struct {
	t       *testing.T
	db      *db.DB
	catalog *catalog.Catalog
	game    ids.Game
	routes  *gin.Engine
}

func newDoor(t *testing.T, perSecond int) *door {
	d := &door{t: t, db: testbed.SharedDB(t), game: ids.Game(testbed.Name()), routes: api.NewRouter(zap.NewNop())}
	d.catalog = testbed.Catalog(d.db)
	_, err := d.catalog.AddGame(t.Context(), testbed.Author, testbed.Blank.Files(t, d.game), catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)
	l := lobby.Lobby{
		Catalog: d.catalog, Tokens: token.Issuer{Secret: testbed.Name(), Lifetime: time.Hour}, Site: web.Embedded(), Log: zap.NewNop(),
		KitThrottle: throttle.New[ids.Merchant](perSecond), LaunchThrottle: throttle.New[ids.Merchant](perSecond),
	}
	l.Mount(d.routes, gin.New())
	return d
}

func (d *door) merchant() catalog.Merchant {
	m, err := d.catalog.AddMerchant(d.t.Context(), testbed.Author, catalog.NewMerchant{Name: testbed.Name(), WalletURL: "http://127.0.0.1:0"})
	require.NoError(d.t, err)
	return m
}

func (d *door) call(m catalog.Merchant, action string) (status int) {
	body := fmt.Sprintf(`{"action": %q, "req_id": "r", "merchant_uid": "ann", "gameId": %q, "lang": "en"}`, action, d.game)
	request, reply := httptest.NewRequestWithContext(d.t.Context(), http.MethodPost, "/"+action, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("X-Merchant-Id", fmt.Sprint(m.ID))
	assert.NoError(d.t, m.RequestSecret.Sign(request.Header, []byte(body), time.Now()))
	d.routes.ServeHTTP(reply, request)
	return reply.Code
}

const floodSize = 2000

// flood returns how often each status came back, how many reads MySQL served, and how many seconds it has begun.
func (d *door) flood(call func(i int) int) (statuses map[int]int, reads, seconds int) {
	selects := func() int {
		return testbed.Get[int](d.t, d.db,
			`SELECT count_star FROM performance_schema.events_statements_summary_global_by_event_name WHERE event_name = 'statement/sql/select'`)
	}
	statuses, before, start := map[int]int{}, selects(), time.Now()
	for i := range floodSize {
		statuses[call(i)]++
	}
	return statuses, selects() - before, int(time.Since(start).Seconds()) + 1
}

func TestAFloodIsRefusedWithoutMySQLAndSparesOtherMerchants(t *testing.T) {
	const perSecond, readsPerCall = 5, 10
	d := newDoor(t, perSecond)
	for _, action := range []string{"launch", "unfreeze"} {
		loud, other := d.merchant(), d.merchant()
		require.Equal(t, http.StatusOK, d.call(loud, "launch"))

		statuses, reads, seconds := d.flood(func(int) int { return d.call(loud, action) })

		served := statuses[http.StatusOK]
		assert.Equal(t, floodSize-served, statuses[http.StatusTooManyRequests])
		assert.LessOrEqual(t, served, perSecond*(seconds+1))
		assert.LessOrEqual(t, reads, served*readsPerCall)
		assert.Equal(t, http.StatusOK, d.call(other, "launch"))
	}
}

func TestForgedCallsUseUpNobodysLimitAndCostMySQLLittle(t *testing.T) {
	d := newDoor(t, 1)
	victim, bystander := d.merchant(), d.merchant()
	forged := func(id ids.Merchant) int {
		return d.call(catalog.Merchant{ID: id, RequestSecret: merchant.NewSecret()}, "launch")
	}
	for _, call := range []func(int) int{
		func(int) int { return forged(victim.ID) },
		func(i int) int { return forged(ids.Merchant(1000 + i)) },
	} {
		statuses, reads, seconds := d.flood(call)
		assert.Equal(t, map[int]int{http.StatusUnauthorized: floodSize}, statuses)
		assert.LessOrEqual(t, reads, 55*(seconds+1))
	}
	assert.Equal(t, http.StatusOK, d.call(bystander, "launch"))
	assert.Equal(t, http.StatusOK, d.call(victim, "launch"))
}

func TestARotationAndADisablingTakeEffectAtOnce(t *testing.T) {
	d := newDoor(t, 100)
	m := d.merchant()
	rotate := func() catalog.Merchant {
		rotated, err := d.catalog.RotateSecrets(t.Context(), testbed.Author, m.ID, 0)
		require.NoError(t, err)
		return rotated
	}
	require.Equal(t, http.StatusOK, d.call(m, "launch"))
	rotate()
	assert.Equal(t, http.StatusUnauthorized, d.call(m, "launch"))
	m = rotate()
	assert.Equal(t, http.StatusOK, d.call(m, "launch"))
	require.NoError(t, d.catalog.EditMerchant(t.Context(), testbed.Author, m.ID, func(t *catalog.Terms) error { t.Enabled = false; return nil }))
	assert.Equal(t, http.StatusForbidden, d.call(m, "launch"))
}

func TestOneMerchantsStuckLaunchesLeaveThePoolToOthers(t *testing.T) {
	const launches, atOnce = 40, 4 // More than the pool has connections.
	d := newDoor(t, 1000)
	stuck, other := d.merchant(), d.merchant()
	require.Equal(t, http.StatusOK, d.call(stuck, "launch"))
	statuses := make(chan int, launches)

	require.NoError(t, d.db.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		_, err := tx.Change(ctx, `UPDATE player SET nickname = 'held' WHERE merchant_id = ?`, stuck.ID)
		for range launches {
			go func() { statuses <- d.call(stuck, "launch") }()
		}
		for range launches - atOnce {
			assert.Equal(t, http.StatusTooManyRequests, <-statuses)
		}
		assert.Equal(t, http.StatusOK, d.call(other, "launch"))
		return err
	}))

	for range atOnce {
		assert.Equal(t, http.StatusOK, <-statuses)
	}
}
