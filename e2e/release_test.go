package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
)

const releaseDir = "testdata/release/"

// releaseBalances is what the merchant holds in the end. Everyone began with 10,000, and a round of saga or cup nets 1,000.
var releaseBalances = map[string]money.Amount{
	"veteran":          117_424 + 1, // A rebate was never sent. The gift that waits is rejected.
	"debit_new":        10_000,
	"debit_unbooked":   10_000,
	"debit_booked":     10_000 + 300, // A gift waited.
	"credit_new":       9_000 + 10,   // These four lost 1,000, and have a rebate.
	"credit_unbooked":  9_000 + 10,
	"credit_booked":    9_000 + 10,
	"credit_rejected":  9_000 + 10,
	"kicked":           9_000,
	"resolved":         9_000,
	"resolution_waits": 9_000,
	"resolution_late":  9_000,
	"contradicted":     0, // Staff booked a credit that the merchant never had. That is for people to settle.
	"gift_waits":       10_000 + 1_200,
	"prize_waits":      10_000 + 203,
	"round_left":       12_000, // The round that timed out, and a new one.
	"playing":          11_000,
	"leader":           12_000 + 10 + 20 + 501 + 502 + 53 + 2_003, // Two tiers of the boards, and four tournaments.
	"chaser":           12_000 + 10 + 51 + 52,
	"frozen":           10_000 + 503, // The place was held before the freeze.
	"staff_frozen":     10_000 + 7,
	"drawer":           10_000 + 3*7,
}

// release is the dump's merchant, in a world that has migrated the dump.
type release struct {
	*casino
	keys  releaseKeys
	books *db.DB
}

type releaseKeys struct {
	MadeAt         time.Time       `json:"madeAt"`
	SecretsKey     string          `json:"secretsKey"`
	TokenSecret    string          `json:"tokenSecret"`
	Token          string          `json:"token"`
	Password       string          `json:"password"`
	RequestSecret  merchant.Secret `json:"requestSecret"`
	WalletSecret   merchant.Secret `json:"walletSecret"`
	RetiringSecret merchant.Secret `json:"retiringSecret"`
}

// The dump's time lies in the past, so each of these two moments is the same on whatever day the test runs.
func TestTheReleasesDatabaseMigratesAndAllItsWorkFinishes(t *testing.T) {
	r := &release{casino: &casino{Merchant: &cluster.Merchant{ID: 1}, t: t}}
	r.world = newWorld(t, cluster.Options{Nodes: [][]string{{"lobby", "game", "admin"}}, Prepare: r.restore})
	r.audit()

	r.aMinuteAfterTheDump()

	node := r.world.Nodes[0]
	require.NoError(t, node.Stop())
	onTodaysClock, _, _ := strings.Cut(r.world.Settings["SLOTD_MYSQL_DSN"], "?")
	node.Roles, r.world.Settings["SLOTD_MYSQL_DSN"] = append(node.Roles, "worker"), onTodaysClock
	require.NoError(t, node.Start(t.Context()))
	r.today()

	balances := map[string]money.Amount{}
	for _, name := range testbed.Column[string](t, r.books, `SELECT player FROM account`) {
		balances[name] = (&player{r.casino, name}).merchantBalance()
	}
	assert.Equal(t, releaseBalances, balances)
	assert.Equal(t, 4, testbed.Get[int](t, r.books, `SELECT COUNT(*) FROM goods`))
	r.checkFeeds()
	r.audit()

	r.dropSteps()
	r.audit()
}

// dropSteps turns that on, and holds the replay of every round against what it was.
func (r *release) dropSteps() {
	t := r.t
	replays := func() (all []string) {
		for _, round := range testbed.Column[ids.Round](t, r.world.DB, `SELECT id FROM round ORDER BY id`) {
			_, link, _ := strings.Cut(apitest.BodyAs[token.Link](r.merchantAPI("replay_link", object{"roundId": round})).URL, "#replay=")
			all = append(all, r.fetch(link, "/shared_replay").OK())
		}
		return all
	}
	before, node := replays(), r.world.Nodes[0]
	require.NoError(t, node.Stop())
	r.world.Settings["SLOTD_DROP_STEPS_AFTER"] = "1ms"
	require.NoError(t, node.Start(t.Context()))
	eventually(t, "all steps are dropped", func() bool { return testbed.Get[int](t, r.world.DB, `SELECT COUNT(*) FROM round_step`) == 0 })
	assert.Equal(t, before, replays())
}

