package e2e

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// These are the causes in the table of troubles. Each breaks something real, and ages a row where an alert would wait for minutes.

func (s scene) kill(node *cluster.Node) (restart func()) {
	require.NoError(s.t, node.Kill())
	return func() { require.NoError(s.t, node.Start(s.t.Context())) }
}

// failCommits cuts the connection of each transaction that has the given text in a statement.
func (s scene) failCommits(text string) (mend func()) {
	s.world.Tap.SetFault(func(statements string) *cluster.CommitOutcome {
		if strings.Contains(statements, text) {
			return &cluster.CommitOutcome{}
		}
		return nil
	})
	return func() { s.world.Tap.SetFault(nil) }
}

// age moves a column of time back by an hour, once there is a row that has it.
func (s scene) age(table, column, condition string, args ...any) {
	s.t.Helper()
	rows := fmt.Sprintf(" WHERE %s IS NOT NULL AND %s", column, condition)
	eventually(s.t, table+" has a row"+rows, func() bool { return testbed.Get[int](s.t, s.world.DB, `SELECT COUNT(*) FROM `+table+rows, args...) > 0 })
	s.exec(fmt.Sprintf(`UPDATE %s SET %s = %[2]s - INTERVAL 1 HOUR`, table, column)+rows, args...)
}

func (s scene) run(args ...string) {
	s.t.Helper()
	_, err := s.world.Run(s.t.Context(), args...)
	require.NoError(s.t, err)
}

// free has the merchant take a cash-out at last.
func (s stuck) free() {
	s.SetFault(nil)
	s.signal("retry")
	eventually(s.t, "the transfer is done", func() bool { return s.is(`status = 'done'`) })
}

func (s scene) kickedAndStuck(p *player, fault cluster.Fault) stuck {
	s.SetFault(fault)
	p.merchantAction("kick").OK()
	return p.awaitStuck("cashout")
}

func (s scene) playing() *player {
	p := s.player("ann", 1250)
	p.join("fortune_ox")
	return p
}

func cashoutArrivesLate(s scene) func() {
	late := s.stuckCashout(cluster.Down)
	s.age("session", "missing_since", "uid = ?", late.player.uid())
	late.free()
	return func() {}
}

func merchantIsDownForWeeks(s scene) func() { return s.kickedAndStuck(s.playing(), cluster.Down).free }

func merchantRejectsACredit(s scene) func() {
	return s.kickedAndStuck(s.playing(), cluster.RejectCredits).free
}

func resolutionWasMistaken(s scene) func() {
	unpaid := s.kickedAndStuck(s.playing(), cluster.Down)
	unpaid.signal("resolve", `{"by": "eve", "reason": "they said that it had arrived", "outcome": "done", "amount": 1250}`)
	s.SetFault(nil)
	s.age("transfer", "confirm_at", "id = ?", unpaid.transfer)
	return nil
}

// tripBreakerWithDeposits returns a player who has still to come in.
func (s scene) tripBreakerWithDeposits() *player {
	tokens := make([]string, 10)
	for i := range tokens {
		tokens[i] = s.player(uniqueName("player"), 100).token("fortune_ox")
	}
	s.SetFault(cluster.Down)
	eventually(s.t, "the breaker opens", func() bool {
		testbed.Race(len(tokens), func(i int) { _, _ = s.dial(tokens[i]) })
		return s.world.Cache.Exists(s.t.Context(), s.breakerKey("tripped")).Val() == 1
	})
	return s.player("ann", 100)
}

// endPause spares the test the half minute until a probe.
func (s scene) endPause() {
	require.NoError(s.t, s.world.Cache.Del(s.t.Context(), s.breakerKey("open")).Err())
}

func merchantFailsManyPlayers(s scene) func() {
	next := s.tripBreakerWithDeposits()
	return func() {
		s.SetFault(nil)
		s.endPause()
		next.join("fortune_ox")
	}
}

func nobodyProbesABreaker(s scene) func() {
	s.tripBreakerWithDeposits()
	restart := s.kill(s.worker)
	s.endPause()
	s.prometheus.await(s.t, fmt.Sprintf(`slotd_breaker_state{merchant="%d"} == 1`, s.ID))
	return func() {
		s.SetFault(nil)
		restart()
	}
}

// keepSpinning has a player go on, whatever they are answered, from just after the trouble begins until the test ends.
func (s scene) keepSpinning(begin func()) {
	d := s.player("ann", 100_000).join(s.game(testbed.Blank))
	begin()
	var spinning sync.WaitGroup
	s.t.Cleanup(spinning.Wait)
	spinning.Go(func() {
		for ctx := s.t.Context(); ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
			if reply, err := d.Spin(ctx, uniqueName("spin"), 20); err == nil {
				_, _ = d.Ack(ctx, reply.Step)
			}
		}
	})
}

func seamlessWalletFails(s scene) func() {
	s.setWalletKind(merchant.SeamlessWallet)
	s.keepSpinning(func() { s.SetFault(cluster.Down) })
	return func() { s.SetFault(nil) }
}

func seamlessWalletIsSlow(s scene) func() {
	s.setWalletKind(merchant.SeamlessWallet)
	s.keepSpinning(func() {
		s.SetFault(func(call cluster.Call) {
			time.Sleep(600 * time.Millisecond)
			cluster.Honest(call)
		})
	})
	return func() { s.SetFault(nil) }
}

