package testbed

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/offer"
)

// Side is an outcome of a Match's one market, by the feed's id.
type Side string

// The sides.
const (
	Home Side = "1"
	Draw Side = "2"
	Away Side = "3"
)

// Match writes the feed of one match. Each message has a later timestamp than the last.
// A copy with another Producer writes that one's messages about the same match.
type Match struct {
	ID       string
	Producer int
}

var producers, stamps atomic.Int64

// NewMatch returns one with an id and a producer that nothing else has.
func NewMatch() Match { return Match{"test:match:" + Name(), 100 + int(producers.Add(1))} }

// Opening is all that it takes to offer "Harbour Lights v Quarry Town" an hour before it starts, at 3.00, 3.50 and 1.90.
func (m Match) Opening() []string {
	return []string{
		Description("en", "Winner", "Draw"), Description("zh", "胜平负", "平局"),
		m.Fixture("en", "Harbour Lights", "Quarry Town"), m.Fixture("zh", "港湾灯塔", "采石镇"),
		m.Alive(), m.Odds("3.00", "3.50", "1.90"),
	}
}

// Description names the one market, and its draw.
func Description(lang, market, draw string) string {
	return fmt.Sprintf(`<market_descriptions xml:lang=%q><market id="1" name="%s" groups="all|score"><outcomes>
		<outcome id="1" name="{$competitor1}"/><outcome id="2" name="%s"/><outcome id="3" name="{$competitor2}"/>
	</outcomes></market></market_descriptions>`, lang, market, draw)
}

// Fixture names the teams.
func (m Match) Fixture(lang, home, away string) string {
	return fmt.Sprintf(`<fixtures_fixture xml:lang=%q><fixture id=%q start_time=%q>
		<tournament name="Coast League"><sport name="Football"/></tournament>
		<competitors><competitor id="a" name="%s" qualifier="home"/><competitor id="b" name="%s" qualifier="away"/></competitors>
	</fixture></fixtures_fixture>`, lang, m.ID, time.Now().Add(time.Hour).UTC().Format(time.RFC3339), home, away)
}

// Message is one of any kind, with further attributes and content.
func (m Match) Message(kind, attributes, content string) string {
	return fmt.Sprintf(`<%s product="%d" event_id=%q timestamp="%d" %s>%s</%[1]s>`, kind, m.Producer, m.ID, stamps.Add(1), attributes, content)
}

// Alive is its producer's sign of life.
func (m Match) Alive() string { return m.Message("alive", `subscribed="1"`, "") }

// Recovered ends its producer's recovery.
func (m Match) Recovered() string { return m.Message("snapshot_complete", `request_id="1"`, "") }

func pricedMarket(home, draw, away string) string {
	return fmt.Sprintf(`<odds><market id="1"><outcome id="1" odds=%q/><outcome id="2" odds=%q/><outcome id="3" odds=%q/></market></odds>`, home, draw, away)
}

// Odds prices the market, and makes it active.
func (m Match) Odds(home, draw, away string) string {
	return m.Message("odds_change", "", pricedMarket(home, draw, away))
}

// LiveOdds also says that the match is on.
func (m Match) LiveOdds(home, draw, away string) string {
	return m.Message("odds_change", "", `<sport_event_status status="1" home_score="1" away_score="0"><clock match_time="23:10"/></sport_event_status>`+pricedMarket(home, draw, away))
}

// Stop suspends the market.
func (m Match) Stop() string { return m.Message("bet_stop", `groups="all"`, "") }

// Result is a confirmed one, in which the other two sides lose.
func (m Match) Result(winner Side) string { return m.Settlement(2, winner, `result="1"`) }

// Settlement gives one side the attributes, and the other two a loss.
func (m Match) Settlement(certainty int, side Side, attributes string) string {
	var outcomes strings.Builder
	for _, s := range []Side{Home, Draw, Away} {
		said := `result="0"`
		if s == side {
			said = attributes
		}
		fmt.Fprintf(&outcomes, `<outcome id=%q %s/>`, s, said)
	}
	return m.Message("bet_settlement", fmt.Sprintf(`certainty="%d"`, certainty), `<outcomes><market id="1">`+outcomes.String()+`</market></outcomes>`)
}

// Rollback takes the market's settlement back.
func (m Match) Rollback() string { return m.Message("rollback_bet_settlement", "", `<market id="1"/>`) }

// Cancel refunds the bets within a window, which is "" or attributes.
func (m Match) Cancel(window string) string {
	return m.Message("bet_cancel", window, `<market id="1"/>`)
}

// Uncancel is its rollback.
func (m Match) Uncancel(window string) string {
	return m.Message("rollback_bet_cancel", window, `<market id="1"/>`)
}

// KeepAlive spares a test from sending alive: the producer does not fall silent until it sends another.
func (m Match) KeepAlive(t testing.TB, database *db.DB) {
	t.Helper()
	Exec(t, database, `UPDATE sport_producer SET alive_at = '2200-01-01', state = 'up' WHERE id = ?`, m.Producer)
}

// Silence makes the producer's last alive a moment too old.
func (m Match) Silence(t testing.TB, database *db.DB) {
	t.Helper()
	Exec(t, database, `UPDATE sport_producer SET alive_at = NOW(6) - INTERVAL 20001000 MICROSECOND WHERE id = ?`, m.Producer)
}

// Numbers are slotd's own for a Match.
type Numbers struct {
	Event    offer.EventID
	Market   offer.MarketID
	Outcomes map[Side]offer.OutcomeID
}

// Numbers looks them up, once the match has odds.
func (m Match) Numbers(t testing.TB, database *db.DB) Numbers {
	t.Helper()
	n := Numbers{Event: Get[offer.EventID](t, database, `SELECT id FROM sport_event WHERE feed_id = ?`, m.ID), Outcomes: map[Side]offer.OutcomeID{}}
	n.Market = Get[offer.MarketID](t, database, `SELECT id FROM sport_market WHERE event_id = ? AND market_type = 1`, n.Event)
	for _, side := range []Side{Home, Draw, Away} {
		n.Outcomes[side] = Get[offer.OutcomeID](t, database, `SELECT id FROM sport_outcome WHERE market_id = ? AND feed_id = ?`, n.Market, side)
	}
	return n
}