// restore loads both databases before slotd migrates, and stops MySQL's clock for it.
func (r *release) restore(platform *cluster.Cluster) error {
	t := r.t
	require.NoError(t, json.Unmarshal([]byte(r.file("keys.json")), &r.keys))
	testbed.Exec(t, platform.DB, r.file("slotd.sql"))
	for _, table := range testbed.Column[string](t, platform.DB, `SHOW TABLES`) {
		require.NotZero(t, testbed.Get[int](t, platform.DB, `SELECT COUNT(*) FROM `+table), table)
	}

	booksDSN, err := platform.MySQL.CreateDatabase(t.Context(), "casino")
	require.NoError(t, err)
	r.books, err = db.Open(t.Context(), booksDSN)
	require.NoError(t, err)
	testbed.Exec(t, r.books, r.file("merchant.sql"))
	site, err := sandbox.Open(t.Context(), sandbox.Config{
		DSN: booksDSN, PlatformURL: platform.URL, Currency: testbed.Currency, MerchantID: fmt.Sprint(r.ID),
		RequestSecret: string(r.keys.RequestSecret), WalletSecret: string(r.keys.WalletSecret),
	})
	require.NoError(t, err)
	server := httptest.NewServer(site)
	t.Cleanup(func() {
		server.Close()
		_, _ = site.Close(), r.books.Close()
	})
	r.URL, r.RequestSecret = server.URL, r.keys.RequestSecret
	testbed.Exec(t, platform.DB, `UPDATE merchant SET wallet_url = ?`, server.URL+"/wallet")

	settings := platform.Settings
	settings["SLOTD_MYSQL_DSN"] = testbed.WithClock(t, settings["SLOTD_MYSQL_DSN"], r.keys.MadeAt.Add(time.Minute))
	settings["SLOTD_SECRETS_KEY"], settings["SLOTD_TOKEN_SECRET"] = r.keys.SecretsKey, r.keys.TokenSecret
	return nil
}

func (r *release) file(name string) string {
	text, err := os.ReadFile(releaseDir + name)
	require.NoError(r.t, err)
	return string(text)
}

// aMinuteAfterTheDump has no worker yet, and does what works only while the promotions run and the rounds are fresh.
func (r *release) aMinuteAfterTheDump() {
	t := r.t
	d := r.enter(r.keys.Token)
	open := d.recover()
	assert.EqualValues(t, 10_000-100+700, open.Balance)
	assert.EqualValues(t, 11_000, d.finish(*open.Open))
	d.Close()
	for _, list := range []string{"tournaments", "boards", "campaigns"} {
		assert.NotEmpty(t, apitest.BodyAs[object](r.fetch(r.keys.Token, "/"+list))[list])
	}
	r.merchantAPIWith(r.keys.RetiringSecret, "games", nil).OK()
	for _, name := range []string{"frozen", "staff_frozen"} {
		(&player{r.casino, name}).launchWith("blank", nil).Refused(http.StatusForbidden, "player frozen")
	}

	staff := r.logIn()
	for _, id := range []int{11, 13, 15, 17, 18} { // A resolution, a compensation, a tournament, boards and a campaign.
		assert.Equal(t, office.Done, apitest.BodyAs[office.Request](staff(http.MethodPost, fmt.Sprintf("/requests/%d/approve", id))).Status, id)
	}
	staff(http.MethodPost, "/requests/14/reject").OK()

	const running tournament.ID = 8
	leader, approved := &player{r.casino, "leader"}, testbed.Get[tournament.ID](t, r.world.DB, `SELECT MAX(id) FROM tournament`)
	assert.JSONEq(t, `{"repeat": true, "score": 1}`, leader.kill(running, "kill-5").OK())
	assert.JSONEq(t, `{"repeat": false, "score": 2}`, leader.kill(running, "kill-6").OK())
	leader.kill(approved, "kill-7").OK()
}

