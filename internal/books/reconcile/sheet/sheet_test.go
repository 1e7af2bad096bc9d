package sheet_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
)

const (
	idA = "0b9c6a52-7f0e-5d43-9a51-3c1f6e2d8a01"
	idB = "e41d27c8-15b6-5f9a-8c07-b2a94d60f302"

	plain = "req_id,kind,amount,player,date\n<A>,deposit,1234.50,Zoë,2027-01-31 10:00:00\n<B>,cashout,7.25,007,2027-01-31 22:30:00\n"
)

var withIDs = strings.NewReplacer("<A>", idA, "<B>", idB)

func read(text string, o sheet.Options) (*sheet.Sheet, error) {
	if o.Currency == "" {
		o.Currency = "USD"
	}
	return sheet.Read(context.Background(), strings.NewReader(withIDs.Replace(text)), o)
}

// rowsOf reads the rows back from the spool, as a comparison does.
func rowsOf(t *testing.T, s *sheet.Sheet) (rows []sheet.Row) {
	require.NoError(t, s.Rows.Each(func(row sheet.Row) error {
		rows = append(rows, row)
		return nil
	}))
	return rows
}

func withoutLines(t *testing.T, s *sheet.Sheet) []sheet.Row {
	rows := rowsOf(t, s)
	for i := range rows {
		rows[i].Line = 0
	}
	return rows
}

// column is a file with the given cells under one header, and good ones for the rest.
func column(header string, cells ...string) string {
	text, rest := "req_id|amount_minor|"+header, "<A>|1|"
	if strings.HasPrefix(strings.ToLower(header), "amount") {
		text, rest = "req_id|kind|"+header, "<A>|deposit|"
	}
	for _, cell := range cells {
		text += "\n" + rest + cell
	}
	return text
}

func encode(t *testing.T, name, text string) string {
	charset, err := htmlindex.Get(name)
	require.NoError(t, err)
	encoded, err := charset.NewEncoder().String(withIDs.Replace(text))
	require.NoError(t, err)
	return encoded
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	for name, c := range map[string]struct {
		text    string
		skipped []int
	}{
		"plain":              {plain, nil},
		"semicolons":         {swap(",", ";", ".", ","), nil},
		"tabs":               {swap(",", "\t"), nil},
		"pipes":              {swap(",", " | "), nil},
		"sep line":           {"sep=^\r\n" + swap(",", "^"), nil},
		"CRLF":               {swap("\n", "\r\n") + "\x1A", nil},
		"CR":                 {swap("\n", "\r"), nil},
		"BOM":                {"\uFEFF" + plain, nil},
		"UTF-16LE":           {encode(t, "utf-16le", "\uFEFF"+plain), nil},
		"UTF-16BE":           {encode(t, "utf-16be", "\uFEFF"+plain), nil},
		"UTF-16LE unmarked":  {encode(t, "utf-16le", plain), nil},
		"UTF-16BE unmarked":  {encode(t, "utf-16be", plain), nil},
		"Windows-1252":       {encode(t, "windows-1252", plain), nil},
		"titles":             {"\"Acme\" transfers; January, 2027\n\n,,,,\n" + plain, []int{1}},
		"empty rows":         {swap("\n", "\n\n ,,,, \n"), nil},
		"totals and notes":   {plain + "Total,,1241.75,,\n,,1241.75,,\nExported on 2027-02-01\n", []int{4, 5, 6}},
		"header again":       {swap("<B>", "req_id,kind,amount,player,date\n<B>"), []int{3}},
		"units row":          {swap("<A>", ",,USD,,\n<A>"), []int{2}},
		"trailing columns":   {swap("\n", ",,,\n"), nil},
		"synonyms":           {swap("req_id,kind,amount,player,date", "Request ID,TYPE,Amount （major）, merchantUid ,Created At"), nil},
		"own id beside ours": {swap("req_id", "id,req_id", "<A>", "1,<A>", "<B>", "2,<B>"), nil},
		"guarded cells":      {swap("007", `="007"`, "<A>", `"=""<A>"""`, "7.25", "'7.25"), nil},
		"padded quotes":      {swap("1234.50", ` "1,234.50" `, "Zoë", "\u00a0Zoë "), nil},
		"a note of two rows": {swap("date\n", "date,note\n", "10:00:00", "10:00:00,\"one,\n\"\"two\"\"\""), nil},
		"id in capitals":     {swap("<A>", "{"+strings.ToUpper(idA)+"}", "<B>", strings.ReplaceAll(idB, "-", "")), nil},
		"signed":             {swap("1234.50", "(1234.50)"), nil},
		"signed our way":     {swap("7.25", "7.25-"), nil},
		"date and time":      {swap("date", "date,time", "31 ", "31,"), nil},
		"accounting zeros":   {swap("amount", "debit,credit", "1234.50", `" 1,234.50 ", $-   `, "7.25", " $ -   ,7.25"), nil},
		"zeros, sign last":   {swap("amount", "debit,credit", "1234.50", "1234.50, -   USD ", "7.25", "-\u00a0$,7.25"), nil},
		"dashes for amounts": {swap("amount", "debit,credit", "1234.50", "1234.50,–", "7.25", "—,7.25"), nil},
		"dashes elsewhere":   {swap("date", "date,time,action,currency", ":00\n", ":00,–,--,−\n"), nil},
		"dashes in totals":   {plain + "–,–,1241.75,–,–\n-,-, $-  ,-,-\n", []int{4, 5}},
		"ledger":             {swap("amount", "debit,credit", "1234.50", "1234.50,", "7.25", "0.00,7.25"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			s, err := read(c.text, sheet.Options{})
			require.NoError(t, err)
			at := func(hour, minute int) sheet.Moment {
				return sheet.Moment{Time: time.Date(2027, 1, 31, hour, minute, 0, 0, time.UTC), Span: time.Second, ZoneAssumed: true}
			}
			assert.Equal(t, []sheet.Row{
				{ID: idA, Amount: 123450, Direction: sheet.Debit, Kind: sheet.Deposit, Status: sheet.Done, Player: "Zoë", When: at(10, 0)},
				{ID: idB, Amount: 725, Direction: sheet.Credit, Kind: sheet.Cashout, Status: sheet.Done, Player: "007", When: at(22, 30)},
			}, withoutLines(t, s))
			var skipped []int
			for _, line := range s.Skipped.Head() {
				skipped = append(skipped, line.Line)
			}
			assert.Equal(t, c.skipped, skipped)
		})
	}
}

