package e2e

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
)

// private is in everything that these tests' merchants write, and must be in no span.
const private = "private"

// tracedCasino traces its own calls, and notes the headers of slotd's.
type tracedCasino struct {
	*casino
	mu      sync.Mutex
	headers map[string][]http.Header // By player and action.
}

func (w *world) tracedCasino(t *testing.T) *tracedCasino {
	c := &tracedCasino{casino: w.casino(t), headers: map[string][]http.Header{}}
	c.behave(cluster.Honest)
	return c
}

func (c *tracedCasino) behave(f cluster.Fault) {
	c.SetFault(func(call cluster.Call) {
		assert.Empty(c.t, call.Sent.Header.Get("Baggage")+call.Sent.Header.Get("Tracestate"))
		c.mu.Lock()
		key := call.MerchantUID + string(call.Action)
		c.headers[key] = append(c.headers[key], call.Sent.Header.Clone())
		c.mu.Unlock()
		f(call)
	})
}

// traceparent waits for a player's first call of a kind.
func (c *tracedCasino) traceparent(p *player, action merchant.Action) (header string) {
	c.t.Helper()
	eventually(c.t, fmt.Sprintf("the merchant gets a %s", action), func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		calls := c.headers[p.name+string(action)]
		if len(calls) > 0 {
			header = calls[0].Get("Traceparent")
		}
		return len(calls) > 0
	})
	return header
}

func (c *tracedCasino) forgetCalls() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.headers)
}

func (c *tracedCasino) newPlayer() *player { return c.player(uniqueName(private), 1000) }

// send makes a call about a player in a new trace of the merchant's.
func (c *tracedCasino) send(secret merchant.Secret, action string, p *player, fields object) (_ apitest.Reply, traceID string) {
	c.t.Helper()
	id := make([]byte, 16)
	_, _ = rand.Read(id)
	traceID = hex.EncodeToString(id)
	body := apitest.JSON(c.t, object{"action": action, "merchant_uid": p.name}, fields)
	header := c.signWith(secret, time.Now(), body)
	header.Set("Traceparent", "00-"+traceID+"-"+merchantSpan+"-01")
	header.Set("Tracestate", "casino="+private)
	header.Set("Baggage", "customer="+private)
	return c.patiently(action, header, body), traceID
}

func (c *tracedCasino) launch(p *player) (jwt, traceID string) {
	c.t.Helper()
	reply, traceID := c.send(c.RequestSecret, "launch", p, object{
		"req_id": private, "gameId": "fortune_ox", "nickname": private, "return_url": "https://casino.example/?session=" + private,
	})
	return apitest.BodyAs[map[string]string](reply)["token"], traceID
}

func (c *tracedCasino) join(p *player) (d *device, jwt string) {
	c.t.Helper()
	jwt, _ = c.launch(p)
	return c.enter(jwt), jwt
}

// assertTraced has a new player act, and holds the ancestors of their wallet call against the wanted ones.
// On a busy machine the sweeper may get to the work first, in a trace of its own, and then another player acts.
func (c *tracedCasino) assertTraced(spans *collector, action merchant.Action, want string, act func(*player)) (p *player, l lineage) {
	c.t.Helper()
	for range 4 {
		p = c.newPlayer()
		act(p)
		header := c.traceparent(p, action)
		require.Regexp(c.t, `^00-[0-9a-f]{32}-[0-9a-f]{16}-01$`, header)
		if l = spans.lineage(c.t, refIn(header)); l.String() == want {
			break
		}
	}
	require.Equal(c.t, want, l.String())
	return p, l
}

const (
	attemptStep = "StartActivity:AttemptTransfer > RunActivity:AttemptTransfer"
	toDebit     = "StartWorkflow:Credit > RunWorkflow:Credit > " + attemptStep + " > attempt deposit > POST /debit"
	inCashout   = "StartWorkflow:Cashout > RunWorkflow:Cashout > "
	toCredit    = inCashout + attemptStep + " > attempt cashout > POST /credit"
)