// today is after every deadline in the dump, and Temporal and Redis know nothing of it.
func (r *release) today() {
	t, staff := r.t, r.logIn()
	r.merchantAPIWith(r.keys.RetiringSecret, "games", nil).Refused(http.StatusUnauthorized, "does not match")
	const upload = "/requests/19"
	eventually(t, "the upload is simulated", func() bool { return apitest.BodyAs[office.Request](staff(http.MethodGet, upload)).Findings != nil })
	staff(http.MethodPost, upload+"/approve").OK()
	assert.Contains(t, listedGames(r.merchantAPI("games", nil)), ids.Game("unstudied"))
	// A resolution of a finished transfer, and a tournament whose time has passed. They may have closed by themselves.
	for _, pointless := range []string{"/requests/12", "/requests/16"} {
		staff(http.MethodPost, pointless+"/reject")
		assert.NotContains(t, []office.Status{office.Waiting, office.Done}, apitest.BodyAs[office.Request](staff(http.MethodGet, pointless)).Status)
	}
	r.awaitRest()

	back := &player{r.casino, "round_left"}
	d := back.join("saga")
	assert.EqualValues(t, 12_000, d.finish(d.spin("after", 100).Step))
	back.merchantAction("kick").OK()
	r.awaitRest()
}

// logIn returns calls to the back office by one of the dump's admins, who has asked for nothing.
func (r *release) logIn() func(method, path string) apitest.Reply {
	origin := "http://" + r.world.Nodes[0].Address("admin")
	header := http.Header{"Content-Type": {"application/json"}, "Origin": {origin}}
	reply := apitest.Send(r.t, http.MethodPost, origin+"/api/login", header, apitest.JSON(r.t, object{"name": "adam", "password": r.keys.Password}))
	cookie, _, _ := strings.Cut(reply.Header.Get("Set-Cookie"), ";")
	header.Set("X-CSRF-Token", fmt.Sprint(apitest.BodyAs[object](reply)["csrf"]))
	header.Set("Cookie", cookie)
	return func(method, path string) apitest.Reply {
		r.t.Helper()
		return apitest.Send(r.t, method, origin+"/api"+path, header, map[string]string{http.MethodPost: `{"reason": "a test"}`}[method])
	}
}

// awaitRest waits until no row needs work. One statement looks, so that work cannot slip from one table into another unseen.
func (r *release) awaitRest() {
	r.t.Helper()
	var looks []string
	for _, rows := range []string{
		`session WHERE open_uid IS NOT NULL`, `transfer WHERE next_try_at IS NOT NULL`, `transfer WHERE confirm_at IS NOT NULL`,
		`open_round`, `payment WHERE paid_at IS NULL`, `outbox`, `tournament WHERE due_at IS NOT NULL`, `board_day WHERE due_at IS NOT NULL`,
		`draw_order WHERE due_at IS NOT NULL`, `draw_award WHERE due_at IS NOT NULL`, `staff_request WHERE status = "waiting"`,
	} {
		looks = append(looks, fmt.Sprintf(`(SELECT '%s' FROM %[1]s LIMIT 1)`, rows))
	}
	require.EventuallyWithT(r.t, func(c *assert.CollectT) {
		unfinished, err := db.All(r.t.Context(), r.world.DB, db.Value[string], strings.Join(looks, ` UNION ALL `))
		assert.NoError(c, err)
		assert.Empty(c, unfinished)
	}, waitLimit, 200*time.Millisecond)
}

// checkFeeds reads them from their start, across the upgrade, and holds the transfers against the merchant's books.
func (r *release) checkFeeds() {
	t, count := r.t, func(table string) int { return testbed.Get[int](r.t, r.world.DB, `SELECT COUNT(*) FROM `+table) }
	awaitFeed[report.Round](r.casino, "round_feed", count("round"))
	var ours []string
	for _, transfer := range awaitFeed[report.Transfer](r.casino, "transfer_feed", count("transfer")).Items {
		if transfer.Status == "done" && (transfer.MerchantUID != "contradicted" || transfer.Kind == "deposit") {
			ours = append(ours, fmt.Sprint(transfer.ID, " ", transfer.Amount))
		}
	}
	assert.ElementsMatch(t, testbed.Column[string](t, r.books, `SELECT CONCAT(req_id, ' ', amount) FROM transfer WHERE status = 'done'`), ours)
}

func (r *release) audit() {
	r.t.Helper()
	findings, err := r.world.Run(r.t.Context(), "audit")
	require.NoError(r.t, err, string(findings))
}
