package office

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// NewMath makes uploaded files a game's math, or a new game. It always needs a second person.
type NewMath struct {
	Game            ids.Game `json:"gameId"`
	PaytableVersion int      `json:"paytableVersion"`
	StripsVersion   int      `json:"stripsVersion"`
	// These are of the files' bytes, so that an approver can hold them against a lab's report.
	PaytableSHA256 string `json:"paytableSha256"`
	StripsSHA256   string `json:"stripsSha256"`

	files    catalog.Files
	math     *engine.Game
	delisted bool
}

// Upload validates math, and leaves it for a worker to study and a second person to approve.
func (o *Office) Upload(ctx context.Context, by auditlog.Author, key string, files catalog.Files) (Request, error) {
	math, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return Request{}, refusal.Invalid.Wrap(err)
	}
	return o.submit(ctx, by, key, KindMath, &NewMath{
		Game: ids.Game(math.ID()), PaytableVersion: math.PaytableVersion(), StripsVersion: math.StripsVersion(),
		PaytableSHA256: fmt.Sprintf("%x", sha256.Sum256(files.Paytable)), StripsSHA256: fmt.Sprintf("%x", sha256.Sum256(files.Strips)),
		files: files, math: math,
	})
}

func (m *NewMath) validate(ctx context.Context, _ *Office, tx *db.Tx, r Request) (bool, error) {
	tx.Write(`INSERT INTO math_upload (request_id, paytable, strips, study_at) VALUES (?, ?, ?, NOW(6))`, r.ID, m.files.Paytable, m.files.Strips)
	_, err := catalog.Prepare(ctx, tx, m.math, catalog.GameOptions{})
	return true, err
}

func (m *NewMath) execute(ctx context.Context, _ *Office, tx *db.Tx, r Request) error {
	switch {
	case r.Findings == nil:
		return refusal.Conflict.Errorf("the server has not finished simulating this math")
	case len(r.Findings.Faults) > 0:
		return refusal.Conflict.Errorf("this math failed its simulation: %s", r.Findings.Faults[0])
	}
	files, err := uploadedFiles(ctx, tx, r.ID)
	if err != nil {
		return err
	}
	math, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return refusal.Invalid.Wrap(err)
	}
	release, err := catalog.Prepare(ctx, tx, math, catalog.GameOptions{Delisted: m.delisted})
	if err != nil {
		return err
	}
	_, err = release.GoLive(ctx, tx, r.Asked, files)
	return err
}

func uploadedFiles(ctx context.Context, r db.Reader, request int64) (catalog.Files, error) {
	files, err := db.One(ctx, r, func(f *catalog.Files) []any { return []any{&f.Paytable, &f.Strips} },
		`SELECT paytable, strips FROM math_upload WHERE request_id = ?`, request)
	if err != nil {
		return files, fmt.Errorf("read the files of request %d: %w", request, err)
	}
	return files, nil
}

// ParSheet returns the report on uploaded math, as one HTML file.
func (o *Office) ParSheet(ctx context.Context, request int64) ([]byte, error) {
	report, err := db.One(ctx, o.DB, db.Value[[]byte], `SELECT report FROM math_upload WHERE request_id = ? AND report IS NOT NULL`, request)
	if db.IsMissing(err) {
		return nil, refusal.NotFound.Errorf("request %d has no report", request)
	}
	if err != nil {
		return nil, fmt.Errorf("read the report of request %d: %w", request, err)
	}
	return unpackReport(report)
}
