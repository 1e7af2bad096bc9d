package uof

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SortSpecifiers puts specifiers such as "b=2|a=1" in the order of their names, so that one market has one key.
func SortSpecifiers(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", nil
	}
	if err := checkID(text, MaxSpecifiersLength); err != nil {
		return "", err
	}
	values := map[string]string{}
	for pair := range strings.SplitSeq(text, "|") {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if name == "" || value == "" {
			return "", errors.New("must be name=value, or several of those joined by |")
		}
		if values[name] != "" {
			return "", fmt.Errorf("must not give %q twice", name)
		}
		values[name] = value
	}
	pairs := slices.Sorted(maps.Keys(values))
	for i, name := range pairs {
		pairs[i] = name + "=" + values[name]
	}
	return strings.Join(pairs, "|"), nil
}

// Variant is the specifier that chooses among a market's descriptions, or "".
func (k MarketKey) Variant() string { return k.specifier("variant") }

func (k MarketKey) specifier(name string) string {
	for pair := range strings.SplitSeq(k.Specifiers, "|") {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value
		}
	}
	return ""
}
