package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestProgressInALogIsRareAndSkipsQuickWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		line := newProgressLine(&out)
		for done := range int64(20) {
			line.show("rounds", done, 20)
			time.Sleep(time.Second)
		}
		line.clear()
		assert.Equal(t, "rounds 25%, 15s left\nrounds 75%, 5s left\n", out.String())
	})
}

func TestProgressOnATerminalRewritesOneLineAndClearsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		line := &progressLine{out: &out, terminal: true, pace: terminalPace, due: time.Now().Add(terminalPace.first)}
		line.show("rounds", 0, 4)
		time.Sleep(time.Second)
		line.show("rounds", 1, 4)
		line.show("rounds", 2, 4)
		line.show("bankroll", 0, 0)
		line.clear()
		assert.Equal(t, []string{"", "rounds 25%, 3s left", "bankroll", ""}, strings.Split(out.String(), eraseLine))
	})
}
