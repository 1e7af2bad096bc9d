// Package maxima tests the largest inputs that slotd takes. The race detector would slow them tenfold.
package maxima

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestMathAtTheStatedMaximaIsUploadedStudiedAndStored(t *testing.T) {
	database, ann := testbed.DB(t), testbed.Author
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
