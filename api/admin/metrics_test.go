package admin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/devstack"
)

// Without its metric an alert would not only stay quiet, but resolve.
func TestARedisThatHangsHidesNoMetricThatComesFromMySQL(t *testing.T) {
	silent, err := devstack.Listen(0)
	require.NoError(t, err)
	defer silent.Close()
	o := newOffice(t, "SLOTD_REDIS_URL", "redis://"+silent.Addr().String())

	scraped := apitest.Send(t, http.MethodGet, o.AdminURL+"/metrics", http.Header{}, "").Body
	assert.Contains(t, scraped, "\nslotd_presence_trusted 0\n")
	for _, name := range []string{"slotd_transfers_held", "slotd_reports_behind_seconds", "slotd_bets_oldest_pending_seconds", "slotd_awards_oldest_seconds"} {
		assert.True(t, strings.Contains(scraped, "\n"+name+" "), "%s is missing", name)
	}
}
