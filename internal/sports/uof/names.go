package uof

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Title is what to call the event, or "" if nothing names it.
func (n Names) Title() string {
	switch {
	case n.Name != "":
		return n.Name
	case len(n.Competitors) == 2 && n.Competitors[0].Name != "" && n.Competitors[1].Name != "":
		return n.Competitors[0].Name + " v " + n.Competitors[1].Name
	}
	return n.Tournament
}

// Lookup gives the name of a competitor or a player.
func (n Names) Lookup(id string) (name string, ok bool) {
	for _, list := range [][]Named{n.Players, n.Competitors} {
		if i := slices.IndexFunc(list, func(c Named) bool { return c.ID == id && c.Name != "" }); i >= 0 && id != "" {
			return list[i].Name, true
		}
	}
	return "", false
}

var (
	placeholder = regexp.MustCompile(`\{[^{}]*\}`)
	sum         = regexp.MustCompile(`^\(\s*(\w+)\s*([-+])\s*([0-9.]+)\s*\)$`)
	// number has no exponent, so that no specifier makes a huge value.
	number = regexp.MustCompile(`^[-+]?[0-9]{1,18}(\.[0-9]{1,18})?$`)
)

// Fill makes the name of a market or an outcome from its description. It fails, rather than show a player half a name.
//
//	{$competitor1} {$event}   a side, and the event's title
//	{total}                   a specifier
//	{+hcp} {-hcp}             one with its sign, and with the opposite sign
//	{!setnr}                  one as an English ordinal
//	{%player}                 the player or competitor whose id it is
//	{(goalnr+1)} {!(nr-1)}    a sum, wherever a number may stand
func (n Names) Fill(template string, k MarketKey) (name string, ok bool) {
	ok = !strings.ContainsAny(placeholder.ReplaceAllString(template, ""), "{}")
	name = placeholder.ReplaceAllStringFunc(template, func(braced string) string {
		text := n.fillOne(braced[1:len(braced)-1], k)
		ok = ok && text != ""
		return text
	})
	if !ok {
		return "", false
	}
	return clip(name), true
}

// fillOne gives "" for what it cannot fill.
func (n Names) fillOne(expression string, k MarketKey) string {
	if expression == "" {
		return ""
	}
	switch operator, operand := expression[0], expression[1:]; operator {
	case '$':
		return n.entity(operand)
	case '%':
		name, _ := n.Lookup(k.specifier(operand))
		return name
	case '(':
		return plain(k.evaluate(expression))
	case '!':
		return ordinal(k.evaluate(operand))
	case '+', '-':
		return signed(k.evaluate(operand), operator == '-')
	}
	return k.specifier(expression)
}

func (n Names) entity(name string) string {
	if name == "event" {
		return n.Title()
	}
	digits, found := strings.CutPrefix(name, "competitor")
	position, err := strconv.Atoi(digits)
	if !found || err != nil || position < 1 || position > len(n.Competitors) {
		return ""
	}
	return n.Competitors[position-1].Name
}

// evaluate gives the value of a specifier or of a sum, or nil if that is no number.
func (k MarketKey) evaluate(operand string) *big.Rat {
	parts := sum.FindStringSubmatch(operand)
	if parts == nil {
		return parseNumber(k.specifier(operand))
	}
	left, right := parseNumber(k.specifier(parts[1])), parseNumber(parts[2]+parts[3])
	if left == nil || right == nil {
		return nil
	}
	return left.Add(left, right)
}

func parseNumber(text string) *big.Rat {
	if !number.MatchString(text) {
		return nil
	}
	value, _ := new(big.Rat).SetString(text)
	return value
}

func plain(value *big.Rat) string {
	if value == nil {
		return ""
	}
	digits, _ := value.FloatPrec()
	return value.FloatString(digits)
}

func signed(value *big.Rat, opposite bool) string {
	if value == nil {
		return ""
	}
	if opposite {
		value.Neg(value)
	}
	if value.Sign() > 0 {
		return "+" + plain(value)
	}
	return plain(value)
}

func ordinal(value *big.Rat) string {
	if value == nil || !value.IsInt() || value.Sign() < 0 {
		return ""
	}
	n, suffix := value.Num().Int64(), "th"
	if last := n % 10; n%100/10 != 1 && last >= 1 && last <= 3 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return plain(value) + suffix
}