func TestAmountsAreReadExactly(t *testing.T) {
	for _, c := range []struct {
		cells []string // The first is checked.
		o     sheet.Options
		want  money.Amount
	}{
		{[]string{"1,234.56"}, sheet.Options{}, 123456},
		{[]string{"1.234,56"}, sheet.Options{}, 123456},
		{[]string{"1 234,56"}, sheet.Options{}, 123456},
		{[]string{"1\u202f234,56 $"}, sheet.Options{}, 123456},
		{[]string{"1'234.56"}, sheet.Options{}, 123456},
		{[]string{"USD +1’234.56"}, sheet.Options{}, 123456},
		{[]string{"($1,234.56)"}, sheet.Options{}, 123456},
		{[]string{"−１２.５"}, sheet.Options{}, 1250},
		{[]string{"1,23,456.70"}, sheet.Options{}, 12345670},
		{[]string{"$.50"}, sheet.Options{}, 50},
		{[]string{"$12"}, sheet.Options{}, 1200},
		{[]string{"Fr. 12.5000"}, sheet.Options{Currency: "CHF"}, 1250},
		{[]string{"1.23456E+3"}, sheet.Options{}, 123456},
		{[]string{"90071992547409.91"}, sheet.Options{}, money.Max},
		{[]string{"1,234", "0.50"}, sheet.Options{}, 123400},
		{[]string{"1,230", "0,5"}, sheet.Options{}, 123},
		{[]string{"1,234"}, sheet.Options{Decimal: sheet.Point, Units: sheet.Minor}, 1234},
		{[]string{"1,234"}, sheet.Options{Decimal: sheet.Comma, Currency: "KWD"}, 1234},
		{[]string{"1250.0"}, sheet.Options{Units: sheet.Minor}, 1250},
		{[]string{"1250"}, sheet.Options{Units: sheet.Major}, 125000},
		{[]string{"1250"}, sheet.Options{Currency: "JPY"}, 1250},
		{[]string{"-5.50", "1.00", "2.00"}, sheet.Options{}, -550},
		{[]string{"5.50", "-1.00", "-2.00"}, sheet.Options{}, -550},
	} {
		s, err := read(column("amount", c.cells...), c.o)
		if assert.NoError(t, err, c.cells) {
			assert.Equal(t, c.want, rowsOf(t, s)[0].Amount, c.cells)
		}
	}
}

