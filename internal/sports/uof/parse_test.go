package uof_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

const header = ` product="3" event_id="m:1" timestamp="50"`

func oddsChange(markets string) string {
	return `<odds_change` + header + `><odds>` + markets + `</odds></odds_change>`
}

func settlement(outcomes string) string {
	return `<bet_settlement certainty="2"` + header + `><outcomes><market id="1">` + outcomes + `</market></outcomes></bet_settlement>`
}

func fixture(inside string) string {
	return `<fixtures_fixture><fixture id="m:1">` + inside + `</fixture></fixtures_fixture>`
}

func key(market int, specifiers string) uof.MarketKey {
	return uof.MarketKey{Type: market, Specifiers: specifiers}
}

func parse(t *testing.T, text string) uof.Message {
	t.Helper()
	m, err := uof.Parse([]byte(text))
	require.NoError(t, err)
	return m
}

var readable = map[string]struct {
	text string
	want uof.Message
}{
	"odds change": {
		`<?xml version="1.0"?><!DOCTYPE odds_change><!-- a note -->
		<f:odds_change xmlns:f="urn:feed" xmlns:product="urn:other" colour="red"` + header + `>
			<sport_event_status status="1" home_score="2" away_score="0"><clock match_time="61:30"/></sport_event_status>
			<news><market id="99"/></news>
			<odds>
				<market id="18" specifiers="total=2.5|half=1" status="-1">
					<outcome id="under" odds="1.9" active="0"><outcome id="nested"/></outcome>
					<outcome id="over" odds="2.05"/>
				</market>
				<market id="2" f:id="7"><outcome id="p:7" active="1"/></market>
			</odds>
		</f:odds_change>`,
		uof.Message{
			Kind: uof.OddsChange, Producer: 3, Event: "m:1", Timestamp: 50,
			State: &uof.State{Phase: uof.Live, Score: "2:0", Clock: "61:30"},
			Markets: []uof.Market{
				{MarketKey: key(2, ""), Status: uof.Active, Outcomes: []uof.Outcome{{ID: "p:7", Active: true}}},
				{MarketKey: key(18, "half=1|total=2.5"), Status: uof.Suspended, Outcomes: []uof.Outcome{
					{ID: "over", Odds: 20500, Active: true}, {ID: "under", Odds: 19000},
				}},
			},
		},
	},
	"stop of all": {
		`<bet_stop groups="score|all"` + header + `/>`,
		uof.Message{Kind: uof.BetStop, Producer: 3, Event: "m:1", Timestamp: 50, StopStatus: uof.Suspended},
	},
	"stop of groups": {
		`<bet_stop groups="score|corners|score" market_status="0" event_id="m:1" timestamp="50"/>`,
		uof.Message{Kind: uof.BetStop, Event: "m:1", Timestamp: 50, Groups: []string{"corners", "score"}, StopStatus: uof.Inactive},
	},
	"live settlement with no wrapper": {
		`<bet_settlement certainty="1"` + header + `><market id="1"><outcome id="1" result="1"/></market></bet_settlement>`,
		uof.Message{Kind: uof.Settlement, Producer: 3, Event: "m:1", Timestamp: 50, Markets: []uof.Market{
			{MarketKey: key(1, ""), Outcomes: []uof.Outcome{{ID: "1", Result: &odds.Win}}},
		}},
	},
	"rollback of a settlement": {
		`<rollback_bet_settlement` + header + `><market id="2"><outcome id="9"/></market><market id="1"/></rollback_bet_settlement>`,
		uof.Message{Kind: uof.SettlementRollback, Producer: 3, Event: "m:1", Timestamp: 50, Markets: []uof.Market{
			{MarketKey: key(1, "")}, {MarketKey: key(2, ""), Outcomes: []uof.Outcome{{ID: "9"}}},
		}},
	},
	"cancel": {
		`<bet_cancel start_time="10" end_time="20"` + header + `><market id="1" void_reason="4"/></bet_cancel>`,
		uof.Message{Kind: uof.Cancel, Producer: 3, Event: "m:1", Timestamp: 50, From: 10, Until: 20, Markets: []uof.Market{{MarketKey: key(1, "")}}},
	},
	"rollback of a cancel": {
		`<rollback_bet_cancel start_time="10" event_id="m:1" timestamp="50"><market id="1"/></rollback_bet_cancel>`,
		uof.Message{Kind: uof.CancelRollback, Event: "m:1", Timestamp: 50, From: 10, Markets: []uof.Market{{MarketKey: key(1, "")}}},
	},
	"alive": {
		`<alive product="1" timestamp="50" subscribed="1"/>`,
		uof.Message{Kind: uof.Alive, Producer: 1, Timestamp: 50, Subscribed: true},
	},
	"end of a snapshot": {
		`<snapshot_complete product="1" timestamp="50" request_id="77"/>`,
		uof.Message{Kind: uof.SnapshotComplete, Producer: 1, Timestamp: 50, RequestID: "77"},
	},
	"fixture": {
		`<fixtures_fixture xmlns="urn:feed" xml:lang="ZH-cn" generated_at="1970-01-01T00:00:02Z">
			<fixture id="m:1" name=" The  final " scheduled="2030-01-01T00:00:00Z" start_time="2030-05-08T21:00:00+02:00">
				<tournament name="Harbour Cup"><sport name="Football"/></tournament>
				<competitors>
					<competitor id="c:2" name="Owls" qualifier="away"><players><player id="p:7" name="Ida Fenn"/></players></competitor>
					<competitor id="c:1" name="Otters" qualifier="home"/>
				</competitors>
			</fixture>
		</fixtures_fixture>`,
		uof.Message{Kind: uof.FixtureKind, Event: "m:1", Timestamp: 2000, Lang: "zh", Fixture: &uof.Fixture{
			StartsAt: new(time.Date(2030, 5, 8, 19, 0, 0, 0, time.UTC)),
			Names: uof.Names{
				Name: "The final", Sport: "Football", Tournament: "Harbour Cup",
				Competitors: []uof.Named{{ID: "c:1", Name: "Otters"}, {ID: "c:2", Name: "Owls"}},
				Players:     []uof.Named{{ID: "p:7", Name: "Ida Fenn"}},
			},
		}},
	},
	"fixture with only a schedule": {
		`<fixtures_fixture><fixture id="m:1" scheduled="2030-01-01T00:00:00Z"><competitors/></fixture></fixtures_fixture>`,
		uof.Message{Kind: uof.FixtureKind, Event: "m:1", Lang: "en", Fixture: &uof.Fixture{StartsAt: new(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))}},
	},
	"descriptions": {
		`<market_descriptions>
			<market id="8" variant="goals:3+"><outcomes><outcome id="b" name="few"/><outcome id="a" name="many"/></outcomes></market>
			<market id="8" name="Goals" groups="score|all"><specifiers><specifier name="variant"/></specifiers></market>
		</market_descriptions>`,
		uof.Message{Kind: uof.Descriptions, Lang: "en", Descriptions: []uof.Description{
			{Type: 8, Name: "Goals", Groups: []string{"all", "score"}},
			{Type: 8, Variant: "goals:3+", Outcomes: []uof.Named{{ID: "b", Name: "few"}, {ID: "a", Name: "many"}}},
		}},
	},
}

