package provider

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMarketsAreJudgedByTheScore(t *testing.T) {
	won, lost, void := Result{Won: true}, Result{}, Result{VoidHalves: 2}
	halfWon, halfLost := Result{Won: true, VoidHalves: 1}, Result{VoidHalves: 1}
	// Winner, draw no bet, handicap -0.75, total 2.25, total 3.5, both to score.
	for final, want := range map[score][][]Result{
		{1, 1}: {{lost, won, lost}, {void, void}, {lost, won}, {halfLost, halfWon}, {lost, won}, {won, lost}},
		{1, 0}: {{won, lost, lost}, {won, lost}, {halfWon, halfLost}, {lost, won}, {lost, won}, {lost, won}},
		{3, 1}: {{won, lost, lost}, {won, lost}, {won, lost}, {won, lost}, {won, lost}, {won, lost}},
		{0, 3}: {{lost, lost, won}, {lost, won}, {lost, won}, {won, lost}, {lost, won}, {lost, won}},
	} {
		for i, m := range markets {
			assert.Equal(t, want[i], m.judge(final), "%s %s at %v", m.name[0], m.specifiers, final)
		}
	}
}

func TestWhatIsAlreadyDecidedHasNoPrice(t *testing.T) {
	both := markets[len(markets)-1]
	assert.Equal(t, []int{0, 0}, both.prices(outlook{score{1, 1}, 1, 1}))
	// The away side fails to score with a chance of 1/e.
	assert.Equal(t, []int{150, 258}, both.prices(outlook{score{1, 0}, 1, 1}))
}

func TestTheSeedChoosesTheMatches(t *testing.T) {
	finals := func(seed uint64) (all []score) {
		for number := range uint64(10) {
			all = append(all, newMatch(record{Number: number, Seed: seed}).final)
		}
		return all
	}
	first := finals(1)
	require.NotEqual(t, first, finals(2))
	require.Equal(t, first, finals(1))
}