func TestTracesLeadToEachWalletCallAndHoldNothingPrivate(t *testing.T) {
	spans := &collector{}
	w := newWorld(t, cluster.Options{NodeBinary: raceBinary, Nodes: [][]string{{"lobby", "game"}, {"worker"}}, Settings: map[string]string{
		"OTEL_EXPORTER_OTLP_ENDPOINT": spans.overHTTP(t), "OTEL_EXPORTER_OTLP_HEADERS": "x-api-key=" + collectorKey,
		"OTEL_SERVICE_NAME": "slots", "OTEL_RESOURCE_ATTRIBUTES": "deployment.environment.name=staging", "OTEL_BSP_SCHEDULE_DELAY": "100",
		"SLOTD_CASHOUT_GRACE": "500ms",
	}})
	for name, check := range map[string]func(*tracedCasino, *collector){
		"from launch to debit":     traceRunsFromLaunchToDebit,
		"of a crowd":               eachOfACrowdKeepsTheirTrace,
		"of an old token":          oldTokenBeginsANewTrace,
		"of cash-outs":             cashoutsAreTraced,
		"of a retry":               retryIsTraced,
		"of a top-up":              topUpIsTraced,
		"of an award":              awardIsTraced,
		"of a seamless wallet":     seamlessCallsAreTraced,
		"of calls that it refuses": refusedCallsAreTracedOnlyIfSigned,
	} {
		t.Run(name, func(t *testing.T) { check(w.tracedCasino(t), spans) })
	}

	for _, node := range w.Nodes {
		require.NoError(t, node.Stop())
	}
	_, raw := spans.received()
	require.NoError(t, w.checkForSecrets("a span", raw))
	for _, text := range []string{private, collectorKey, "/wallet", "casino_number"} {
		assert.False(t, strings.Contains(string(raw), text), "a span holds %q", text)
	}
}

func traceRunsFromLaunchToDebit(c *tracedCasino, spans *collector) {
	var traceID string
	p, l := c.assertTraced(spans, merchant.Debit, "merchant > POST /launch > connect > "+toDebit, func(p *player) {
		var jwt string
		jwt, traceID = c.launch(p)
		d := c.enter(jwt)
		d.finish(d.spin("a", 20).Step)
	})
	launch, attempt, debit := l.spans[0], l.spans[len(l.spans)-2], l.spans[len(l.spans)-1]
	assert.Equal(c.t, traceID, hex.EncodeToString(debit.TraceId))
	assert.NotEqual(c.t, launch.attributes["process.pid"], debit.attributes["process.pid"])
	who := map[string]string{"slotd.merchant.id": fmt.Sprint(c.ID), "slotd.player.uid": fmt.Sprint(p.uid()), "slotd.game.id": "fortune_ox"}
	assert.Subset(c.t, launch.attributes, who)
	assert.Subset(c.t, attempt.attributes, who)
	assert.Subset(c.t, debit.attributes, map[string]string{
		"service.name": "slots", "deployment.environment.name": "staging", "server.address": "127.0.0.1",
		"slotd.req_id": string(c.Calls(p.name)[0].ReqID), "slotd.outcome": "done", "http.response.status_code": "200",
	})
	all, _ := spans.received()
	for _, s := range all {
		assert.False(c.t, s.attributes["slotd.player.uid"] == fmt.Sprint(p.uid()) && strings.HasPrefix(s.Name, "round_"), "a spin that calls no wallet has a span")
	}
}

// enterAtOnce makes the first connects together. Whoever is told to try again does so alone.
func (c *casino) enterAtOnce(tokens []string) []*device {
	c.t.Helper()
	devices := make([]*device, len(tokens))
	testbed.Race(len(tokens), func(i int) { devices[i], _ = c.dial(tokens[i]) })
	for i, d := range devices {
		if d == nil {
			devices[i] = c.enter(tokens[i])
		}
	}
	return devices
}

func eachOfACrowdKeepsTheirTrace(c *tracedCasino, spans *collector) {
	eventually(c.t, "two deposits share a workflow", func() bool {
		players, tokens, owners := make([]*player, 8), make([]string, 8), map[string]*player{}
		for i := range players {
			var traceID string
			players[i] = c.newPlayer()
			tokens[i], traceID = c.launch(players[i])
			owners[traceID] = players[i]
		}
		c.enterAtOnce(tokens)
		members := map[string]int{}
		for _, p := range players {
			debit := refIn(c.traceparent(p, merchant.Debit))
			if owners[debit.trace()] == nil {
				continue // The sweeper was first.
			}
			require.Equal(c.t, p.name, owners[debit.trace()].name, "a debit is in another player's trace")
			if l := spans.lineage(c.t, debit); !strings.HasSuffix(l.String(), toDebit) {
				require.Equal(c.t, "merchant > POST /launch > connect > attempt deposit > POST /debit", l.String())
				require.Len(c.t, l.spans[2].Links, 1)
				step := refOf(l.spans[2].Links[0].TraceId, l.spans[2].Links[0].SpanId)
				require.Equal(c.t, "StartWorkflow:Transfers > RunWorkflow:Transfers > "+attemptStep, spans.lineage(c.t, step).String())
				if members[step.trace()]++; members[step.trace()] > 1 {
					return true
				}
			}
		}
		return false
	})
}

