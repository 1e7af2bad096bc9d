package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime/pprof"

	"github.com/slotd/slotd/internal/base/db"
)

const (
	statementsShown = 30
	// sameStart is how many characters make two statements one kind. One that grows with its batch has a digest for each size.
	sameStart = 200
)

// startProfiles profiles the bots, slotd and MySQL over the next run, if that was asked for. stop saves all three.
func (t *trial) startProfiles(ctx context.Context) (stop func() error, err error) {
	if t.Profile == "" {
		return func() error { return nil }, nil
	}
	if err := os.MkdirAll(t.Profile, 0o750); err != nil {
		return nil, err
	}
	t.result.profiles++
	run := fmt.Sprintf("%s-%d-", t.result.Scenario, t.result.profiles)
	save := func(name string, content []byte) error {
		return os.WriteFile(filepath.Join(t.Profile, run+name), content, 0o600)
	}
	if _, err := t.cluster.DB.ExecContext(ctx, `TRUNCATE performance_schema.events_statements_summary_by_digest`); err != nil {
		return nil, err
	}
	var bots bytes.Buffer
	if err := pprof.StartCPUProfile(&bots); err != nil {
		return nil, err
	}
	slotdSaved := make(chan error, 1)
	go func() {
		profile, err := t.profileSlotd(ctx)
		if err != nil {
			t.say("slotd gave no profile: %v", err) // The run's figures are still good.
			slotdSaved <- nil
			return
		}
		slotdSaved <- save("slotd.pprof", profile)
	}()
	return func() error {
		pprof.StopCPUProfile()
		top, err := topStatements(ctx, t.cluster.DB)
		return errors.Join(err, save("statements.txt", top), save("bots.pprof", bots.Bytes()), <-slotdSaved)
	}, nil
}

func (t *trial) profileSlotd(ctx context.Context) ([]byte, error) {
	url := fmt.Sprintf("http://%s/debug/pprof/profile?seconds=%.0f", t.slotd.Address("admin"), max(t.For.Seconds(), 1))
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}

// topStatements lists the kinds of statement that took the most time, waits included.
func topStatements(ctx context.Context, database *db.DB) ([]byte, error) {
	type digest struct {
		totalMs, lockMs, meanUs           float64
		calls, examined, changed, noIndex int64
		text                              string
	}
	var table bytes.Buffer
	fmt.Fprintf(&table, "%9s %9s %9s %9s %9s %9s %9s  statement\n", "total ms", "lock ms", "mean µs", "calls", "examined", "changed", "no index")
	err := db.Each(ctx, database,
		func(d *digest) []any {
			return []any{&d.totalMs, &d.lockMs, &d.meanUs, &d.calls, &d.examined, &d.changed, &d.noIndex, &d.text}
		},
		func(d *digest) error {
			fmt.Fprintf(&table, "%9.0f %9.0f %9.0f %9d %9d %9d %9d  %s\n", d.totalMs, d.lockMs, d.meanUs, d.calls, d.examined, d.changed, d.noIndex, d.text)
			return nil
		}, `
		SELECT SUM(sum_timer_wait) / 1e9 AS total, SUM(sum_lock_time) / 1e9, SUM(sum_timer_wait) / SUM(count_star) / 1e6, SUM(count_star),
			SUM(sum_rows_examined), SUM(sum_rows_affected), SUM(sum_no_index_used), MIN(digest_text)
		FROM performance_schema.events_statements_summary_by_digest WHERE schema_name = DATABASE() AND count_star > 0
		GROUP BY LEFT(digest_text, ?) ORDER BY total DESC LIMIT ?`, sameStart, statementsShown)
	if err != nil {
		return nil, fmt.Errorf("read the statement digests: %w", err)
	}
	return table.Bytes(), nil
}
