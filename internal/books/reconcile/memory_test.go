package reconcile_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

var binary = flag.String("binary", "", "another build of slotd for BenchmarkMillionRows to measure")

// BenchmarkMillionRows reports the most memory that the real command has resident. It needs Linux.
func BenchmarkMillionRows(b *testing.B) {
	slotd := *binary
	if slotd == "" {
		slotd = filepath.Join(b.TempDir(), "slotd")
		out, err := exec.CommandContext(b.Context(), "go", "build", "-o", slotd, "../../../cmd/slotd").CombinedOutput()
		require.NoError(b, err, string(out))
	}
	dsn := testbed.DSN(b)
	merchant := fmt.Sprint(storeTransfers(b, dsn, sheet.MaxRows))

	same := func([]string) {}
	unknown := func(cells []string) { cells[0] = "f" + cells[0][1:] }
	for _, c := range []struct {
		name   string
		write  func(io.Writer, func([]string)) error
		change func([]string)
		want   string
	}{
		{"csv/agree", writeCSV, same, `"agreed": 1000000,`},
		{"csv/differ", writeCSV, differ, `"agreed": 0,`},
		{"csv/unknown", writeCSV, unknown, `"agreed": 0,`},
		{"xlsx/agree", writeWorkbook, same, `"agreed": 1000000,`},
		{"xlsx/differ", writeWorkbook, differ, `"agreed": 0,`},
	} {
		b.Run(c.name, func(b *testing.B) {
			file, err := os.Create(filepath.Join(b.TempDir(), "transfers"))
			require.NoError(b, err)
			require.NoError(b, c.write(file, c.change))
			require.NoError(b, file.Close())
			for b.Loop() {
				command := exec.CommandContext(b.Context(), slotd, "reconcile", file.Name(), "--merchant", merchant, "--json")
				command.Env = append(os.Environ(), "SLOTD_MYSQL_DSN="+dsn, "SLOTD_SECRETS_KEY="+testbed.SecretsKey)
				var stderr bytes.Buffer
				command.Stderr = &stderr
				stdout, err := command.StdoutPipe()
				require.NoError(b, err)
				require.NoError(b, command.Start())
				digest := sha256.New()
				head, _ := io.ReadAll(io.TeeReader(io.LimitReader(stdout, 2000), digest))
				_, _ = io.Copy(digest, stdout)
				_ = command.Wait() // The status is 1 where rows differ.
				require.Contains(b, string(head), c.want, stderr.String())

				usage, ok := command.ProcessState.SysUsage().(*syscall.Rusage)
				require.True(b, ok)
				b.ReportMetric(float64(usage.Maxrss)*1024/1e6, "peak-MB")
				b.ReportMetric((command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), "CPU-s")
				b.Logf("the output's SHA-256 is %x", digest.Sum(nil))
			}
		})
	}
}

func TestRowsThatDifferStayOutOfMemory(t *testing.T) {
	const few, many, bytesForARow = 6000, 12_000, 100
	dsn := testbed.DSN(t)
	database, owner := testbed.Open(t, dsn), storeTransfers(t, dsn, many)
	held := func(count int) int {
		var text bytes.Buffer
		eachRow(count, differ, func(cells []string) { fmt.Fprintln(&text, strings.Join(cells, ",")) })
		end, err := reconcile.ParseBound(nthRow(count)[7])
		require.NoError(t, err)
		before := heapInUse()
		file, err := sheet.Read(t.Context(), bytes.NewReader(text.Bytes()), sheet.Options{Currency: testbed.Currency})
		require.NoError(t, err)
		result, err := reconcile.Run(t.Context(), database, file, reconcile.Options{Merchant: owner, To: end})
		require.NoError(t, err)
		after := heapInUse()
		require.Equal(t, count, result.Different.Len())
		runtime.KeepAlive([]any{&text, file, result})
		return after - before
	}
	require.Less(t, held(many)-held(few), (many-few)*bytesForARow)
}

