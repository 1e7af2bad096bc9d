package sheet_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/slotd/slotd/internal/books/reconcile/sheet"
)

const (
	firstSheet = "Sheet1"
	sheetPart  = "xl/worksheets/sheet1.xml"
	accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
)

// book is a workbook that begins as plain, with true numbers and dates.
type book struct {
	*excelize.File
	t *testing.T
	// edits change the saved XML, for what excelize would not write.
	edits []string
}

func newBook(t *testing.T) *book {
	b := &book{File: excelize.NewFile(), t: t}
	b.fill(firstSheet)
	return b
}

func (b *book) must(err error) { require.NoError(b.t, err) }

func (b *book) fill(name string) {
	b.addSheet(name, "req_id", "kind", "amount", "player", "date")
	b.must(b.SetSheetRow(name, "A2", &[]any{idA, "deposit", 1234.5, "Zoë", time.Date(2027, 1, 31, 10, 0, 0, 0, time.UTC)}))
	b.must(b.SetSheetRow(name, "A3", &[]any{idB, "cashout", 7.25, "007", time.Date(2027, 1, 31, 22, 30, 0, 0, time.UTC)}))
}

func (b *book) addSheet(name string, firstRow ...string) {
	_, err := b.NewSheet(name)
	b.must(err)
	b.must(b.SetSheetRow(name, "A1", &firstRow))
}

func (b *book) set(cell string, values ...any) { b.must(b.SetSheetRow(firstSheet, cell, &values)) }

func (b *book) format(from, to, code string) {
	style, err := b.NewStyle(&excelize.Style{CustomNumFmt: &code})
	b.must(err)
	b.must(b.SetCellStyle(firstSheet, from, to, style))
}

func (b *book) edit(old, replacement string) { b.edits = append(b.edits, old, replacement) }

// saved is the workbook's file, to which more may add parts.
func (b *book) saved(more ...func(*zip.Writer)) []byte {
	written, err := b.WriteToBuffer()
	b.must(err)
	from, err := zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len()))
	b.must(err)
	var file bytes.Buffer
	to := zip.NewWriter(&file)
	for _, part := range from.File {
		if part.Name != sheetPart {
			b.must(to.Copy(part))
			continue
		}
		content, err := part.Open()
		b.must(err)
		text, err := io.ReadAll(content)
		b.must(err)
		for i := 0; i < len(b.edits); i += 2 {
			require.Contains(b.t, string(text), b.edits[i])
		}
		edited, err := to.Create(sheetPart)
		b.must(err)
		_, err = strings.NewReplacer(b.edits...).WriteString(edited, string(text))
		b.must(err)
	}
	for _, add := range more {
		add(to)
	}
	b.must(to.Close())
	return file.Bytes()
}

func readFile(t *testing.T, file []byte, worksheet string) (*sheet.Sheet, error) {
	return sheet.Read(t.Context(), bytes.NewReader(file), sheet.Options{Currency: "USD", Worksheet: worksheet})
}

