package offer_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// feed is a fixture, and a match of which nothing has been said yet.
type feed struct {
	*fixture.Fixture
	testbed.Match
	t *testing.T
}

func newFeed(t *testing.T) feed {
	return feed{fixture.New(t, testbed.SharedDB(t)), testbed.NewMatch(), t}
}

func openFeed(t *testing.T) feed {
	f := newFeed(t)
	f.Receive(f.Opening()...)
	f.KeepAlive(t, f.DB)
	return f
}

// shown is what players see of the match: "market: outcome odds, …; …", in which a closed outcome's odds are in brackets.
func (f feed) shown(lang string) string {
	f.t.Helper()
	id := testbed.Get[offer.EventID](f.t, f.DB, `SELECT id FROM sport_event WHERE feed_id = ?`, f.ID)
	event, err := f.Offer().ShownEvent(f.t.Context(), id, lang)
	if err != nil {
		return err.Error()[strings.LastIndex(err.Error(), "was"):]
	}
	var markets []string
	for _, k := range event.Markets {
		var outcomes []string
		for _, o := range k.Outcomes {
			outcomes = append(outcomes, fmt.Sprintf(map[bool]string{true: "%s %d", false: "%s [%d]"}[o.Open], o.Name, o.Odds/100))
		}
		markets = append(markets, k.Name+": "+strings.Join(outcomes, ", "))
	}
	return strings.Join(markets, "; ")
}

func (f feed) prices(markets string) string {
	return f.Message("odds_change", "", "<odds>"+markets+"</odds>")
}

const (
	open      = "Winner: Harbour Lights 300, Draw 350, Quarry Town 190"
	suspended = "Winner: Harbour Lights [300], Draw [350], Quarry Town [190]"

	handicap = `<market_descriptions><market id="16" name="Handicap in the {!setnr} set" groups="all|sets"><outcomes>
		<outcome id="15" name="{$competitor1} ({+hcp})"/><outcome id="14" name="{$competitor2} ({-hcp})"/></outcomes></market></market_descriptions>`
	handicapOdds = `<market id="16" specifiers="setnr=2|hcp=1.5"><outcome id="14" odds="2.5"/><outcome id="15" odds="1.5"/></market>`
	openHandicap = "Handicap in the 2nd set: Harbour Lights (+1.5) 150, Quarry Town (-1.5) 250"
)

func TestWhatIsSaidOfAnUnknownEventIsKeptUntilItHasNames(t *testing.T) {
	f := newFeed(t)
	f.Receive(f.Alive(), f.Odds("3", "3.5", "1.9"), f.prices(`<market id="77"><outcome id="1" odds="2"/></market>`), testbed.Description("en", "Winner", "Draw"))
	f.KeepAlive(t, f.DB)
	assert.Equal(t, "was not found", f.shown("en"))
	f.Receive(f.Match.Fixture("en", "Harbour Lights", "Quarry Town"))
	assert.Equal(t, open, f.shown("en"), "and a market that nothing describes is not offered")

	f.Receive(fmt.Sprintf(`<fixtures_fixture><fixture id=%q/></fixtures_fixture>`, f.ID))
	assert.Equal(t, open, f.shown("en"), "a bare fixture takes nothing away")
}

func TestNamesAreInThePlayersLanguageOrElseInEnglish(t *testing.T) {
	f := openFeed(t)
	f.Receive(handicap, f.prices(handicapOdds))
	assert.Equal(t, "胜平负: 港湾灯塔 300, 平局 350, 采石镇 190; Handicap in the 2nd set: 港湾灯塔 (+1.5) 150, 采石镇 (-1.5) 250", f.shown("zh"))
}

func TestAnOddsChangeChangesOnlyItsOwnMarketsWhateverTheOrderOfTheirSpecifiers(t *testing.T) {
	f := openFeed(t)
	f.Receive(handicap, f.prices(handicapOdds))
	assert.Equal(t, open+"; "+openHandicap, f.shown("en"))
	f.Receive(f.prices(`<market id="16" specifiers="hcp=1.5|setnr=2"><outcome id="14" odds="4"/></market>`))
	assert.Equal(t, open+"; Handicap in the 2nd set: Harbour Lights (+1.5) [150], Quarry Town (-1.5) 400", f.shown("en"))
}

func TestABetStopSuspendsItsGroups(t *testing.T) {
	f := openFeed(t)
	f.Receive(handicap, f.prices(handicapOdds), f.Message("bet_stop", `groups="corners|score"`, ""))
	assert.Equal(t, suspended+"; "+openHandicap, f.shown("en"))
}

func TestTimestampsOrderOneProducersMessagesAndNobodyElses(t *testing.T) {
	f := openFeed(t)
	live := f.Match
	live.Producer = testbed.NewMatch().Producer
	f.Receive(live.Alive())
	live.KeepAlive(t, f.DB)
	fromLive, older, stop := live.Odds("3", "3.5", "1.9"), f.Odds("9", "9", "9"), f.Stop()
	f.Receive(stop, older)
	assert.Equal(t, suspended, f.shown("en"))

	f.Receive(fromLive, f.prices(`<market id="1" status="-2"/>`))
	assert.Equal(t, open, f.shown("en"), "the handover came after the takeover")
	f.Silence(t, f.DB)
	assert.Equal(t, open, f.shown("en"))
	live.Silence(t, f.DB)
	assert.Equal(t, suspended, f.shown("en"))
}

func TestAMarketFirstHeardOfBehindABetStopIsSuspended(t *testing.T) {
	f := openFeed(t)
	overtaken := f.prices(handicapOdds)
	f.Receive(handicap, f.Stop(), overtaken)
	assert.Contains(t, f.shown("en"), "[150]")
}