func TestEveryKindIsRead(t *testing.T) {
	for name, c := range readable {
		t.Run(name, func(t *testing.T) { require.Equal(t, c.want, parse(t, c.text)) })
	}
}

func TestResultsThatPayTheSameAreEqual(t *testing.T) {
	for attrs, want := range map[string]*odds.Result{
		`result="1"`:                         &odds.Win,
		`result="0" dead_heat_factor="0.5"`:  &odds.Loss,
		`result="1" void_factor="1.0"`:       &odds.Refund,
		`result="-1" void_factor="1"`:        &odds.Refund,
		`result="1" void_factor="0.50"`:      {Won: true, Void: "0.5", DeadHeat: odds.All},
		`result="0" void_factor=".5"`:        {Void: "0.5", DeadHeat: odds.All},
		`result="1" dead_heat_factor="0.25"`: {Won: true, Void: odds.None, DeadHeat: "0.25"},
		`result="-1"`:                        nil,
		`result="-1" void_factor="0.5"`:      nil,
	} {
		m := parse(t, settlement(`<outcome id="1" `+attrs+`/>`))
		require.True(t, m.Confirmed)
		require.Equal(t, want, m.Markets[0].Outcomes[0].Result, attrs)
	}
}

func TestStatusesAndPhasesAreNamed(t *testing.T) {
	for i, want := range []uof.Status{uof.Active, uof.Inactive, uof.Suspended, uof.HandedOver, uof.Settled, uof.Cancelled} {
		require.Equal(t, want, parse(t, oddsChange(fmt.Sprintf(`<market id="1" status="%d"/>`, 1-i))).Markets[0].Status)
	}
	for status, want := range map[string]uof.Phase{"0": uof.Upcoming, "1": uof.Live, "2": uof.Live, "3": uof.Ended, "4": uof.Ended, "5": uof.Ended, "9": uof.Ended, "7": "", "": ""} {
		m := parse(t, `<odds_change`+header+`><sport_event_status home_score="1" status="`+status+`"/></odds_change>`)
		require.Equal(t, &uof.State{Phase: want}, m.State, status)
	}
}

