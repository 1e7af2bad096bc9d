package progress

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
		line := New(&out)
		for done := range int64(20) {
			line.Show("rounds", done, 20)
			time.Sleep(time.Second)
		}
		line.Clear()
		assert.Equal(t, "rounds 25%, 15s left\nrounds 75%, 5s left\n", out.String())
	})
}

func TestProgressOnATerminalRewritesOneLineAndClearsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		line := &Line{out: &out, terminal: true, pace: terminalPace, due: time.Now().Add(terminalPace.first)}
		line.Show("rounds", 0, 4)
		time.Sleep(time.Second)
		line.Show("rounds", 1, 4)
		line.Show("rounds", 2, 4)
		line.Show("bankroll", 0, 0)
		line.Clear()
		assert.Equal(t, []string{"", "rounds 25%, 3s left", "bankroll", ""}, strings.Split(out.String(), eraseLine))
	})
}