func oldTokenBeginsANewTrace(c *tracedCasino, spans *collector) {
	var launch spanRef
	_, l := c.assertTraced(spans, merchant.Debit, "connect > "+toDebit, func(p *player) {
		jwt, _ := c.launch(p)
		issuer := token.Issuer{Secret: c.world.Settings["SLOTD_TOKEN_SECRET"], Lifetime: time.Hour}
		claims, err := issuer.Check(jwt)
		require.NoError(c.t, err)
		aged, _, err := issuer.Issue(claims, time.Now().Add(-5*time.Minute))
		require.NoError(c.t, err)
		launch = refIn(string(claims.Trace))
		c.enter(aged)
	})
	require.Len(c.t, l.spans[0].Links, 1)
	assert.Equal(c.t, launch, refOf(l.spans[0].Links[0].TraceId, l.spans[0].Links[0].SpanId))
	assert.Equal(c.t, "POST /launch", spans.await(c.t, launch).Name)
}

func cashoutsAreTraced(c *tracedCasino, spans *collector) {
	c.assertTraced(spans, merchant.Credit, "POST /leave > "+toCredit, func(p *player) {
		d, jwt := c.join(p)
		c.post(jwt, "/leave", object{"client": d.Client}).OK()
	})
	c.assertTraced(spans, merchant.Credit, toCredit, func(p *player) {
		d, _ := c.join(p)
		d.Close()
	})
}

func retryIsTraced(c *tracedCasino, spans *collector) {
	want := "merchant > POST /kick > " + inCashout + "StartChildWorkflow:TransferRetry > RunWorkflow:TransferRetry > " + attemptStep + " > attempt cashout > POST /query"
	p, _ := c.assertTraced(spans, merchant.Query, want, func(p *player) {
		c.join(p)
		c.behave(cluster.Once(merchant.Credit, func(call cluster.Call) {
			call.Answer(fmt.Appendf(nil, `{"req_id":%q,"status":%q}`, call.ReqID, p.name))
		}))
		reply, _ := c.send(c.RequestSecret, "kick", p, nil)
		reply.OK()
	})
	failed := spans.await(c.t, refIn(c.traceparent(p, merchant.Credit)))
	assert.Equal(c.t, "unknown", failed.attributes["slotd.outcome"])
	assert.Equal(c.t, tracepb.Status_STATUS_CODE_ERROR, failed.Status.GetCode())
}

func topUpIsTraced(c *tracedCasino, spans *collector) {
	c.assertTraced(spans, merchant.Debit, "merchant > POST /top_up > "+toDebit, func(p *player) {
		c.join(p)
		c.forgetCalls()
		reply, _ := c.send(c.RequestSecret, "top_up", p, nil)
		reply.OK()
	})
}

func awardIsTraced(c *tracedCasino, spans *collector) {
	campaign := c.addCampaign(always(luckydraw.Goods))
	const want = "POST /draw > StartWorkflow:DeliverAward > RunWorkflow:DeliverAward > StartActivity:AttemptDelivery > RunActivity:AttemptDelivery > POST /award"
	c.assertTraced(spans, luckydraw.Action, want, func(p *player) {
		jwt, _ := c.launch(p)
		c.draw(jwt, campaign, private)
	})
}

func seamlessCallsAreTraced(c *tracedCasino, spans *collector) {
	c.setWalletKind(merchant.SeamlessWallet)
	game := c.game(testbed.Saga)
	c.assertTraced(spans, merchant.Balance, "merchant > POST /launch > connect > POST /balance", func(p *player) { c.join(p) })
	p, _ := c.assertTraced(spans, merchant.Win, "round_ack > POST /win", func(p *player) {
		d := p.join(game)
		d.finish(d.spin(private, 20).Step)
	})
	assert.Equal(c.t, "round_spin > POST /bet", spans.lineage(c.t, refIn(c.traceparent(p, merchant.Bet))).String())
	c.assertTraced(spans, merchant.Bet, "POST /sports/bets > POST /bet", func(p *player) { p.withBet() })
}