func TestCompetitorsKeepTheirPlaces(t *testing.T) {
	for competitors, want := range map[string][]uof.Named{
		`<competitor name="B" qualifier="away"/>`:                          {{}, {Name: "B"}},
		`<competitor name="B"/><competitor name="A" qualifier="home"/>`:    {{Name: "A"}, {Name: "B"}},
		`<competitor name="A"/><competitor id="b"/><competitor name="C"/>`: {{Name: "A"}, {ID: "b"}, {Name: "C"}},
	} {
		require.Equal(t, want, parse(t, fixture(`<competitors>`+competitors+`</competitors>`)).Fixture.Competitors)
	}
}

func TestALongNameIsClipped(t *testing.T) {
	m := parse(t, fixture(`<tournament name="`+strings.Repeat("杯", 300)+`"/>`))
	require.Equal(t, strings.Repeat("杯", uof.MaxNameLength-1)+"…", m.Fixture.Tournament)
}

func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// refused has each message under what its error must say.
var refused = map[string]string{
	`no root element`:                                   " ",
	`text outside the root element`:                     `{"odds": 1}`,
	`<fixture_change>: unknown kind`:                    `<fixture_change/>`,
	`not well-formed XML: unexpected EOF`:               `<alive product="1" timestamp="1" subscribed="1">`,
	`line 2, column 2: <alive>: a second root`:          "<alive product='1' timestamp='1' subscribed='1'><a/></alive>\n <alive/>",
	`may not declare entities`:                          `<!DOCTYPE alive [<!ENTITY a "b">]><alive/>`,
	`unknown encoding`:                                  `<?xml version="1.0" encoding="runes"?><alive/>`,
	`the text is not UTF-8`:                             fixture("<tournament name='S\xf6dra'/>"),
	`<alive>: product is missing`:                       `<alive timestamp="1" subscribed="1"/>`,
	`<odds_change>: product is missing`:                 `<odds_change event_id="m" timestamp="1"/>`,
	`<bet_settlement>: product is missing`:              `<bet_settlement event_id="m" timestamp="1" certainty="1"/>`,
	`<snapshot_complete>: product is missing`:           `<snapshot_complete timestamp="1"/>`,
	`subscribed is missing`:                             `<alive product="1" timestamp="1"/>`,
	`timestamp is missing`:                              `<bet_stop event_id="m"/>`,
	`event_id is missing`:                               `<bet_cancel timestamp="1"/>`,
	`certainty is missing`:                              `<bet_settlement` + header + `/>`,
	`result is missing`:                                 settlement(`<outcome id="1"/>`),
	`<market>: id is missing`:                           oddsChange(`<market/>`),
	`<outcome>: id is missing`:                          settlement(`<outcome result="1"/>`),
	`<fixture> is missing`:                              `<fixtures_fixture/>`,
	`<fixture>: id is missing`:                          `<fixtures_fixture><fixture/></fixtures_fixture>`,
	`<market>: name is missing`:                         `<market_descriptions><market id="1"/></market_descriptions>`,
	`a second fixture`:                                  fixture(`</fixture><fixture id="m:2">`),
	`product="-1": must be a whole number from 1`:       `<bet_stop product="-1" event_id="m" timestamp="1"/>`,
	`product="32768"`:                                   `<bet_stop product="32768" event_id="m" timestamp="1"/>`,
	`timestamp="1.5e12"`:                                `<bet_stop event_id="m" timestamp="1.5e12"/>`,
	`certainty="3"`:                                     `<bet_settlement certainty="3"` + header + `/>`,
	`a stop cannot make markets active`:                 `<bet_stop market_status="1"` + header + `/>`,
	`must not be after end_time`:                        `<bet_cancel start_time="2" end_time="1"` + header + `/>`,
	`names no market`:                                   `<bet_cancel` + header + `/>`,
	`end_time="0"`:                                      `<bet_cancel end_time="0"` + header + `/>`,
	`line 2, column 1: <market>: status="2"`:            oddsChange("\n<market id='1' status='2'/>"),
	`odds="1,9": must be a decimal`:                     oddsChange(`<market id="1"><outcome id="1" odds="1,9"/></market>`),
	`active="yes"`:                                      oddsChange(`<market id="1"><outcome id="1" active="yes"/></market>`),
	`result="2"`:                                        settlement(`<outcome id="1" result="2"/>`),
	`void_factor="1.5": must be from 0 to 1`:            settlement(`<outcome id="1" result="1" void_factor="1.5"/>`),
	`result is given twice`:                             settlement(`<outcome id="1" result="1" result="0"/>`),
	`has this outcome twice`:                            settlement(`<outcome id="1" result="1"/><outcome id="1" result="0"/>`),
	`market 1 with specifiers "a=1|b=2" is there twice`: oddsChange(`<market id="1" specifiers="a=1|b=2"/><market id="1" specifiers="b=2|a=1"/>`),
	`market 1 with variant "" is there twice`:           `<market_descriptions><market id="1" name="a"/><market id="1" name="b"/></market_descriptions>`,
	`specifiers="total": must be name=value`:            oddsChange(`<market id="1" specifiers="total"/>`),
	`two competitors have it`:                           fixture(`<competitors><competitor qualifier="home"/><competitor qualifier="home"/></competitors>`),
	`with its zone`:                                     `<fixtures_fixture><fixture id="m" scheduled="2030-01-01 10:00"/></fixtures_fixture>`,
	`must be a language`:                                `<market_descriptions xml:lang="中文"/>`,
	`must be printable`:                                 `<bet_stop event_id="a&#10;b" timestamp="1"/>`,
	`at most 64 characters`:                             `<bet_stop event_id="` + strings.Repeat("m", 65) + `" timestamp="1"/>`,
	`nested more than 32 deep`:                          fixture(strings.Repeat("<a>", 31) + strings.Repeat("</a>", 31)),
}

