package admin_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/buildinfo"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/office/staff"
)

func TestStaffSeeTheBinarysVersion(t *testing.T) {
	o := newOffice(t)
	shown := apitest.BodyAs[buildinfo.Info](o.shared(staff.Viewer).Get("/version"))
	assert.Equal(t, app.Version(), shown)

	var migrated int64
	require.NoError(t, o.DB.QueryRowContext(t.Context(), `SELECT MAX(version_id) FROM goose_db_version`).Scan(&migrated))
	assert.Equal(t, migrated, shown.Schema)
}

func TestMetricsOfARoleWithoutTheBackOfficeGiveTheVersion(t *testing.T) {
	scraped, v := httptest.NewRecorder(), app.Version()
	newOffice(t).Handlers([]string{"worker"}).Admin.ServeHTTP(scraped, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	assert.Contains(t, scraped.Body.String(), fmt.Sprintf(`slotd_build_info{commit=%q,dirty="%t",fair_format="%d",game_format="%d",go=%q,release=%q,schema="%d"} 1`,
		v.Commit, v.Dirty, v.Formats.ProvablyFair, v.Formats.Game, v.Go, v.Release, v.Schema))
}
