package parsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
)

// when keeps a sentence for the games of which it is true.
func when(so bool, sentence string) string {
	if so {
		return sentence
	}
	return ""
}

func filled(all ...string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return text == "" })
}

func sentences(all ...string) string { return strings.Join(filled(all...), " ") }

// listed joins words as a sentence does.
func listed(words []string) string { return joined(words, " and ") }

func either(words []string) string { return joined(words, " or ") }

func joined(words []string, beforeLast string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + beforeLast + words[last]
	}
	return strings.Join(words, "")
}

func factor(n int64) string { return "×" + whole(n) }

func eachFactor(all []int64) (factors []string) {
	for _, n := range all {
		factors = append(factors, factor(n))
	}
	return factors
}

// drawn writes each value, with its chance if there are several.
func drawn(w engine.Weights, write func(int64) string) string {
	var values []string
	for value, chance := range w.All() {
		digits := significant(100*chance, 4)
		if strings.Contains(digits, ".") {
			digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
		}
		values = append(values, write(value)+when(w.Drawn(), " ("+digits+"%)"))
	}
	return either(values)
}

func byReel(all []engine.Weights, write func(int64) string) string {
	var reels []string
	alike := true
	for col, w := range all {
		alike = alike && drawn(w, write) == drawn(all[0], write)
		reels = append(reels, fmt.Sprintf("%s on reel %d", drawn(w, write), col+1))
	}
	if alike {
		return drawn(all[0], write)
	}
	return strings.Join(reels, "; ")
}

// A countStep is a range of counts that bring the same.
type countStep struct {
	count        int
	name, brings string
}

// stepsOf takes counts below the first step to bring "".
func stepsOf(highest int, brings func(count int) string) (steps []countStep) {
	until := 0
	for count := highest; count > 0; count-- {
		if brings(count) == brings(count-1) {
			continue
		}
		name := whole(int64(count))
		if until == 0 {
			name += " or more"
		} else if until > count {
			name += " to " + whole(int64(until))
		}
		steps, until = append(steps, countStep{count, name, brings(count)}), count-1
	}
	slices.Reverse(steps)
	return steps
}

func byCount(table *engine.ScatterTable, write func(int64) string) func(count int) string {
	return func(count int) string { return unlessZero(table[count], write(table[count])) }
}
