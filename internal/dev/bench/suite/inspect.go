package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/cluster"
)

// growing is the tables that gain rows with each round.
var growing = []string{"round", "round_step", "wallet_log"}

// inspect ends a scenario: it takes slotd's memory, audits the books and weighs the tables.
func (t *trial) inspect(ctx context.Context) error {
	memory, err := peakMB(t.slotd.PID())
	if err != nil {
		return fmt.Errorf("read slotd's memory: %w", err)
	}
	t.result.add(figureMemory, "MB", memory)

	t.say("auditing")
	start := time.Now()
	report, memory, err := t.audit(ctx)
	if err != nil {
		return fmt.Errorf("audit: %w", err)
	}
	rounds := float64(report.Checked["round"])
	t.result.add("audit: checked", "rounds", rounds)
	t.result.add("audit: time", "s", time.Since(start).Seconds())
	t.result.add("audit: peak memory", "MB", memory)
	if rounds == 0 {
		return nil
	}
	size, err := t.storedBytes(ctx)
	t.result.add("tables and indexes", "bytes/round", size/rounds)
	return err
}

// audit adds its violations to the result. It runs in a process of its own, so that its memory stands alone.
func (t *trial) audit(ctx context.Context) (report audit.Report, memoryMB float64, err error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, t.Binary, "audit", "--json")
	command.Env, command.Stdout, command.Stderr = cluster.Environment(t.cluster.Settings), &stdout, &stderr
	if err := command.Start(); err != nil {
		return report, 0, err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for {
		select {
		case <-time.After(20 * time.Millisecond):
			// The peak that Linux reports at a child's exit is never less than its parent's.
			peak, _ := peakMB(command.Process.Pid) // It may just have ended.
			memoryMB = max(memoryMB, peak)
		case exit := <-ended:
			// An audit that finds something fails too, but with a report.
			if err := json.Unmarshal(stdout.Bytes(), &report); err != nil {
				return report, 0, fmt.Errorf("%w: %s", errors.Join(exit, err), &stderr)
			}
			t.result.Violations = append(t.result.Violations, report.Violations...)
			return report, memoryMB, nil
		}
	}
}

func (t *trial) storedBytes(ctx context.Context) (float64, error) {
	if err := t.analyse(ctx); err != nil {
		return 0, err
	}
	list, args := db.List(growing)
	size, err := db.One(ctx, t.cluster.DB, db.Value[float64], `
		SELECT SUM(clustered_index_size + sum_of_other_index_sizes) * @@innodb_page_size
		FROM mysql.innodb_table_stats WHERE database_name = DATABASE() AND table_name IN `+list, args...)
	if err != nil {
		return 0, fmt.Errorf("read the size of the tables: %w", err)
	}
	return size, nil
}

// analyse brings MySQL's statistics up to date.
func (t *trial) analyse(ctx context.Context) error {
	for _, table := range growing {
		if _, err := t.cluster.DB.ExecContext(ctx, `ANALYZE TABLE `+table); err != nil {
			return fmt.Errorf("analyse %s: %w", table, err)
		}
	}
	return nil
}
