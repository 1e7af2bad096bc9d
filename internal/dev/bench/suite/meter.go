package suite

import (
	"context"
	"fmt"
	"maps"
	"os"

	"github.com/prometheus/procfs"

	"github.com/slotd/slotd/internal/base/db"
)

// processes is in the order of the report. The bots' is this one, which also holds the merchant.
var processes = []string{"MySQL", "slotd", "Centrifugo", "Redis", "Temporal", "bots"}

// The counters besides the CPU seconds of each process, which go by its name.
const (
	machineTotal = "machine"
	machineIdle  = "idle"
	bytesWritten = "written"
	binlogBytes  = "binlog"
	// These are MySQL's own names.
	statements = "Questions"
	commits    = "Com_commit"
	pagesRead  = "Innodb_buffer_pool_reads"
)

// usage is counters that only grow, or how much they grew.
type usage map[string]float64

// meter returns what was used while work ran.
func (t *trial) meter(ctx context.Context, work func() error) (usage, error) {
	before, err := t.readUsage(ctx)
	if err != nil {
		return nil, err
	}
	if err := work(); err != nil {
		return nil, err
	}
	used, err := t.readUsage(ctx)
	if err != nil {
		return nil, err
	}
	for name := range used {
		used[name] -= before[name]
	}
	return used, nil
}

func (t *trial) readUsage(ctx context.Context) (usage, error) {
	u, err := t.readProc()
	if err != nil {
		return nil, fmt.Errorf("read /proc: %w", err)
	}
	counters, err := readMySQL(ctx, t.cluster.DB)
	if err != nil {
		return nil, fmt.Errorf("read MySQL's counters: %w", err)
	}
	maps.Copy(u, counters)
	return u, nil
}

func (t *trial) readProc() (usage, error) {
	fs, err := procfs.NewDefaultFS()
	if err != nil {
		return nil, err
	}
	machine, err := fs.Stat()
	if err != nil {
		return nil, err
	}
	c := machine.CPUTotal
	u := usage{machineIdle: c.Idle + c.Iowait, machineTotal: c.Idle + c.Iowait + c.User + c.Nice + c.System + c.IRQ + c.SoftIRQ + c.Steal}

	for name, pid := range map[string]int{
		"MySQL": t.cluster.MySQL.PID(), "slotd": t.slotd.PID(), "Centrifugo": t.cluster.Centrifugo.PID(),
		"Redis": t.cluster.Redis.PID(), "Temporal": t.cluster.Temporal.PID(), "bots": os.Getpid(),
	} {
		stat, err := readProcess(pid, procfs.Proc.Stat)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		u[name] = stat.CPUTime()
	}
	disk, err := readProcess(t.cluster.MySQL.PID(), procfs.Proc.IO)
	u[bytesWritten] = float64(disk.WriteBytes)
	return u, err
}

func readProcess[T any](pid int, read func(procfs.Proc) (T, error)) (none T, _ error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return none, err
	}
	return read(process)
}

// peakMB is the most memory that a process has had resident.
func peakMB(pid int) (float64, error) {
	status, err := readProcess(pid, procfs.Proc.NewStatus)
	return float64(status.VmHWM) / 1e6, err
}

func readMySQL(ctx context.Context, database *db.DB) (usage, error) {
	type row struct {
		name, encrypted string
		value           float64
	}
	u := usage{}
	err := db.Each(ctx, database, func(r *row) []any { return []any{&r.name, &r.value} },
		func(r *row) error { u[r.name] = r.value; return nil },
		`SHOW GLOBAL STATUS WHERE variable_name IN (?, ?, ?)`, statements, commits, pagesRead)
	if err != nil {
		return nil, err
	}
	return u, db.Each(ctx, database, func(r *row) []any { return []any{&r.name, &r.value, &r.encrypted} },
		func(r *row) error { u[binlogBytes] += r.value; return nil },
		`SHOW BINARY LOGS`)
}

func (u usage) cpuOf(names ...string) (seconds float64) {
	for _, name := range names {
		seconds += u[name]
	}
	return seconds
}

// percent turns CPU seconds into a share of all of the machine's cores.
func (u usage) percent(seconds float64) float64 {
	if u[machineTotal] == 0 {
		return 0
	}
	return 100 * max(seconds, 0) / u[machineTotal]
}

// perRound tells add what one of so many rounds cost.
func (u usage) perRound(rounds int, add func(name, unit string, value float64)) {
	n, ours := float64(max(rounds, 1)), u.cpuOf(processes...)
	for _, name := range processes {
		add("CPU: "+name, "µs/round", u[name]*1e6/n)
	}
	add("CPU: all six", "µs/round", ours*1e6/n)
	add("idle", "% of the CPU", u.percent(u[machineIdle]))
	add("other work", "% of the CPU", u.percent(u[machineTotal]-u[machineIdle]-ours))
	add("MySQL: written to disk", "bytes/round", u[bytesWritten]/n)
	add("MySQL: binary log", "bytes/round", u[binlogBytes]/n)
	add("MySQL: pages read from disk", "per round", u[pagesRead]/n)
	add("MySQL: statements", "per round", u[statements]/n)
	add("MySQL: commits", "per round", u[commits]/n)
}