func refusedCallsAreTracedOnlyIfSigned(c *tracedCasino, spans *collector) {
	p, fields := c.newPlayer(), object{"req_id": private, "gameId": private}
	reply, unsigned := c.send(merchant.NewSecret(), "launch", p, fields)
	require.Equal(c.t, http.StatusUnauthorized, reply.Status)
	reply, signed := c.send(c.RequestSecret, "launch", p, fields)
	reply.Refused(http.StatusNotFound, private)

	outcomes := map[string]string{}
	eventually(c.t, "the signed call has a span", func() bool {
		all, _ := spans.received()
		for _, s := range all {
			outcomes[hex.EncodeToString(s.TraceId)] = s.attributes["slotd.outcome"]
		}
		return outcomes[signed] != ""
	})
	assert.Equal(c.t, "unknown_game", outcomes[signed])
	assert.NotContains(c.t, outcomes, unsigned)
}

// restartWith gives a node these OTEL_* variables, and no others.
func (w *world) restartWith(t *testing.T, node *cluster.Node, variables map[string]string) {
	t.Helper()
	require.NoError(t, node.Stop())
	maps.Copy(w.Settings, variables)
	require.NoError(t, node.Start(t.Context()))
	maps.DeleteFunc(w.Settings, func(name, _ string) bool { return strings.HasPrefix(name, "OTEL_") })
}

func TestMoneyMovesAsTracingIsTurnedOnAndOffAndItsCollectorHangs(t *testing.T) {
	w := newWorld(t, cluster.Options{Nodes: [][]string{{"lobby", "game"}, {"worker"}}})
	c, spans, lobby, worker := w.tracedCasino(t), &collector{}, w.Nodes[0], w.Nodes[1]
	// Only a shutdown sends spans within the hour.
	on := map[string]string{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": spans.overGRPC(t), "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc", "OTEL_BSP_SCHEDULE_DELAY": "3600000"}
	getStuck := func() stuck {
		p := c.newPlayer()
		c.join(p)
		c.behave(cluster.Down)
		p.merchantAction("kick").OK()
		return p.awaitStuck("cashout")
	}
	free := func(s stuck) (traceparent string) {
		c.forgetCalls()
		c.behave(cluster.Honest)
		s.signal("retry")
		s.player.awaitCashedOut(1000)
		w.awaitWorkflowEnd(t, s.id)
		return c.traceparent(s.player, merchant.Credit)
	}
	visit := func() (traceparent string) {
		p := c.newPlayer()
		d, jwt := c.join(p)
		c.post(jwt, "/leave", object{"client": d.Client}).OK()
		p.awaitCashedOut(1000)
		return c.traceparent(p, merchant.Debit)
	}

	assert.Empty(t, visit(), "it is off by default")
	begunOff := getStuck()
	w.restartWith(t, worker, on)
	credit := free(begunOff)
	assert.NotEmpty(t, visit(), "a worker traces without the lobby")

	w.restartWith(t, lobby, on)
	begunOn := getStuck()
	_, history := begunOn.history()
	assert.Contains(t, history, "traceparent")
	assert.NotContains(t, history, "casino="+private)
	early, _ := spans.received()
	require.Empty(t, early)
	w.restartWith(t, worker, nil)
	assert.Equal(t, "slotd", spans.await(t, refIn(credit)).attributes["service.name"], "the worker sent its spans as it stopped")
	assert.Empty(t, free(begunOn))
	assert.Empty(t, visit())

	var exports atomic.Int64
	hung := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		exports.Add(1)
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer hung.Close()
	defer hung.CloseClientConnections()
	// The queue is full at once, and an export outlasts the test.
	hanging := map[string]string{
		"OTEL_EXPORTER_OTLP_ENDPOINT": hung.URL, "OTEL_BSP_MAX_QUEUE_SIZE": "1", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE": "1",
		"OTEL_BSP_EXPORT_TIMEOUT": "3600000", "OTEL_EXPORTER_OTLP_TIMEOUT": "3600000",
	}
	w.restartWith(t, lobby, hanging)
	w.restartWith(t, worker, hanging)
	assert.NotEmpty(t, visit())
	eventually(t, "an export of each node hangs", func() bool { return exports.Load() == 2 })

	// Stopping fails for a node that waits for its collector.
	on["OTEL_TRACES_SAMPLER"] = "always_off"
	w.restartWith(t, lobby, nil)
	w.restartWith(t, worker, on)
	assert.Regexp(t, `-00$`, visit(), "the merchant is told that the trace is not sampled")
	require.NoError(t, worker.Stop())
}
