package lobby

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// spelling is one way in which platforms say whether play is for real money.
type spelling struct {
	fields     []string
	live, demo []string
	choices    string
}

var (
	yes, no   = []string{"true", "1", "yes"}, []string{"false", "0", "no"}
	spellings = []spelling{
		{
			fields: []string{"mode", "playmode", "gamemode"}, choices: `"real" or "demo"`,
			live: []string{"real", "realmoney", "realplay", "money", "cash"},
			demo: []string{"demo", "fun", "playforfun", "freeplay", "playmoney", "practice"},
		},
		{fields: []string{"demo", "isdemo", "demomode", "fun", "playforfun", "freeplay"}, choices: "true or false", live: no, demo: yes},
		{fields: []string{"real", "isreal", "realmoney"}, choices: "true or false", live: yes, demo: no},
	}
)

// namedMode reports whether a launch asks for play money, however it spells that. It refuses a launch that
// is unclear, since a wrong guess would spend a player's real balance, or show them wins that nobody pays.
func namedMode(fields map[string]jsontext.Value) (demo bool, _ error) {
	said := map[bool]string{}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		value := textOf(fields[field])
		i := slices.IndexFunc(spellings, func(s spelling) bool { return slices.Contains(s.fields, plain(field)) })
		if value == "" || i < 0 {
			continue
		}
		if demo = slices.Contains(spellings[i].demo, plain(value)); !demo && !slices.Contains(spellings[i].live, plain(value)) {
			return false, fmt.Errorf("%s must be %s, not %q", wire.Clip(field, 32), spellings[i].choices, wire.Clip(value, 32))
		}
		said[demo] = wire.Clip(field, 32)
	}
	if len(said) > 1 {
		return false, fmt.Errorf("%s asks for real money, and %s for a demo", said[false], said[true])
	}
	return demo, nil
}

// namedCurrency returns the merchant's currency that a launch asks for, however it spells the field, or "".
func namedCurrency(fields map[string]jsontext.Value, caller catalog.Merchant) (currency string, _ error) {
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		value := textOf(fields[field])
		if value == "" || !slices.Contains([]string{"currency", "currencycode"}, plain(field)) {
			continue
		}
		code, err := caller.ChooseCurrency(value)
		if err != nil {
			return "", fmt.Errorf("%s%s", wire.Clip(field, 32), strings.TrimPrefix(err.Error(), "currency"))
		}
		if currency != "" && code != currency {
			return "", fmt.Errorf("the launch names two currencies, %s and %s", currency, code)
		}
		currency = code
	}
	return currency, nil
}

// textOf returns a string without its quotes, null as "", and any other value as it was written.
func textOf(value jsontext.Value) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return strings.TrimSpace(text)
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// plain makes one of real_money, realMoney and REAL-MONEY.
func plain(name string) string { return strings.ToLower(separators.Replace(name)) }
