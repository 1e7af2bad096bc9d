package office_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMathGoesLiveOnlyOnceStudiedFoundSoundAndApproved(t *testing.T) {
	d := open(t)
	studies := office.Studies{DB: d.DB, Rounds: 1000}
	version := func(number string) catalog.Files {
		files := testbed.Blank.Files(t, d.p.Game)
		files.Strips = bytes.Replace(bytes.ReplaceAll(files.Strips, []byte(`[["A"]`), []byte(`[["C"]`)), []byte(`"version": 1`), []byte(`"version": `+number), 1)
		return files
	}
	upload := func(files catalog.Files) int64 {
		request, err := d.Upload(t.Context(), ann, testbed.Name(), files)
		require.NoError(t, err)
		return request.ID
	}
	_, err := d.Upload(t.Context(), ann, testbed.Name(), version("1"))
	require.ErrorContains(t, err, "version 1 is stored with other content")
	_, err = d.Upload(t.Context(), ann, testbed.Name(), version("x"))
	require.ErrorContains(t, err, "strips.json")

	boastful, sound := upload(testbed.Stating(version("2"), 9400, 9600, 9800)), upload(version("3"))
	capped := version("4") // It returns 200%, and its cap keeps the exact answer from saying so for certain.
	capped.Paytable = bytes.Replace(capped.Paytable, []byte(`"version": 1`), []byte(`"version": 2, "maxWinX": 1000`), 1)
	capped.Strips = []byte(`{"version": 4, "paytableVersion": 2, "tables": {"calm.mid": {"reels": [["A"], ["A"], ["A"]]}}}`)
	unproven := upload(capped)
	_, err = d.Approve(t.Context(), bob, sound)
	require.ErrorContains(t, err, "has not finished simulating")
	for range 3 {
		require.NoError(t, studies.StudyNext(t.Context()))
	}
	_, err = d.Approve(t.Context(), bob, boastful)
	require.ErrorContains(t, err, "states an RTP of 94.00%")
	_, err = d.Approve(t.Context(), bob, unproven)
	require.ErrorContains(t, err, "too short")
	report, err := d.ParSheet(t.Context(), sound)
	require.NoError(t, err)
	assert.Contains(t, string(report), string(d.p.Game))

	old := d.p.Spin(100)
	_, err = d.Approve(t.Context(), bob, sound)
	require.NoError(t, err)
	d.f.Dealer.Catalog = testbed.Catalog(d.DB)
	d.p.Finish(old)
	assert.JSONEq(t, `[["C","B","B"]]`, string(d.p.Spin(100).Grid))

	round, err := d.Round(t.Context(), old.Round)
	require.NoError(t, err)
	assert.Equal(t, 1, round.StripsVersion)
	assert.Empty(t, round.Difference, "the old round still draws from its own math")
}

func TestUploadOfAWorkerThatDiedIsTakenOver(t *testing.T) {
	database := testbed.DB(t)
	o := office.Office{DB: database}
	request, err := o.Upload(t.Context(), ann, "key", testbed.Blank.Files(t, "fresh"))
	require.NoError(t, err)
	studied := func(dueIn int) bool {
		testbed.Exec(t, database, `UPDATE math_upload SET study_at = NOW(6) + INTERVAL ? MINUTE`, dueIn)
		require.NoError(t, office.Studies{DB: database, Rounds: 1000}.StudyNext(t.Context()))
		request, err = o.Request(t.Context(), request.ID)
		require.NoError(t, err)
		return request.Findings != nil
	}
	assert.False(t, studied(1))
	assert.True(t, studied(-1))
}

func TestNewGameIsListedUnlessItsApproverKeepsItBack(t *testing.T) {
	t.Parallel()
	database := testbed.DB(t)
	o := office.Office{DB: database}
	approve := func(files catalog.Files, choices office.Choices) {
		request, err := o.Upload(t.Context(), ann, testbed.Name(), files)
		require.NoError(t, err)
		require.NoError(t, office.Studies{DB: database, Rounds: 1000}.StudyNext(t.Context()))
		_, err = o.ApproveAs(t.Context(), bob, request.ID, choices)
		require.NoError(t, err)
	}
	approve(testbed.Blank.Files(t, "kept"), office.Choices{Delisted: true})
	approve(testbed.Blank.Files(t, "shown"), office.Choices{})
	approve(testbed.Blank.Files(t, "shown"), office.Choices{Delisted: true})
	assert.Equal(t, []string{"shown"}, testbed.Column[string](t, database, `SELECT id FROM game WHERE listed AND id IN ('kept', 'shown')`))
}
