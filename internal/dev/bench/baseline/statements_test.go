package baseline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Every ratio ever reported is against this round.
func TestRoundKeepsItsRoundTripsAndTheirOrder(t *testing.T) {
	var verbs []string
	for _, s := range losingRound(1, 1) {
		verbs = append(verbs, strings.Fields(s.text)[0])
		assert.Len(t, s.args, strings.Count(s.text, "?"), s.text)
	}
	assert.Equal(t, strings.Fields(`
		SELECT SELECT SELECT
		BEGIN SELECT SELECT INSERT INSERT UPDATE INSERT UPDATE COMMIT
		BEGIN SELECT SELECT SELECT SELECT UPDATE UPDATE UPDATE COMMIT`), verbs)
}