func TestOnlyARecoveryThatFollowsAnOutageEndsIt(t *testing.T) {
	f := openFeed(t)
	earlier := f.Recovered()
	f.Silence(t, f.DB)
	assert.True(t, f.Receive(f.Alive(), earlier).Recover)
	assert.Equal(t, suspended, f.shown("en"))
	recovered := f.Recovered()
	assert.False(t, f.Receive(recovered).Recover)
	f.Silence(t, f.DB)
	assert.True(t, f.Receive(recovered).Recover, "a repeat is no sign of life")

	producers, err := f.Offer().Producers(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []any{"silent", true}, []any{producers[len(producers)-1].State, producers[len(producers)-1].Waiting})
}

func TestOddsFromAProducerThatHasNeverBeenAliveAreNotOpen(t *testing.T) {
	f := newFeed(t)
	opening := f.Opening()
	f.Receive(append(opening[:4], f.Odds("3", "3.5", "1.9"))...)
	assert.Equal(t, suspended, f.shown("en"))
	f.Silence(t, f.DB)
	assert.True(t, f.Receive(f.Alive()).Recover, "they have grown old meanwhile")
}

func TestAnEventThatHasEndedOrIsCalledOffOffersNothing(t *testing.T) {
	for _, status := range []string{"3", "5", "9"} {
		f := openFeed(t)
		other := f.Match
		other.Producer = 3
		f.Receive(f.Message("odds_change", "", `<sport_event_status status="`+status+`"/>`), other.Message("odds_change", "", `<sport_event_status status="0"/>`))
		assert.Empty(t, f.shown("en"), status)
	}
}

func TestOddsFromBeforeTheStartCloseWhenAnotherProducerHasTheMatchLive(t *testing.T) {
	f := openFeed(t)
	live := f.Match
	live.Producer = testbed.NewMatch().Producer
	f.Receive(live.Message("odds_change", "", `<sport_event_status status="1" home_score="3" away_score="0"/>`))
	assert.Equal(t, suspended, f.shown("en"))
	f.Receive(f.Odds("3", "3.5", "1.9"))
	assert.Equal(t, open, f.shown("en"))
}

func TestAMessageFromTheFutureIsRefusedSoThatItOutranksNoStop(t *testing.T) {
	f := openFeed(t)
	_, err := f.Offer().Receive(t.Context(), fmt.Appendf(nil, `<odds_change product="%d" event_id=%q timestamp="%d"><market id="1"/></odds_change>`,
		f.Producer, f.ID, time.Now().Add(time.Hour).UnixMilli()))
	require.ErrorContains(t, err, "ahead of slotd's clock")
	f.Receive(f.Stop())
	assert.Equal(t, suspended, f.shown("en"))
}

func TestStaffsOddsDoNotLiftTheFeedsStop(t *testing.T) {
	f := openFeed(t)
	f.Receive(f.Stop())
	event, err := f.Offer().Event(t.Context(), testbed.Get[offer.EventID](t, f.DB, `SELECT id FROM sport_event WHERE feed_id = ?`, f.ID))
	require.NoError(t, err)
	k := event.Markets[0]
	err = f.Offer().Trade(t.Context(), testbed.Author, k.ID, offer.Trade{Prices: []offer.NewPrice{{Outcome: k.Outcomes[0].ID, Odds: 20_000}}})
	require.ErrorContains(t, err, "the feed has stopped")
	assert.Equal(t, suspended, f.shown("en"))
}

func TestAMessageIsStoredOnceHoweverItIsWrittenAndAMalformedOneNotAtAll(t *testing.T) {
	f := openFeed(t)
	message := f.Result(testbed.Home)
	receipts := make([]offer.Receipt, 4)
	testbed.Race(len(receipts), func(i int) {
		receipts[i] = f.Receive(strings.ReplaceAll(message, "><", ">"+strings.Repeat("\r\n", i)+"<"))
	})
	repeats := 0
	for _, r := range receipts {
		if assert.Equal(t, receipts[0].Message, r.Message); r.Repeat {
			repeats++
		}
	}
	assert.Equal(t, 3, repeats)

	count := func() int {
		return testbed.Get[int](t, f.DB, `SELECT (SELECT COUNT(*) FROM sport_message) + (SELECT COUNT(*) FROM sport_market)`)
	}
	before := count()
	_, err := f.Offer().Receive(t.Context(), []byte(f.prices(handicapOdds+"\n"+`<market id="2"><outcome id="1" odds="1,5"/></market>`)))
	require.ErrorContains(t, err, "line 2")
	assert.Equal(t, before, count())
}

func TestOldOddsAreDeletedUnlessTheyPricedABetAndResultsNever(t *testing.T) {
	f := fixture.New(t, testbed.SharedDB(t))
	m := f.OpenMatch()
	id := f.Admit(bet.Game, 20).Bet(20, m.On(testbed.Home))
	unused := m.Odds("9", "9", "9")
	f.Receive(unused, m.Odds("4", "4", "4"), m.Result(testbed.Away))
	testbed.Exec(t, f.DB, `UPDATE sport_message SET keep_until = keep_until - INTERVAL 8 DAY WHERE event_id = ?`, m.Event)
	require.NoError(t, f.Offer().Prune(t.Context()))
	assert.Equal(t, []string{"odds_change", "bet_settlement"},
		testbed.Column[string](t, f.DB, `SELECT kind FROM sport_message WHERE event_id = ? AND producer <> 0 ORDER BY id`, m.Event))
	assert.Len(t, f.Dossier(id).Messages, 2)
	f.Receive(unused)
	assert.EqualValues(t, 40000, m.On(testbed.Home).Odds)
}
