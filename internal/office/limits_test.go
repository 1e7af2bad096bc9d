package office_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

func TestMathWithTooLargeARoundIsRefusedWhereverItIsNew(t *testing.T) {
	t.Parallel()
	const cause = "a round can be too large: one of 5000 steps, with 4999 free spins"
	database := testbed.DB(t)
	o := office.Office{DB: database, Catalog: testbed.Catalog(database)}
	flood, trickle := testbed.Flood("flood", 5000), testbed.Flood("flood", 1)

	_, err := o.Catalog.AddGame(t.Context(), ann, flood, catalog.GameOptions{})
	require.ErrorContains(t, err, cause)
	_, err = o.Upload(t.Context(), ann, "flood", flood)
	require.ErrorContains(t, err, cause)

	sheet, err := parsheet.Study(t.Context(), parsheet.Files{Paytable: flood.Paytable, Strips: flood.Strips}, parsheet.Options{})
	require.NoError(t, err)
	assert.Contains(t, sheet.Text(), "!!! WARNING: calm.mid: A server will refuse it as new math, because "+cause)

	// An upload that an earlier release took, and found sound.
	waiting, err := o.Upload(t.Context(), ann, "waiting", trickle)
	require.NoError(t, err)
	testbed.Exec(t, database, `UPDATE math_upload SET paytable = ?, study_at = NULL, findings = '{}'`, flood.Paytable)
	_, err = o.Approve(t.Context(), bob, waiting.ID)
	require.ErrorContains(t, err, cause)

	// A version that an earlier release stored.
	_, err = o.Catalog.AddGame(t.Context(), ann, trickle, catalog.GameOptions{})
	require.NoError(t, err)
	math, err := engine.Load(flood.Paytable, flood.Strips)
	require.NoError(t, err)
	hash, _ := math.Fingerprints()
	testbed.Exec(t, database, `UPDATE math_version SET paytable = ?, paytable_hash = ?`, flood.Paytable, hash[:])
	_, err = o.Catalog.AddGame(t.Context(), ann, flood, catalog.GameOptions{Name: "Renamed"})
	require.NoError(t, err)
}