func heapInUse() int {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func differ(cells []string) { cells[3], cells[5] = "1"+cells[3], strings.ToUpper(cells[5]) }

// storeTransfers stores what nthRow lists, for a new merchant.
func storeTransfers(t testing.TB, dsn string, count int) ids.Merchant {
	database := testbed.Open(t, dsn)
	owner, err := testbed.Catalog(database).AddMerchant(t.Context(), testbed.Author, catalog.NewMerchant{Name: testbed.Name(), WalletURL: "http://127.0.0.1:0"})
	require.NoError(t, err)
	const batch = 1000 // As deep as MySQL recurses.
	for from := 0; from < count; from += batch {
		testbed.Exec(t, database, `INSERT /*+ SET_VAR(foreign_key_checks = OFF) */
			INTO transfer (id, session_id, kind, status, uid, merchant_id, merchant_uid, game_id, currency, amount, created_at, finished_at)
			WITH RECURSIVE counter (n) AS (SELECT ? UNION ALL SELECT n + 1 FROM counter WHERE n + 1 < ?)
			SELECT CONCAT(LPAD(n, 8, '0'), '-7f0e-5d43-9a51-', LEFT(SHA2(n, 256), 12)), n DIV 2, IF(n % 2, 'cashout', 'deposit'), 'done', 1, ?,
				CONCAT('player', n DIV 2), 'game', 'USD', 100 + n % 500000,
				TIMESTAMP '2026-03-01 01:00:00' + INTERVAL 2 * n SECOND, TIMESTAMP '2026-03-01 01:00:00' + INTERVAL 2 * n SECOND
			FROM counter`, from, min(from+batch, count), owner.ID)
	}
	return owner.ID
}

var titles = strings.Split("req_id,action,kind,amount,currency,player,status,date", ",")

func nthRow(n int) []string {
	hash, cents := sha256.Sum256(fmt.Append(nil, n)), 100+n%500_000
	return []string{
		fmt.Sprintf("%08d-7f0e-5d43-9a51-%x", n, hash[:6]), []string{"debit", "credit"}[n%2], []string{"deposit", "cashout"}[n%2],
		fmt.Sprintf("%d.%02d", cents/100, cents%100), "USD", fmt.Sprint("player", n/2), "done",
		time.Date(2026, 3, 1, 1, 0, 2*n, 0, time.UTC).Format(time.RFC3339),
	}
}

func eachRow(count int, change, visit func(cells []string)) {
	visit(titles)
	for n := range count {
		cells := nthRow(n)
		change(cells)
		visit(cells)
	}
}

func writeCSV(to io.Writer, change func([]string)) error {
	out := bufio.NewWriter(to)
	eachRow(sheet.MaxRows, change, func(cells []string) { fmt.Fprint(out, strings.Join(cells, ","), "\r\n") })
	return out.Flush()
}

// writeWorkbook makes every cell a shared string, which costs a reader the most. It writes the XML itself because
// excelize would hold those in memory, and Linux starts a child's peak at its parent's.
func writeWorkbook(to io.Writer, change func([]string)) error {
	empty, err := excelize.NewFile().WriteToBuffer()
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	if err != nil {
		return err
	}
	archive := zip.NewWriter(to)
	const sheetPart, textsPart = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
	for _, part := range parts.File {
		if part.Name != sheetPart && part.Name != textsPart {
			if err := archive.Copy(part); err != nil {
				return err
			}
		}
	}
	for _, name := range []string{sheetPart, textsPart} {
		part, err := archive.Create(name)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(part)
		if name == sheetPart {
			writeSharedStrings(out, io.Discard, change)
		} else {
			writeSharedStrings(io.Discard, out, change)
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return archive.Close()
}

// writeSharedStrings shares a text with the two rows above it, which leaves 3.5 million of them.
func writeSharedStrings(cells, texts io.Writer, change func([]string)) {
	const space = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	fmt.Fprintf(cells, `<worksheet %s><sheetData>`, space)
	fmt.Fprintf(texts, `<sst %s>`, space)
	type shared struct {
		text  string
		index int
	}
	var recent [2][8]shared
	line, count := 0, 0
	eachRow(sheet.MaxRows, change, func(row []string) {
		line++
		fmt.Fprintf(cells, `<row r="%d">`, line)
		for column, text := range row {
			cell, above := &recent[line%2][column], recent[1-line%2][column]
			if above.text == text {
				*cell = above
			} else if cell.text != text {
				*cell = shared{text, count}
				count++
				fmt.Fprintf(texts, `<si><t>%s</t></si>`, text)
			}
			fmt.Fprintf(cells, `<c r="%c%d" t="s"><v>%d</v></c>`, 'A'+column, line, cell.index)
		}
		fmt.Fprint(cells, `</row>`)
	})
	fmt.Fprint(cells, `</sheetData></worksheet>`)
	fmt.Fprint(texts, `</sst>`)
}
