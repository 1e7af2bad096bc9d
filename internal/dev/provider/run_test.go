package provider

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/uof"
)

// onFakeClock runs a provider at its usual speed. A sleep there takes no time.
func onFakeClock(t *testing.T, test func(t *testing.T, s *platform, p *Provider)) {
	synctest.Test(t, func(t *testing.T) {
		s := newPlatform(t)
		p := s.open(Config{Seed: 8})
		s.run(p)
		synctest.Wait()
		test(t, s, p)
	})
}

// requireSettled finishes, and checks that every event which slotd has heard of ends with its true results.
func requireSettled(t *testing.T, s *platform, p *Provider) {
	t.Helper()
	require.NoError(t, p.Finish(t.Context()))
	results := s.results()
	for _, m := range s.messages() {
		if m.Event != "" {
			require.Contains(t, results, Selection{m.Event, winner.id, "", "1"})
		}
	}
	require.Equal(t, p.Books().Results, results)
}

func TestAMatchIsOfferedHandedOverPlayedAndSettled(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, p *Provider) {
		event := s.await(ofKind(uof.FixtureKind)).Event
		time.Sleep(3 * defaultMatchLength)
		require.Regexp(t, `^FFppppH(l|Sl)+EuC$`, s.story(event))

		var final string
		for _, m := range s.messages() {
			if m.Event == event && m.State != nil {
				final = m.State.Score
				assert.Equal(t, m.State.Phase == uof.Upcoming, m.Producer == uof.Producer(preMatch))
			}
		}
		goals := int(final[0]-'0') + int(final[2]-'0')
		require.Positive(t, goals, "the seed must give a match with a goal")
		assert.Equal(t, goals, strings.Count(s.story(event), "S"))
		assert.Equal(t, final[0] > final[2], s.results()[Selection{event, winner.id, "", "1"}].Won)
		requireSettled(t, s, p)
	})
}

func TestSomeMatchesAreAlwaysUpcomingAndLiveWithNoTeamInTwo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, _ *Provider) {
		for range 40 {
			phases, sides := map[string]uof.Phase{}, map[string][]uof.Named{}
			for _, m := range s.messages() {
				if m.State != nil {
					phases[m.Event] = m.State.Phase
				} else if m.Fixture != nil {
					sides[m.Event] = m.Fixture.Competitors
				}
			}
			count, busy := map[uof.Phase]int{}, map[string]bool{}
			for event, phase := range phases {
				count[phase]++
				for _, side := range sides[event] {
					if phase != uof.Ended {
						require.False(t, busy[side.ID], side.Name)
						busy[side.ID] = true
					}
				}
			}
			require.GreaterOrEqual(t, min(count[uof.Upcoming], count[uof.Live]), 2)
			time.Sleep(23 * time.Second)
		}
	})
}

func TestEverythingOfferedHasANameInBothLanguages(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, _ *Provider) {
		offer := s.await(func(m uof.Message) bool { return m.State != nil && m.State.Phase == uof.Upcoming })
		all := s.messages()
		for lang, script := range map[string]string{"en": `[A-Z]`, "zh": `\p{Han}`} {
			names := all[slices.IndexFunc(all, func(m uof.Message) bool { return m.Event == offer.Event && m.Lang == lang })].Fixture.Names
			described := all[slices.IndexFunc(all, func(m uof.Message) bool { return m.Kind == uof.Descriptions && m.Lang == lang })].Descriptions
			for _, market := range offer.Markets {
				d := described[slices.IndexFunc(described, func(d uof.Description) bool { return d.Type == market.Type })]
				require.Len(t, d.Outcomes, len(market.Outcomes))
				for _, o := range d.Outcomes {
					name, _ := names.Fill(o.Name, market.MarketKey)
					assert.Regexp(t, script, name)
				}
			}
		}
	})
}

func TestEachProducerSendsAliveInTime(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, _ *Provider) {
		for _, from := range []producer{live, live, preMatch, preMatch} {
			began := time.Now()
			s.await(func(m uof.Message) bool { return m.Subscribed && m.Producer == uof.Producer(from) })
			require.Less(t, time.Since(began), 10*time.Second)
		}
	})
}