func TestARefusalSaysWhereAndWhy(t *testing.T) {
	for want, text := range refused {
		_, err := uof.Parse([]byte(text))
		require.ErrorContains(t, err, want)
		require.Regexp(t, `^line \d+, column \d+: `, err.Error())
	}
}

func TestAMessageMayReachItsLimitsButNotPassThem(t *testing.T) {
	for want, build := range map[string]func(over int) string{
		"at most 5000 markets": func(over int) string { return oddsChange(numbered(`<market id="%d"/>`, uof.MaxMarkets+over)) },
		"at most 50000 outcomes": func(over int) string {
			return settlement(numbered(`<outcome id="%d" result="0"/>`, uof.MaxOutcomes+over))
		},
		"at most 8388608 bytes": func(over int) string { return fixture(strings.Repeat(" ", uof.MaxBytes-len(fixture(""))+over)) },
	} {
		parse(t, build(0))
		_, err := uof.Parse([]byte(build(1)))
		require.ErrorContains(t, err, want)
	}
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	body := "\r\n" + fixture("\r\n<tournament name='Södra'/>\r\n")
	for _, c := range []struct {
		declared string
		saved    encoding.Encoding
	}{
		{"UTF-8", unicode.UTF8BOM},
		{"UTF-8", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{"UTF-16", unicode.UTF8},
		{"ISO-8859-1", charmap.ISO8859_1},
		{"ISO-8859-1", unicode.UTF8BOM},
	} {
		text, err := c.saved.NewEncoder().String(`<?xml version="1.0" encoding="` + c.declared + `"?>` + body)
		require.NoError(t, err)
		require.Equal(t, "Södra", parse(t, text).Fixture.Tournament, "%s saved as %s", c.declared, c.saved)
	}
}

// A message is stored as JSON, so whatever is read must survive that.
func FuzzParse(f *testing.F) {
	for _, c := range readable {
		f.Add([]byte(c.text))
	}
	for _, text := range refused {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := uof.Parse(data)
		if err != nil {
			require.Zero(t, m)
			return
		}
		stored, err := json.Marshal(m)
		require.NoError(t, err)
		var again uof.Message
		require.NoError(t, json.Unmarshal(stored, &again))
		require.Equal(t, m, again)
		require.NotEqual(t, uof.Staff, m.Producer)
		for _, market := range m.Markets {
			sorted, err := uof.SortSpecifiers(market.Specifiers)
			require.NoError(t, err)
			require.Equal(t, market.Specifiers, sorted)
		}
	})
}
