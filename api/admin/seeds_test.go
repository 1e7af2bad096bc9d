package admin_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestStaffAreWarnedOfWhatProvablyFairPublishesAndNeverSeeASecretSeed(t *testing.T) {
	s := newShop(t)
	s.boss.Patch(s.path, object{"market": object{"provablyFair": true}}).Refused(http.StatusBadRequest, "need a fixed RTP")
	on := object{"market": object{"provablyFair": true, "fixedRtp": true}}
	s.boss.Patch(s.path+"?warnings=stop", on).Refused(http.StatusConflict, "become public for good")
	s.boss.Patch(s.path, on).OK()

	p := s.Admit(s.Game(testbed.Dice), 1000)
	p.ChooseSeed("mine")
	round := p.Finish(p.Spin(100)).Round
	seen := s.boss.Get(fmt.Sprint("/rounds/", round)).OK()
	assert.Contains(t, seen, `"counter":1`)
	seen += s.boss.Get(fmt.Sprint("/players/", p.ID)).OK()

	seed, err := s.Seeds().Reveal(t.Context(), p.ID, p.Commitment, nil)
	require.NoError(t, err)
	assert.NotContains(t, seen, seed.ServerSeed.String())
}