func TestForeignCurrencyShowsWhereverItIsWritten(t *testing.T) {
	for text, want := range map[string]string{
		column("amount", "$1.50"): "USD", column("amount", "1,50 €"): "€", column("amount", "EUR 1.50"): "EUR",
		column("Amount (EUR)", "1.50"): "EUR", column("currency", "usd"): "USD", column("currency", "eur"): "EUR",
		column("currency", "ＵＳＤ"): "USD",
	} {
		s, err := read(text, sheet.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, rowsOf(t, s)[0].Currency, text)
	}
}

func TestDatesAreReadInEverySpelling(t *testing.T) {
	for want, spellings := range map[string][][]string{
		"2027-04-03T15:04:05Z": {
			{"2027-04-03T15:04:05Z"},
			{"2027-04-03 15:04:05.123456"},
			{"2027/4/3 15:04:05 UTC"},
			{"2027-04-03 15:04:05 +0000 UTC"},
			{"03/04/2027 15:04:05", "13/04/2027"},
			{"4/3/27 3:04:05 PM", "4/13/27"},
			{"03.04.2027, 15:04:05"},
			{"3-Apr-27 3:04:05 p.m."},
			{"Sat, 03 Apr 2027 15:04:05 GMT"},
			{"April 3rd, 2027 at 3:04:05\u202fpm"},
			{"3 avril 2027 15:04:05"},
			{"2027年4月3日 15:04:05"},
			{"20270403150405"},
			{"46480.627836"},
			{"46480,627836"},
			{"1806764645"},
			{"1806764645123"},
		},
		"2027-04-03T15:04:00+05:30": {{"2027-04-03T15:04+05:30"}, {"2027-04-03 15:04:00 +0530"}, {"3 April 2027 15:04 GMT+5:30"}},
		"2027-04-03T00:00:00Z":      {{"2027-04-03"}, {"20270403"}, {"46480"}, {"Apr 3, 2027 12:00 AM"}},
		"2027-04-04T12:00:00Z":      {{"4/4/2027 12 PM"}},
	} {
		for _, cells := range spellings {
			s, err := read(column("date", cells...), sheet.Options{})
			if assert.NoError(t, err, cells) {
				assert.Equal(t, want, rowsOf(t, s)[0].When.Format(time.RFC3339), cells)
			}
		}
	}
}

func TestFlagsSettleWhatTheFileLeavesOpen(t *testing.T) {
	zone, err := sheet.ParseZone("Europe/Berlin")
	require.NoError(t, err)
	s, err := read(encode(t, "windows-1251", "Номер;Сумма;Игрок;Итог;Дата\n<A>;-1.250;Иван;1;03/04/2027 10:00 CEST"), sheet.Options{
		Encoding: "windows-1251", Units: sheet.Minor, Decimal: sheet.Comma, DateOrder: sheet.DayFirst, Zone: zone, Negative: sheet.Credit,
		Columns: map[sheet.Field]string{sheet.ID: "номер", sheet.Amount: "2", sheet.Player: "3", sheet.Status: "4", sheet.Date: "5"},
		Words:   map[string]sheet.Word{"1": sheet.Done, "-1": sheet.Failed},
	})
	require.NoError(t, err)
	assert.Equal(t, []sheet.Row{{
		Line: 2, ID: idA, Amount: 1250, Direction: sheet.Credit, Status: sheet.Done, Player: "Иван",
		When: sheet.Moment{Time: time.Date(2027, 4, 3, 10, 0, 0, 0, zone), Span: time.Minute},
	}}, s.Rows.Head())
}

func TestWhatIsOpenOrBrokenIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		column("date", "01/01/2027", "03/04/2027"):    `line 3, column 3 "date": "03/04/2027" may be 3 April 2027 or 4 March 2027.*--date-order dmy`,
		column("date", "25/12/26"):                    `line 2.*--date-order ymd`,
		column("date", "13/04/2027", "04/13/2027"):    `line 3.*does not fit the order`,
		column("date", "2027-02-30"):                  `line 2.*not a date`,
		column("date", "1.80676E+12"):                 `line 2.*not a date`,
		column("date", "2027-04-03 10:00 CST"):        `line 2.*--zone`,
		column("amount", "5", "1,234"):                `line 3, column 3 "amount": "1,234" may have thousands or decimals.*--decimal`,
		column("amount", "0", "1250", "7.00"):         `line 3, column 3 "amount".*--units minor`,
		column("amount", "1.50", "1,50"):              `line 3.*but line 2`,
		column("amount_minor", "1.23457E+11"):         `line 2.*lost its last digits`,
		column("amount_minor", "12.5"):                `line 2.*fraction of a minor unit`,
		column("amount_minor", "9007199254740992"):    `line 2.*larger than`,
		column("amount", "1,2,3"):                     `line 2.*not an amount`,
		column("amount", "12k"):                       `line 2.*not an amount`,
		column("amount", "#VALUE!"):                   `line 2.*not an amount`,
		column("amount", "\x1b[2J\u202e"):             `"\\x1b\[2J"`,
		column("amount", ""):                          `line 2.*the amount is empty`,
		column("player", "1.23457E+15"):               `line 2.*lost digits.*--column player=`,
		column("type", "withdrawal"):                  `line 2.*--word "withdrawal"=`,
		column("status", "reversed"):                  `line 2.*--word`,
		column("kind|action", "deposit|credit"):       `line 2.*another column`,
		column("note", `"open`, `shut"`):              `line 2, column 3: a quote opens`,
		column("note", `"open`):                       `line 2, column 3: a quote opens`,
		"req_id,amount\n<A>,-1.50":                    `line 2.*--negative debit`,
		"req_id,amount,\n<A>,1,234.50,":               `line 2, column 3.*past the header`,
		"req_id,amount,Amount\n":                      `line 1.*--column amount=2 or --column amount=3`,
		"req_id,amount\n<A>,1.5\namount,req_id\n":     `line 3 is a second header`,
		"<A>,1.50\nreq_id,amount\n":                   `line 1 is a transfer`,
		"<A>,1.50\n":                                  `line 1 is a transfer`,
		"req_id;Menge\n<A>;1\n":                       `Line 1.*--column amount=HEADER`,
		"\n \n":                                       `empty`,
		"PK\x03\x04\x14\x00":                          `\.xlsx.*save the transfers as CSV`,
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDRabcdefgh": `not text`,
	} {
		_, err := read(text, sheet.Options{})
		if assert.Error(t, err, text) {
			assert.Regexp(t, want, err.Error())
		}
	}
}

func TestDashIsAnEmptyCell(t *testing.T) {
	s, err := read("req_id,kind,amount,player,date\n<A>,–, $-   ,–,–\n", sheet.Options{})
	require.NoError(t, err)
	assert.Equal(t, []sheet.Row{{Line: 2, ID: idA, Status: sheet.Done}}, rowsOf(t, s))

	_, err = read(column("action", "+", "-"), sheet.Options{Words: map[string]sheet.Word{"+": sheet.Credit}})
	assert.ErrorContains(t, err, `--word "-"=`, "beside a plus it has a meaning")
}

func TestRowWithoutOurIDIsStillATransfer(t *testing.T) {
	s, err := read("player,req_id,amount,date\nann,,1.50,2027-01-31\ntotal,,2.50,2027-01-31\ntotal,<A>,3.50,\n", sheet.Options{})
	require.NoError(t, err)
	assert.Len(t, rowsOf(t, s), 3)
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestFileThatNeverEndsIsRefused(t *testing.T) {
	_, err := sheet.Read(t.Context(), endless{}, sheet.Options{Currency: "USD"})
	assert.ErrorContains(t, err, "MiB: split it")
}