func roundsCannotCommit(s scene) (mend func()) {
	s.keepSpinning(func() { mend = s.failCommits("INTO round (") })
	return mend
}

func hugeBetIsLost(s scene) func() {
	const bet = 10_000_000
	game := s.game(testbed.Blank, "--bets", fmt.Sprint(bet))
	s.prometheus.await(s.t, fmt.Sprintf(`slotd_water_level{game=%q}`, game))
	d := s.player("ann", bet).join(game)
	d.finish(d.spin("a", bet).Step)
	return nil
}

// tableNeverPays has one real round count 10,000 times, which is the least that is judged.
func tableNeverPays(s scene) func() {
	const game = ids.Game("stingy")
	files, dir := testbed.Stating(testbed.Blank.Files(s.t, game), 9000, 9600, 9900), s.t.TempDir()
	saveFile(s.t, dir, "paytable.json", files.Paytable)
	saveFile(s.t, dir, "strips.json", files.Strips)
	s.run("game", "add", dir, "--mode", "fixed")
	d := s.player("ann", 100).join(game)
	d.finish(d.spin("a", 100).Step)
	s.prometheus.await(s.t, `slotd_table_drifted{game="stingy"} == 0`)
	scale := func(by float64) {
		s.exec(`UPDATE play_hour SET rounds = rounds * ?, bet = bet * ?, bet_squares = bet_squares * ? WHERE game_id = ?`, by, by, by, game)
	}
	scale(10_000)
	return func() { scale(1.0 / 10_000) }
}

func operatorHoldsTransfers(s scene) func() {
	s.run("transfers", "hold", "--by", "eve", "--reason", "a drill")
	return func() { s.run("transfers", "release", "--by", "eve", "--reason", "the drill is over") }
}

func centrifugoDies(s scene) func() {
	s.world.Centrifugo.Kill()
	return func() { require.NoError(s.t, s.world.Centrifugo.Restart(s.t.Context())) }
}

func redisDies(s scene) func() {
	s.world.Redis.Kill()
	return func() { require.NoError(s.t, s.world.Redis.Restart(s.t.Context())) }
}

func nobodyDrainsAWallet(s scene) func() {
	p := s.playing()
	restart := s.kill(s.worker)
	p.merchantAction("kick").OK()
	s.age("session", "updated_at", "uid = ?", p.uid())
	return func() {
		restart()
		p.awaitCashedOut(1250)
	}
}

func nobodyEndsATournament(s scene) func() {
	restart := s.kill(s.worker)
	id := s.addTournament(killCount(1))
	s.exec(`UPDATE tournament SET starts_at = NOW() - INTERVAL 2 HOUR, ends_at = NOW() - INTERVAL 1 HOUR, due_at = ends_at WHERE id = ?`, id)
	return restart
}

// outboxCannotCommit takes the alert's whole minute, since a heartbeat is in no row.
func outboxCannotCommit(s scene) func() {
	mend := s.failCommits("FROM outbox WHERE id IN")
	s.playing()
	return mend
}

// uploadsNeverFinishATurn leaves the heartbeat of a new worker at 0, in place of waiting for 12 minutes.
func uploadsNeverFinishATurn(s scene) func() {
	restart := s.kill(s.worker)
	s.exec(`RENAME TABLE math_upload TO mislaid`)
	restart()
	return func() { s.exec(`RENAME TABLE mislaid TO math_upload`) }
}

func outboxIsOld(s scene) func() {
	mend := outboxCannotCommit(s)
	s.age("outbox", "created_at", "TRUE")
	return mend
}

func goodsAreNotConfirmed(s scene) func() {
	_, award := s.player("ann", 0).unconfirmedGoods()
	s.age("draw_award", "created_at", "id = ?", award)
	return func() { s.age("draw_award", "due_at", "id = ?", award) }
}

func providerIsMute(s scene) func() {
	late := s.unansweredBet("ann", 100)
	s.age("bet", "placed_at", "id = ?", late.id)
	return func() { s.age("bet", "due_at", "id = ?", late.id) }
}

func nobodySettlesAResult(s scene) func() {
	m, _ := s.player("ann", 1000).withBet()
	restart := s.kill(s.worker)
	s.feed(m.Result(testbed.Home))
	s.age("sport_unsettled", "since", "event_id = ?", m.Event)
	return restart
}

func returnWaitsForAStuckCashout(s scene) func() {
	p := s.player("ann", 1000)
	m, _ := p.withBet()
	cashout := s.kickedAndStuck(p, cluster.Down)
	s.feed(m.Result(testbed.Home))
	s.age("bet", "owed_since", "uid = ?", p.uid())
	return cashout.free
}

func payoutCannotCommit(s scene) func() {
	p := s.player("ann", 1000)
	m, _ := p.withBet()
	p.merchantAction("kick").OK()
	p.awaitCashedOut(980)
	mend := s.failCommits("INTO transfer (")
	s.feed(m.Result(testbed.Home))
	s.age("session", "created_at", "open_uid = ?", p.uid())
	return mend
}

func producerFallsSilent(s scene) func() {
	m := s.openMatch()
	m.Silence(s.t, s.world.DB)
	return func() { m.KeepAlive(s.t, s.world.DB) }
}

func producersDisagree(s scene) func() {
	m := s.openMatch()
	other := m.Match
	other.Producer = testbed.NewMatch().Producer
	s.feed(m.Result(testbed.Home), other.Result(testbed.Away))
	return nil
}
