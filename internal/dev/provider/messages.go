package provider

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// producer is a source within the feed.
type producer int

const (
	live     producer = 1
	preMatch producer = 3
)

// The statuses of a market, and then those of an event.
const (
	active     = 1
	inactive   = 0
	suspended  = -1
	handedOver = -2

	notStarted = 0
	inPlay     = 1
	ended      = 3
	closed     = 4
)

// The text in these messages is all our own, and none of it needs escaping.

func descriptions() (all []string) {
	for i, lang := range languages {
		var b strings.Builder
		for _, k := range kinds {
			fmt.Fprintf(&b, `<market id="%d" name="%s" groups="all|score"><outcomes>`, k.id, k.name[i])
			for _, o := range k.outcomes {
				fmt.Fprintf(&b, `<outcome id="%s" name="%s"/>`, o.id, o.name[i])
			}
			b.WriteString(`</outcomes></market>`)
		}
		all = append(all, fmt.Sprintf(`<market_descriptions xml:lang="%s">%s</market_descriptions>`, lang, &b))
	}
	return all
}

func (m *match) fixtures() (all []string) {
	teamID := func(team text) int { return slices.Index(slices.Concat(northern, southern), team) + 1 }
	for i, lang := range languages {
		all = append(all, fmt.Sprintf(`<fixtures_fixture xml:lang="%s"><fixture id="%s" name="%s" start_time="%s">`+
			`<tournament name="%s"><sport name="%s"/></tournament><competitors>`+
			`<competitor id="sandbox:team:%d" name="%s" qualifier="home"/><competitor id="sandbox:team:%d" name="%s" qualifier="away"/>`+
			`</competitors></fixture></fixtures_fixture>`,
			lang, m.id(), m.home[i]+versus[i]+m.away[i], m.StartsAt.UTC().Format(time.RFC3339Nano),
			league[i], sport[i], teamID(m.home), m.home[i], teamID(m.away), m.away[i]))
	}
	return all
}

// messages writes what a step has to say. Each takes a new stamp, so that they keep their order.
func (m *match) messages(s step, stamp func() int64) []string {
	message := func(root, attrs, body string) string {
		return fmt.Sprintf(`<%s product="%d" event_id="%s" timestamp="%d"%s>%s</%[1]s>`, root, s.action.producer(), m.id(), stamp(), attrs, body)
	}
	oddsChange := func(state, markets string) string {
		return message("odds_change", "", state+"<odds>"+markets+"</odds>")
	}
	settlement := func(certainty int, final score) string {
		return message("bet_settlement", fmt.Sprintf(` certainty="%d"`, certainty), "<outcomes>"+results(final)+"</outcomes>")
	}
	switch s.action {
	case announce:
		return m.fixtures()
	case priceBefore:
		return []string{oddsChange(fmt.Sprintf(`<sport_event_status status="%d"/>`, notStarted), priced(s.outlook))}
	case handOver:
		return []string{oddsChange("", allWith(handedOver))}
	case priceLive:
		return []string{oddsChange(eventStatus(inPlay, s.score, s.minute), priced(s.outlook))}
	case stopForGoal:
		return []string{message("bet_stop", ` groups="all"`, ""), oddsChange(eventStatus(inPlay, s.score, s.minute), allWith(suspended))}
	case whistle:
		return []string{oddsChange(eventStatus(ended, m.reported(), 90), allWith(inactive)), settlement(1, m.reported())}
	case confirm:
		return []string{settlement(2, m.reported())}
	case rollBack:
		return []string{message("rollback_bet_settlement", "", eachMarket(func(market) (attrs, body string) { return "", "" }))}
	default:
		return []string{oddsChange(eventStatus(closed, m.final, 90), ""), settlement(2, m.final)}
	}
}

func eventStatus(status int, s score, minute int) string {
	return fmt.Sprintf(`<sport_event_status status="%d" home_score="%d" away_score="%d"><clock match_time="%d:00"/></sport_event_status>`,
		status, s.home, s.away, minute)
}

func eachMarket(write func(market) (attrs, body string)) string {
	var b strings.Builder
	for _, m := range markets {
		attrs, body := write(m)
		if m.specifiers != "" {
			attrs = fmt.Sprintf(` specifiers="%s"%s`, m.specifiers, attrs)
		}
		fmt.Fprintf(&b, `<market id="%d"%s>%s</market>`, m.id, attrs, body)
	}
	return b.String()
}

func statusAttr(status int) string { return fmt.Sprintf(` status="%d"`, status) }

func allWith(status int) string {
	return eachMarket(func(market) (attrs, body string) { return statusAttr(status), "" })
}

func priced(o outlook) string {
	return eachMarket(func(m market) (attrs, body string) {
		status := inactive
		for i, odds := range m.prices(o) {
			if odds == 0 {
				body += fmt.Sprintf(`<outcome id="%s" active="0"/>`, m.outcomes[i].id)
				continue
			}
			status = active
			body += fmt.Sprintf(`<outcome id="%s" odds="%d.%02d" active="1"/>`, m.outcomes[i].id, odds/100, odds%100)
		}
		return statusAttr(status), body
	})
}

func results(final score) string {
	return eachMarket(func(m market) (attrs, body string) {
		for i, r := range m.judge(final) {
			result := 0
			if r.Won {
				result = 1
			}
			body += fmt.Sprintf(`<outcome id="%s" result="%d" void_factor="%g"/>`, m.outcomes[i].id, result, float64(r.VoidHalves)/2)
		}
		return "", body
	})
}

func alive(p producer, stamp int64) string {
	return fmt.Sprintf(`<alive product="%d" timestamp="%d" subscribed="1"/>`, p, stamp)
}

func snapshotComplete(p producer, stamp int64) string {
	return fmt.Sprintf(`<snapshot_complete product="%d" timestamp="%d"/>`, p, stamp)
}
