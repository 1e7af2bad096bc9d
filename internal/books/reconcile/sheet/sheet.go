// Package sheet reads a merchant's list of transfers, as people and spreadsheets save it.
//
// How a date or a number is written is decided once, from the whole column.
// If the column allows two readings, Read fails and names the flag that
// chooses. Every line that has text ends up as a Row or as a Skipped.
//
// So the rows are gone through twice: first to survey the columns, and then to
// read each by what the survey showed. They wait in a spool, not in memory.
package sheet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/books/reconcile/spool"
)

// The limits of one file.
const (
	MaxBytes = 128 << 20
	MaxRows  = 1_000_000
	// MaxUnpacked is for a workbook, which is a ZIP archive.
	MaxUnpacked = 1 << 30
)

// Options settle what a file leaves open. Each may be left out, but for one of Currency and Decimals.
type Options struct {
	// Currency is that of the rows which name none.
	Currency  string
	Decimals  Decimals
	Encoding  string
	Worksheet string
	Units     Units
	Decimal   Mark
	DateOrder DateOrder
	Zone      *time.Location
	// Negative is the direction that has the minus sign.
	Negative Word
	// Columns gives a field's header, or its number from 1. An empty one leaves the field unread.
	Columns map[Field]string
	// Words gives the meaning of the file's own words for kinds and statuses.
	Words map[string]Word
}

// Sheet is a file that has been read.
type Sheet struct {
	Rows    *spool.List[Row]
	Skipped *spool.List[Skipped]
	Reading Reading
	// Notes are doubts about the file that did not stop the reading.
	Notes []string
}

// Row is one transfer as the merchant has it. What the file does not say is empty.
type Row struct {
	Line int
	ID   ids.Transfer
	// Amount is below zero if its sign is against the file's custom, as a reversal's is.
	Amount    money.Amount
	Direction Word // Debit or Credit.
	Kind      Word // Deposit, Cashout or Rebate.
	Status    Word // Done, Failed or Pending. A file without statuses lists what is done.
	Player    string
	Currency  string
	When      Moment
}

// Skipped is a line that has text but no transfer.
type Skipped struct {
	Line int    `json:"line"`
	Why  string `json:"why"`
	Text string `json:"text"`
}

// Reading is how the file was understood.
type Reading struct {
	Encoding string `json:"encoding"`
	// EncodingAssumed means that only the file's ASCII can be relied on.
	EncodingAssumed bool   `json:"encodingAssumed"`
	Separator       string `json:"separator"`
	// Worksheet is empty unless the file is a workbook.
	Worksheet string           `json:"sheet,omitzero"`
	Columns   map[Field]string `json:"columns"`
	Units     Units            `json:"units,omitzero"`
	DateOrder DateOrder        `json:"dateOrder,omitzero"`
}

// Read reads a whole file, which is text or a workbook.
func Read(ctx context.Context, r io.Reader, o Options) (*Sheet, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t := newTable(o.withCurrencies())
	defer t.drafts.Discard()
	if err := t.survey(ctx, r); err != nil {
		return nil, err
	}
	if err := t.settle(ctx); err != nil {
		return nil, err
	}
	return t.Sheet, nil
}

func (t *table) survey(ctx context.Context, r io.Reader) error {
	var file spool.Buffer
	defer file.Discard()
	if _, err := io.Copy(&file, io.LimitReader(r, MaxBytes+1)); err != nil {
		return err
	}
	if file.Size() > MaxBytes {
		return fmt.Errorf("the file is over %d MiB: split it by date", MaxBytes>>20)
	}
	isWorkbook, err := spreadsheet.Sniff(file.Reader(), "the transfers", "CSV or .xlsx")
	switch {
	case err != nil:
		return err
	case isWorkbook:
		return t.surveyWorkbook(ctx, file.Reader())
	case t.Worksheet != "":
		return errors.New("this is text, which has no sheets: leave --sheet out")
	}
	text, err := spreadsheet.Decode(file.Reader(), t.Encoding)
	if errors.Is(err, spreadsheet.ErrNotText) {
		return fmt.Errorf("%w: save the transfers as CSV in UTF-8, or give --encoding", err)
	} else if err != nil {
		return err
	}
	t.Reading.Encoding, t.Reading.EncodingAssumed = text.Encoding, text.Assumed
	rest, h, titles, err := locate(text.Content, t.Options)
	if err != nil {
		return err
	}
	t.Reading.Separator = string(rest.Separator)
	return t.surveyRecords(ctx, titles, h, rest)
}

// Blame returns an error that says where in the file it is.
func (s *Sheet) Blame(line int, field Field, format string, args ...any) error {
	return fmt.Errorf("line %d, column %s: %w", line, s.Reading.Columns[field], fmt.Errorf(format, args...))
}
