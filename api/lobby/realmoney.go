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

// checkRealMoney refuses a launch that asks for play money, since its player would lose their real
// balance. Other platforms name these fields in many ways, and here it is not safe to ignore one.
func checkRealMoney(fields map[string]jsontext.Value) error {
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		value := textOf(fields[field])
		if value == "" {
			continue
		}
		name, sent := wire.Clip(field, 32), wire.Clip(value, 32)
		switch plain(field) {
		case "mode", "playmode", "gamemode":
			if !slices.Contains([]string{"real", "realmoney", "realplay", "money", "cash"}, plain(value)) {
				return fmt.Errorf(`%s must be "real" or left out, not %q: there is only play for real money`, name, sent)
			}
		case "demo", "isdemo", "demomode", "fun", "playforfun", "freeplay":
			if !slices.Contains([]string{"false", "0", "no"}, plain(value)) {
				return fmt.Errorf("%s must be false or left out, not %q: there is only play for real money", name, sent)
			}
		case "real", "isreal", "realmoney":
			if !slices.Contains([]string{"true", "1", "yes"}, plain(value)) {
				return fmt.Errorf("%s must be true or left out, not %q: there is only play for real money", name, sent)
			}
		}
	}
	return nil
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
