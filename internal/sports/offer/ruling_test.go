package offer_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
)

// claims reads "A1:win B7:rollback …" in the order of arrival: a producer, its timestamp, and what it says. S is staff, and _ names no producer.
func claims(text string) (all offer.Claims) {
	for i, word := range strings.Fields(text) {
		who, said, _ := strings.Cut(word, ":")
		stamp, _ := strconv.ParseInt(who[1:], 10, 64)
		win, loss := map[string]odds.Result{"x": odds.Win}, map[string]odds.Result{"x": odds.Loss}
		c := map[string]offer.Claim{
			"win":            {Kind: uof.Settlement, Results: win, Confirmed: true, Pays: true},
			"loss":           {Kind: uof.Settlement, Results: loss, Confirmed: true, Pays: true},
			"live-win":       {Kind: uof.Settlement, Results: win},
			"paid-live-win":  {Kind: uof.Settlement, Results: win, Pays: true},
			"undecided":      {Kind: uof.Settlement, Confirmed: true, Pays: true},
			"rollback":       {Kind: uof.SettlementRollback},
			"rollback-x":     {Kind: uof.SettlementRollback, Outcomes: []string{"x"}},
			"rollback-other": {Kind: uof.SettlementRollback, Outcomes: []string{"y"}},
			"cancel":         {Kind: uof.Cancel},
			"uncancel":       {Kind: uof.CancelRollback},
		}[said]
		c.Message, c.Stamp, c.Producer = offer.MessageID(i+1), stamp, map[byte]uof.Producer{'A': 1, 'B': 3, 'S': uof.Staff}[who[0]]
		all = append(all, c)
	}
	return all
}

func TestWhatStandsOfAMarketsClaims(t *testing.T) {
	for text, want := range map[string]string{
		"A1:win":                    "decided win",
		"A1:win A2:undecided":       "decided win",
		"A1:win A2:loss":            "decided loss",
		"A2:loss A1:win":            "decided loss",
		"A1:win A1:rollback":        "undecided",
		"A2:rollback A1:win":        "undecided",
		"A1:win A2:rollback A3:win": "decided win",
		"A3:win A1:win A2:rollback": "decided win",
		"A1:win A2:rollback-x":      "undecided",
		"A1:win A2:rollback-other":  "decided win",

		"A1:live-win":              "unconfirmed win",
		"A1:loss A2:live-win":      "decided loss",
		"A1:paid-live-win B1:loss": "decided loss",

		"A1:paid-live-win A2:live-win": "unconfirmed win",

		"A1:win B1:rollback B2:live-win":         "unconfirmed win",
		"A1:win B1:rollback B2:loss":             "decided loss",
		"A1:win B9:win":                          "decided win",
		"A1:win B9:loss":                         "disputed",
		"A9:win B1:loss":                         "disputed",
		"A1:win B1:loss A2:rollback":             "decided loss",
		"A9:win B1:rollback":                     "undecided",
		"B9:rollback A1:win":                     "decided win",
		"A1:win B1:win B2:rollback":              "decided win",
		"A1:win B1:win B2:loss A2:rollback":      "decided loss",
		"A1:win B1:loss S0:loss":                 "decided loss",
		"A1:win S0:loss A2:win":                  "disputed",
		"S0:loss A1:rollback":                    "decided loss",
		"A1:win B1:win S0:rollback":              "undecided",
		"S0:win S0:loss":                         "decided loss",
		"A1:win A2:cancel":                       "refunded",
		"A1:cancel A2:win":                       "refunded",
		"A1:win B1:loss A2:cancel":               "refunded",
		"A1:win A2:cancel A3:uncancel":           "decided win",
		"A3:uncancel A2:cancel":                  "undecided",
		"A1:cancel A2:uncancel A3:cancel":        "refunded",
		"A9:cancel B9:cancel _1:uncancel":        "undecided",
		"S0:cancel A1:uncancel _1:uncancel":      "refunded",
		"A1:cancel A2:rollback":                  "refunded",
		"A1:cancel B1:cancel B2:uncancel":        "refunded",
		"A1:cancel B1:cancel S0:uncancel A2:win": "decided win",
	} {
		r := claims(text).Rule("x", time.Now())
		got := string(r.Standing)
		if r.Result != nil && r.Standing != offer.Refunded {
			got += map[bool]string{true: " win", false: " loss"}[r.Result.Won]
		}
		assert.Equal(t, want, got, text)
	}
}
