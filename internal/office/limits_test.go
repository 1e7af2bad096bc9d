package office_test

import (
	"bytes"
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

func TestMathAtTheStatedMaximaIsUploadedStudiedAndStored(t *testing.T) {
	t.Parallel()
	database := testbed.DB(t)
	o := office.Office{DB: database, Catalog: testbed.Catalog(database)}
	files := testbed.Largest("largest", 400_000)
	request, err := o.Upload(t.Context(), ann, "key", files)
	require.NoError(t, err)
	require.NoError(t, office.Studies{DB: database, Rounds: 1}.StudyNext(t.Context()))
	report, err := o.ParSheet(t.Context(), request.ID)
	require.NoError(t, err)
	assert.Greater(t, len(report), 1<<24, "more than its column holds")
	assert.True(t, bytes.Contains(report, []byte("</html>")))

	_, err = o.Catalog.AddGame(t.Context(), ann, files, catalog.GameOptions{})
	require.NoError(t, err)
	assert.Equal(t, len(files.Strips), testbed.Get[int](t, database, `SELECT LENGTH(strips) FROM math_version`))

	files = testbed.Largest("larger", 400_001)
	_, err = o.Upload(t.Context(), ann, "more", files)
	require.ErrorContains(t, err, "want at most 400000 symbols on all the strips together, found 408000")
}
