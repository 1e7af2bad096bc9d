package e2e

import (
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

// deskBet is a bet on the home side of a match, at 3.00, that staff have to look at.
type deskBet struct {
	*bettor
	id    bet.ID
	match *match
}

func (b deskBet) path(rest string) string { return fmt.Sprint("/bets/", b.id, rest) }

// unansweredBet is one that the provider has accepted and would now confirm, but that is not due for minutes.
func (c *casino) unansweredBet(name string, stake money.Amount) deskBet {
	m := c.openMatch()
	c.useProvider()
	b := deskBet{bettor: c.player(name, stake).joinBook(), match: m}
	c.world.provider.Treat(b.uid(), testbed.Mute)
	b.id = b.bet("slip", stake, m.on(testbed.Home)).ID
	eventually(c.t, "the next attempt is minutes away", func() bool {
		c.exec(`UPDATE bet SET deadline = NOW() + INTERVAL 1 HOUR WHERE id = ?`, b.id)
		c.exec(`UPDATE bet_ticket SET attempts = 20 WHERE bet_id = ? AND attempts < 20`, b.id)
		return testbed.Get[bool](c.t, c.world.DB, `SELECT due_at > NOW() + INTERVAL 1 MINUTE FROM bet WHERE id = ?`, b.id)
	})
	c.world.provider.Treat(b.uid(), testbed.Standing)
	return b
}

// winAndLoseAfterLeaving leaves a debt of the whole return, on a bet that had its player's whole balance.
func (b deskBet) winAndLoseAfterLeaving(returned money.Amount) {
	is := func(condition string) func() bool {
		return func() bool {
			return testbed.Get[bool](b.t, b.world.DB, `SELECT `+condition+` FROM bet WHERE id = ?`, b.id)
		}
	}
	b.feed(b.match.Result(testbed.Home))
	eventually(b.t, "the bet is paid", is(`settlement = 'applied'`))
	b.merchantAction("kick").OK()
	b.awaitCashedOut(returned)
	b.feed(b.match.Result(testbed.Away))
	eventually(b.t, "the bet has a debt", is(`debt > 0`))
}

// The book is the whole world's, so this changes a setting that no other test can tell from the default.
func bookChange(c *casino, _ *operator) adminChange {
	c.exec(`UPDATE sport_settings SET ticket_deadline_seconds = 15`)
	return adminChange{
		path: "/sports", fields: object{"set": object{"ticketDeadlineSeconds": 16}}, state: c.stateOf(`SELECT ticket_deadline_seconds FROM sport_settings`),
		action: offer.ActionSettingsChanged, before: `"ticketDeadlineSeconds":15`, after: `"ticketDeadlineSeconds":16`,
	}
}

func sportsTermsChange(c *casino, k *operator) adminChange {
	id := k.addMerchant(c).ID
	return adminChange{
		path: fmt.Sprintf("/merchants/%d/sports", id), fields: object{"set": object{"debtPolicy": "recover"}},
		state:  c.stateOf(`SELECT COUNT(*) FROM sport_merchant WHERE merchant_id = ?`, id),
		action: bet.ActionTermsChanged, before: `"debtPolicy":"review"`, after: `"debtPolicy":"recover"`,
	}
}

func eventByHand(name string, startsAt time.Time) object {
	return object{"key": uniqueName("key"), "name": object{"en": name}, "startsAt": startsAt}
}

func newEventChange(c *casino, _ *operator) adminChange {
	name := uniqueName("race")
	return adminChange{
		path: "/events", fields: eventByHand(name, time.Now().Add(time.Hour)),
		state:  c.stateOf(`SELECT COUNT(*) FROM sport_event WHERE INSTR(names, ?)`, name),
		action: offer.ActionEventSaved, before: "null", after: name,
	}
}

func startChange(c *casino, k *operator) adminChange {
	first := time.Now().UTC().Add(time.Hour).Truncate(time.Second)
	later := first.Add(time.Hour)
	id := apitest.BodyAs[offer.Heading](k.Post("/events", eventByHand(uniqueName("race"), first))).ID
	return adminChange{
		path: fmt.Sprintf("/events/%d/start", id), fields: object{"startsAt": later}, state: c.stateOf(`SELECT CAST(starts_at AS CHAR) FROM sport_event WHERE id = ?`, id),
		action: offer.ActionEventSaved, before: first.Format(time.RFC3339), after: later.Format(time.RFC3339),
	}
}

func newMarketChange(c *casino, _ *operator) adminChange {
	m := c.openMatch()
	outcomes := []object{{"name": object{"en": "Yes"}, "odds": 19_000}, {"name": object{"en": "No"}, "odds": 18_500}}
	return adminChange{
		path: fmt.Sprintf("/events/%d/markets", m.Event), fields: object{"key": uniqueName("key"), "name": object{"en": "Extra time"}, "outcomes": outcomes},
		state:  c.stateOf(`SELECT COUNT(*) FROM sport_market WHERE event_id = ?`, m.Event),
		action: offer.ActionMarketOpened, before: "null", after: "Extra time",
	}
}

func marketChange(verb string, change adminChange) func(*casino, *operator) adminChange {
	return func(c *casino, _ *operator) adminChange {
		m, change := c.openMatch(), change
		change.path = fmt.Sprint("/markets/", m.Market, verb)
		change.state = c.stateOf(`SELECT CONCAT_WS(' ', status, held, liability_limit) FROM sport_market WHERE id = ?`, m.Market)
		return change
	}
}

var (
	holdChange  = marketChange("/trade", adminChange{fields: object{"held": true}, action: offer.ActionMarketTraded, before: `"held":false`, after: `"held":true`})
	limitChange = marketChange("/limit", adminChange{fields: object{"limit": 500}, action: offer.ActionLimitSet, before: `"limit":null`, after: `"limit":500`})
)

func cancelChange(c *casino, k *operator) adminChange {
	return marketChange("/result", adminChange{
		fields: object{"key": uniqueName("key"), "kind": "bet_cancel", "seenClaims": 0}, action: offer.ActionResulted, before: "null", after: `"kind":"bet_cancel"`,
	})(c, k)
}

func betRetryChange(c *casino, _ *operator) adminChange {
	b := c.world.casino(c.t).unansweredBet("ann", 2000)
	return adminChange{path: b.path("/retry"), state: b.operations, action: bet.ActionRetried, before: `"pending"`, after: `"pending"`}
}

func betDecisionChange(c *casino, _ *operator) adminChange {
	b := c.world.casino(c.t).unansweredBet("ann", 2000)
	return adminChange{
		path: b.path("/resolve"), fields: object{"key": uniqueName("key"), "outcome": "accepted"}, state: b.operations,
		action: bet.ActionResolved, before: `"placement":"pending"`, after: `"placement":"accepted"`,
	}
}

func debtChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	b := deskBet{match: c.openMatch(), bettor: c.player("ann", 2000).joinBook()}
	b.id = b.bet("slip", 2000, b.match.on(testbed.Home)).ID
	b.winAndLoseAfterLeaving(6000)
	return adminChange{
		path: b.path("/debt"), fields: object{"key": uniqueName("key"), "kind": "collect", "amount": 6000}, state: b.operations,
		action: bet.ActionDebtCleared, before: `"debt":6000`, after: `"debt":0`,
	}
}