func TestRecoveryPricesEachMatchAgainAndThenEnds(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, _ *Provider) {
		before := len(s.messages())
		s.with(func() { s.down[uof.Producer(preMatch)] = true })
		assert.EqualValues(t, preMatch, s.await(ofKind(uof.SnapshotComplete)).Producer)
		time.Sleep(aliveEvery + time.Second) // Past the next alive, and short of the next price that is due anyway.
		synctest.Wait()

		var kinds []uof.Kind
		for _, m := range s.messages()[before:] {
			if m.Producer == uof.Producer(preMatch) && m.Kind != uof.Alive {
				kinds = append(kinds, m.Kind)
			}
		}
		assert.Equal(t, []uof.Kind{uof.OddsChange, uof.OddsChange, uof.OddsChange, uof.SnapshotComplete}, kinds)
	})
}

func TestAnOutageLosesNoResultAndKeepsTheOrder(t *testing.T) {
	for name, set := range map[string]func(s *platform, p *Provider, on bool){
		"silent": func(_ *platform, p *Provider, on bool) { p.SetFaults(Faults{Silent: on}) },
		"slotd is down": func(s *platform, _ *Provider, on bool) {
			s.with(func() { s.status = map[bool]int{true: http.StatusServiceUnavailable}[on] })
		},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, s *platform, p *Provider) {
				before := len(s.messages())
				set(s, p, true)
				time.Sleep(time.Hour)
				require.Len(t, s.messages(), before)
				set(s, p, false)
				s.await(isConfirmed)
				time.Sleep(time.Second)

				assert.Less(t, len(s.messages()), before+60, "odds that went out of date are not sent")
				requireSettled(t, s, p)
				stamped := slices.DeleteFunc(s.messages(), func(m uof.Message) bool { return m.Timestamp == 0 })
				for i, m := range stamped[1:] {
					require.Greater(t, m.Timestamp, stamped[i].Timestamp)
				}
			})
		})
	}
}

func TestARefusedMessageIsCountedAndHoldsUpNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, p *Provider) {
		s.with(func() { s.status = http.StatusBadRequest })
		require.NoError(t, p.Finish(t.Context()))
		assert.Positive(t, p.Books().Refused)
	})
}

func TestAWrongResultIsRolledBackAndCorrected(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, p *Provider) {
		p.SetFaults(Faults{WrongResults: true})
		event := s.await(isConfirmed).Event
		home := Selection{event, winner.id, "", "1"}
		wrong := s.results()[home]
		p.SetFaults(Faults{})
		time.Sleep(defaultMatchLength / 3)

		assert.Regexp(t, `EuCREC$`, s.story(event))
		assert.NotEqual(t, wrong, s.results()[home])
		requireSettled(t, s, p)
		assert.Equal(t, 1, p.Books().Corrected)
	})
}

func TestFinishCorrectsAtOnceAndStartsNoMore(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, p *Provider) {
		p.SetFaults(Faults{WrongResults: true, RepeatMessages: true})
		s.await(isConfirmed)
		p.SetFaults(Faults{Silent: true})
		began := time.Now()
		requireSettled(t, s, p)
		assert.Less(t, time.Since(began), 2*time.Second)
		s.with(func() { assert.Positive(t, s.repeats) })

		before := len(s.messages())
		time.Sleep(defaultMatchLength)
		for _, m := range s.messages()[before:] {
			require.Equal(t, uof.Alive, m.Kind)
		}
	})
}

func TestARestartStrandsNoMatchAndForgetsNoCorrection(t *testing.T) {
	s, c := newPlatform(t), Config{MatchLength: 2 * time.Second, DSN: testbed.EmptyDSN(t)}
	first := s.open(c)
	first.SetFaults(Faults{WrongResults: true})
	stop := s.run(first)
	s.await(isConfirmed)
	stop()

	c.Seed++
	second := s.open(c)
	s.run(second)
	require.NoError(t, second.Finish(t.Context()))

	results := second.Books().Results
	for selection, result := range first.Books().Results {
		results[selection] = result
	}
	assert.Equal(t, results, s.results())
	for _, m := range s.messages() {
		if m.Event != "" {
			require.Contains(t, results, Selection{m.Event, winner.id, "", "1"})
		}
	}
	assert.Empty(t, s.open(c).playing)
}
