package office

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

const (
	studyLimit = 10 * time.Minute
	// StudyTimeout is how long StudyNext may take, and so how long an upload waits for a worker that has died.
	StudyTimeout = studyLimit + time.Minute
)

// Findings is what simulating uploaded math showed. Returns and rates are in percent, and wins in bets.
type Findings struct {
	// Faults keep the math from being approved, and Warnings are for the approver to weigh.
	Faults   []string       `json:"faults"`
	Warnings []string       `json:"warnings"`
	Tables   []TableFinding `json:"tables"`
}

// TableFinding is the figures of one table.
type TableFinding struct {
	ID         string  `json:"table"`
	Stated     float64 `json:"stated"`
	Exact      float64 `json:"exact,omitzero"`
	Rounds     int64   `json:"rounds"`
	RTP        float64 `json:"rtp"`
	Margin     float64 `json:"margin"`
	HitRate    float64 `json:"hitRate"`
	Volatility float64 `json:"volatility"`
	LargestWin float64 `json:"largestWin"`
}

// Studies simulates uploads.
type Studies struct {
	DB *db.DB
	// Rounds is how many to play on each table.
	Rounds int64
}

// StudyNext simulates the oldest upload that waits, if there is one. It takes one core.
func (s Studies) StudyNext(ctx context.Context) error {
	request, files, err := s.claim(ctx)
	if db.IsMissing(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("claim an upload: %w", err)
	}
	findings, report := s.study(ctx, files)
	outcome, args := `study_at = NULL, findings = ?, report = ?`, []any{db.JSON(&findings), report, request}
	if ctx.Err() != nil { // This server is stopping, so another may take over at once.
		outcome, args = `study_at = NOW(6)`, []any{request}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), db.TxTimeout)
	defer cancel()
	if _, err := s.DB.ExecContext(ctx, `UPDATE math_upload SET `+outcome+` WHERE request_id = ? AND study_at IS NOT NULL`, args...); err != nil {
		return fmt.Errorf("store the study of request %d: %w", request, err)
	}
	return nil
}

func (s Studies) claim(ctx context.Context) (request int64, files catalog.Files, err error) {
	err = s.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		request, err = db.One(ctx, tx, db.Value[int64],
			`SELECT request_id FROM math_upload FORCE INDEX (math_upload_due) WHERE study_at <= NOW(6) ORDER BY study_at LIMIT 1 FOR UPDATE SKIP LOCKED`)
		if err != nil {
			return err
		}
		tx.Write(`UPDATE math_upload SET study_at = NOW(6) + INTERVAL ? SECOND WHERE request_id = ?`, int(StudyTimeout.Seconds()), request)
		files, err = uploadedFiles(ctx, tx, request)
		return err
	})
	return request, files, err
}

func (s Studies) study(ctx context.Context, files catalog.Files) (findings Findings, report []byte) {
	ctx, cancel := context.WithTimeout(ctx, studyLimit)
	defer cancel()
	// A seed that the uploader cannot know, or they could search for strips that look good on it.
	sheet, err := parsheet.Study(ctx, parsheet.Files{Paytable: files.Paytable, Strips: files.Strips}, parsheet.Options{
		Seed: uint64(rand.Uint32()), Rounds: s.Rounds, FewerBuys: true,
		Exact: parsheet.ExactIfPossible, JackpotSeed: parsheet.DefaultJackpotSeed, Workers: 1,
	})
	var page bytes.Buffer
	if err == nil {
		err = sheet.WriteHTML(&page)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it took over %.0f minutes; lower SLOTD_UPLOAD_ROUNDS, or shorten the game's rounds", studyLimit.Minutes())
	}
	if err != nil {
		return Findings{Faults: []string{"The simulation did not finish: " + err.Error()}}, nil
	}
	return sumUp(sheet), packReport(page.Bytes())
}

func sumUp(sheet *parsheet.Sheet) (f Findings) {
	for _, w := range sheet.Warnings {
		// Targets, rebates and the drift alert all go by the stated RTP, so here one that is wrong, or unproven, is a fault.
		if w.Grave() || w.Kind == parsheet.Misstated || (w.Kind == parsheet.ShortRun && !provenExactly(sheet, w.Table)) {
			f.Faults = append(f.Faults, w.Table+": "+w.Message)
		} else {
			f.Warnings = append(f.Warnings, w.Table+": "+w.Message)
		}
	}
	for _, t := range sheet.Tables {
		run := t.MonteCarlo
		found := TableFinding{
			ID: t.ID, Stated: t.StatedRTP, Rounds: run.Rounds, RTP: run.RTP, Margin: run.Margin,
			HitRate: run.HitRate, Volatility: run.Volatility, LargestWin: run.LargestWin,
		}
		if t.Exact != nil {
			found.Exact = t.Exact.RTP
		}
		if t.StatedRTP == 0 {
			f.Warnings = append(f.Warnings, t.ID+": It states no sim.rtp, so its style gets no bounds on the target, and it gets no drift alert.")
		}
		f.Tables = append(f.Tables, found)
	}
	return f
}

// provenExactly reports whether a table needs no run to show that it pays no more than it takes, or than it states.
// A win cap can only lower an exact RTP.
func provenExactly(sheet *parsheet.Sheet, table string) bool {
	return slices.ContainsFunc(sheet.Tables, func(t parsheet.Table) bool {
		return t.ID == table && t.Exact != nil && t.Exact.RTP <= 100 && (t.StatedRTP == 0 || t.Exact.RTP <= t.StatedRTP+parsheet.StatedSlack)
	})
}