func TestEveryWayOfSavingAWorkbookReadsAsItsCSV(t *testing.T) {
	clean, err := read(plain, sheet.Options{})
	require.NoError(t, err)
	for name, change := range map[string]func(*book){
		"true numbers and dates": func(*book) {},
		"all text":               func(b *book) { b.set("C2", "1,234.50", "Zoë", "2027-01-31 10:00:00") },
		"formats that hide":      func(b *book) { b.format("C2", "C3", "#,##0"); b.format("E2", "E3", "d-mmm") },
		"binary fractions":       func(b *book) { b.edit(">1234.5<", ">1234.4999999999998<"); b.edit(">7.25<", ">7.2500000000002274<") },
		"an exponent":            func(b *book) { b.edit(">7.25<", ">725E-2<") },
		"a formula":              func(b *book) { b.edit("<v>7.25</v>", "<f>29/4</f><v>7.25</v>") },
		"a formula for nothing": func(b *book) {
			b.edit("</row></sheetData>", `<c r="F3" t="str"><f>""</f><v></v></c></row></sheetData>`)
		},
		"zeros from a format": func(b *book) { b.set("D3", 7); b.format("D3", "D3", "000") },
		"a remark beside":     func(b *book) { b.set("H2", "ask Olga") },
		"a filtered row":      func(b *book) { b.must(b.SetRowVisible(firstSheet, 2, false)) },
		"a protected sheet":   func(b *book) { b.must(b.ProtectSheet(firstSheet, &excelize.SheetProtectionOptions{Password: "x"})) },
		"a hidden copy":       func(b *book) { b.fill("Old"); b.must(b.SetSheetVisible("Old", false)) },
		"counted from 1904": func(b *book) {
			b.must(b.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
			b.set("E2", 44956+10.0/24)
			b.set("E3", 44956.9375)
		},
		"date and time apart": func(b *book) { b.set("F1", "time"); b.set("E2", 46418, 10.0/24); b.set("E3", 46418, 0.9375) },
		"a ledger": func(b *book) {
			b.must(b.InsertCols(firstSheet, "D", 1))
			b.set("C1", "debit", "credit")
			b.set("D2", "–")
			b.set("C3", 0, 7.25)
		},
		"a merged title and a total": func(b *book) {
			b.set("A5", "Total", nil, 1241.75)
			b.must(b.InsertRows(firstSheet, 1, 3))
			b.set("A1", "Transfers of January 2027")
			b.must(b.MergeCell(firstSheet, "A1", "E1"))
		},
		"after a summary and before a chart": func(b *book) {
			b.addSheet("Summary", "Total", "1241.75")
			b.must(b.MoveSheet("Summary", firstSheet))
			b.must(b.AddChartSheet("Chart", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$C$2:$C$3"}}}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBook(t)
			change(b)
			s, err := readFile(t, b.saved(), "")
			require.NoError(t, err)
			assert.Equal(t, withoutLines(t, clean), withoutLines(t, s))
			assert.Equal(t, firstSheet, s.Reading.Worksheet)
			assert.Empty(t, s.Notes)
		})
	}
}

func TestLinesOfAWorkbookAreItsRowNumbers(t *testing.T) {
	b := newBook(t)
	b.set("A9", idA, "deposit", "much")
	_, err := readFile(t, b.saved(), "")
	assert.ErrorContains(t, err, `line 9, column 3 "amount"`)
}

func TestCurrencyInANumberFormatCounts(t *testing.T) {
	for code, want := range map[string]string{
		accounting: "USD", `[$$-409]#,##0`: "USD", `#,##0.00\ [$€-407]`: "€", `"£"#,##0`: "£", `[$EUR]\ #,##0.00`: "EUR", `#,##0.00\ "zł"`: "ZŁ",
	} {
		b := newBook(t)
		b.set("C2", 1234)
		b.set("C3", 7)
		b.format("C2", "C3", code)
		b.set("C1", "amount_major")
		s, err := readFile(t, b.saved(), "")
		require.NoError(t, err, code)
		assert.Equal(t, want, rowsOf(t, s)[0].Currency, code)
		assert.EqualValues(t, 123400, rowsOf(t, s)[0].Amount, code)
	}
}

func TestPointOfATrueNumberNeverSeparatesThousands(t *testing.T) {
	b := newBook(t)
	b.set("C1", "amount_major")
	b.set("C2", 1.234)
	b.set("C3", 7.125)
	s, err := sheet.Read(t.Context(), bytes.NewReader(b.saved()), sheet.Options{Currency: "KWD"})
	require.NoError(t, err)
	assert.EqualValues(t, 1234, rowsOf(t, s)[0].Amount)

	_, err = readFile(t, b.saved(), "")
	assert.ErrorContains(t, err, "1.234", "it is a fraction of a cent")
}

func TestPlayerWhoIsANumberIsWrittenOut(t *testing.T) {
	for stored, want := range map[string]string{"123456789012": "123456789012", "1.23456789012E11": "123456789012", "42.0": "42"} {
		b := newBook(t)
		b.set("D2", 999)
		b.edit(">999<", ">"+stored+"<")
		s, err := readFile(t, b.saved(), "")
		require.NoError(t, err)
		assert.Equal(t, want, rowsOf(t, s)[0].Player)
	}
}

func TestSheetIsChosenByItsName(t *testing.T) {
	b := newBook(t)
	b.fill("March")
	s, err := readFile(t, b.saved(), "march")
	require.NoError(t, err)
	assert.Equal(t, "March", s.Reading.Worksheet)
	_, err = readFile(t, b.saved(), "April")
	require.ErrorContains(t, err, `"Sheet1", "March"`)
	_, err = readFile(t, []byte(plain), "March")
	assert.ErrorContains(t, err, "no sheets")
}

func TestWhatIsOpenOrBrokenInAWorkbookIsNamed(t *testing.T) {
	for want, change := range map[string]func(*book){
		`"Sheet1", "March" could each.*--sheet`:   func(b *book) { b.fill("March") },
		`"Sheet1", "More" could each`:             func(b *book) { b.addSheet("More", idA, "deposit", "1.50") },
		`hidden.*--sheet "Sheet1"`:                func(b *book) { b.addSheet("Notes"); b.SetActiveSheet(1); b.must(b.SetSheetVisible(firstSheet, false)) },
		`line 2.*lost digits.*--column player=`:   func(b *book) { b.set("D2", 999); b.edit(">999<", ">1.2345678901234501E+17<") },
		`line 3.*lost digits`:                     func(b *book) { b.set("D3", 999); b.edit(">999<", ">1.2345678901234501E17<") },
		`line 3.*fraction of a minor unit`:        func(b *book) { b.set("C3", 7.2549); b.format("C3", "C3", "0.00") },
		`line 3.*"#REF!" is not an amount`:        func(b *book) { b.edit(`<c r="C3"><v>7.25`, `<c r="C3" t="e"><v>#REF!`) },
		`line 2.*"#N/A".*formula has failed`:      func(b *book) { b.set("D2", "#N/A") },
		`line 3.*is empty.*never calculated`:      func(b *book) { b.edit("<v>7.25</v>", "<f>29/4</f><v/>") },
		`line 3.*line 2.*may have swapped`:        func(b *book) { b.set("E2", time.Date(2027, 12, 3, 0, 0, 0, 0, time.UTC)); b.set("E3", "13/03/2027") },
		`damaged.*sheet1.xml`:                     func(b *book) { b.edit(`<row r="3"`, `&<row r="3"`) },
		`sheet "Sheet1".*--column amount=HEADER.`: func(b *book) { b.set("C1", "Menge") },
	} {
		b := newBook(t)
		change(b)
		_, err := readFile(t, b.saved(), "")
		if assert.Error(t, err, want) {
			assert.Regexp(t, want, err.Error())
		}
	}
}

func TestFormulaWithoutAResultIsToldOf(t *testing.T) {
	b := newBook(t)
	b.set("D2", 999)
	b.edit("<v>999</v>", "<f>A1</f>")
	s, err := readFile(t, b.saved(), "")
	require.NoError(t, err)
	assert.Regexp(t, "never calculated", s.Notes)
}

func TestFileThatIsNoOpenWorkbookIsNamed(t *testing.T) {
	b := newBook(t)
	whole := b.saved()
	huge := b.saved(func(to *zip.Writer) {
		_, err := to.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet2.xml", UncompressedSize64: sheet.MaxUnpacked})
		b.must(err)
	})
	locked, err := excelize.Encrypt(whole, &excelize.Options{Password: "secret"})
	require.NoError(t, err)
	var ods bytes.Buffer
	archive := zip.NewWriter(&ods)
	_, err = archive.Create("content.xml")
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	for want, file := range map[string][]byte{
		"cut short": whole[:len(whole)/2], "unpacks to over 1024 MiB": huge, "password": locked, ".ods": ods.Bytes(),
		".xls workbook": []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
		"HTML or XML":   []byte("<html><table><tr><td>req_id</td>"),
	} {
		_, err := readFile(t, file, "")
		assert.ErrorContains(t, err, want)
	}
}

func TestLargeWorkbookLeavesNoFileBehind(t *testing.T) {
	b := newBook(t)
	const count = 1200
	for line := 4; line < 2+count; line++ { // Enough for the texts to be unpacked to a file.
		b.set(fmt.Sprint("A", line), idA, "deposit", 1.5, fmt.Sprintf("%01000d", line))
	}
	file, dir := b.saved(), t.TempDir()
	t.Setenv("TMPDIR", dir)
	s, err := readFile(t, file, "")
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("%01000d", 1+count), rowsOf(t, s)[count-1].Player)

	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = sheet.Read(interrupted, bytes.NewReader(file), sheet.Options{Currency: "USD"})
	require.ErrorIs(t, err, context.Canceled)
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestWorkbookKeepsAllTheDecimalsOfACurrencyThatHasMany(t *testing.T) {
	b := newBook(t)
	b.edit(">1234.5<", ">0.12345678000000001<")
	b.edit(">7.25<", ">4E-8<")
	got, err := sheet.Read(t.Context(), bytes.NewReader(b.saved()), sheet.Options{Currency: "BTC", Decimals: sheet.Decimals{"BTC": 8}})
	require.NoError(t, err)
	require.Len(t, got.Rows.Head(), 2)
	assert.EqualValues(t, 12_345_678, got.Rows.Head()[0].Amount)
	assert.EqualValues(t, 4, got.Rows.Head()[1].Amount)
}
