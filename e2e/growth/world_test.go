package growth_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/slots/water"
)

// world is what the paths share.
type world struct {
	*fixture.Fixture
	past
	cascades, jackpots ids.Game
	reports            report.Reports
	players            []*fixture.Player // The crowd that is connected.
}

func newWorld(t *testing.T, f *fixture.Fixture, p past) *world {
	server := httptest.NewServer(http.HandlerFunc(emptyHub))
	t.Cleanup(server.Close)
	hub := centrifugo.New(server.URL, "")
	f.Cashier.Hub, f.Cashier.Presence, f.Dealer.Hub = hub, presence.New(hub, f.Redis), hub
	f.Dealer.Water = water.New(f.DB, f.Redis)
	return &world{Fixture: f, past: p, reports: f.Follow(), cascades: f.Game(testbed.Saga), jackpots: f.Game(testbed.Lucky)}
}

// emptyHub is a Centrifugo that takes every command, and at which nobody is present.
func emptyHub(out http.ResponseWriter, in *http.Request) {
	var batch struct {
		Commands []any `json:"commands"`
	}
	if err := json.UnmarshalRead(in.Body, &batch); err != nil {
		http.Error(out, err.Error(), http.StatusBadRequest)
		return
	}
	replies := strings.Repeat(`,{"presence": {"presence": {}}}`, len(batch.Commands))
	_, _ = out.Write([]byte(`{"replies": [` + replies[1:] + `]}`)) // The caller sees what went wrong.
}

// together has the whole crowd do something at once.
func (w *world) together(do func(*fixture.Player)) {
	testbed.Race(len(w.players), func(i int) { do(w.players[i]) })
}

// trustPresence spares the wait after Redis was emptied, for the next few seconds.
func (w *world) trustPresence(t *testing.T) {
	poll, err := w.Cashier.Presence.Poll(t.Context(), nil)
	require.NoError(t, err)
	require.NoError(t, w.Cashier.Presence.SkipWarmUp(t.Context(), poll))
}

// inLanes does something for each of a crowd, a few at a time, since a merchant takes only so many calls at once.
func inLanes(do func(i int)) {
	const lanes = 8
	testbed.Race(lanes, func(lane int) {
		for i := lane; i < crowd; i += lanes {
			do(i)
		}
	})
}
