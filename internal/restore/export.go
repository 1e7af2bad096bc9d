package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const (
	rowsPerQuery = 500
	// clockGap is how far a merchant's clock may be from ours.
	clockGap = 5 * time.Minute
)

// File is one of an export's.
type File struct {
	Name string
	*sheet.Sheet
}

// row is a transfer that the merchant has booked, and that we lack or have unfinished.
type row struct {
	cashier.Booked
	// until is the latest that it can have been booked, since a file's times are cut short.
	until             time.Time
	kind              sheet.Word
	debit, unfinished bool
	// resent says that we have sent it too, after an apply that lacked it.
	resent bool

	file *File
	// order counts the rows of all files, from the oldest of each.
	line, order int
	// unsorted says that its file is not in the order of time, so that its line tells nothing.
	unsorted bool
}

func (r row) isBet() bool { return r.debit && cashier.ShapeOf(r.ID) == cashier.OfRound }

func (r row) place() string { return fmt.Sprintf("%s, line %d", r.file.Name, r.line) }

// customer is a player as an export has them, with their rows in the order of time.
type customer struct {
	name, currency string
	rows           []row
}

// ours is one of our transfers.
type ours struct {
	id         ids.Transfer
	merchant   ids.Merchant
	name       string
	kind       cashier.Kind
	status     cashier.TransferStatus
	amount     money.Amount
	currency   string
	createdAt  time.Time
	finishedAt *time.Time
}

const selectOurs = `SELECT id, merchant_id, merchant_uid, kind, status, amount, currency, created_at, finished_at FROM transfer `

func oursFields(o *ours) []any {
	return []any{&o.id, &o.merchant, &o.name, &o.kind, &o.status, &o.amount, &o.currency, &o.createdAt, &o.finishedAt}
}

// export is a merchant's files, held against our transfers.
type export struct {
	owner   catalog.Merchant
	restore Restore

	customers map[string]*customer
	// stays has the player of each open session, by the id that its cash-out would have.
	stays       map[ids.Transfer]cashier.Customer
	listed      map[ids.Transfer]money.Amount
	differences []Finding
	newCashouts []newCashout
	last        time.Time
	comparison
}

func readExport(ctx context.Context, r db.Reader, restore Restore, req Request) (*export, error) {
	stays, err := cashier.CashoutsToCome(ctx, r)
	if err != nil {
		return nil, err
	}
	e := &export{owner: req.Merchant, restore: restore, stays: stays, customers: map[string]*customer{}, listed: map[ids.Transfer]money.Amount{}}
	for _, player := range stays {
		if player.Merchant == e.owner.ID && e.owner.RestoreAwaits == catalog.Books {
			e.customer(player.MerchantUID)
		}
	}
	for i := range req.Files {
		if err := e.readFile(ctx, r, &req.Files[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", req.Files[i].Name, err)
		}
	}
	e.sortRows()
	if err := cmp.Or(e.checkFeeds(req.Feeds), e.check(ctx, r, req.Whole)); err != nil {
		return nil, err
	}
	e.addResent()
	e.sortRows()
	return e, nil
}

func (e *export) sortRows() {
	for _, c := range e.customers {
		slices.SortStableFunc(c.rows, func(a, b row) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.order, b.order)) })
	}
}

func (e *export) customer(name string) *customer {
	if e.customers[name] == nil {
		e.customers[name] = &customer{name: name}
	}
	return e.customers[name]
}

// readFile goes through one from its oldest row to its newest, whichever of them comes first in it.
func (e *export) readFile(ctx context.Context, r db.Reader, file *File) error {
	for _, field := range []sheet.Field{sheet.Player, sheet.Date} {
		if file.Reading.Columns[field] == "" {
			return fmt.Errorf("a restore needs a column for the %s: if there is one, name it with --column %[1]s=HEADER", field)
		}
	}
	var rows []sheet.Row
	if err := file.Rows.Each(func(row sheet.Row) error { rows = append(rows, row); return ctx.Err() }); err != nil {
		return err
	}
	byTime := func(a, b sheet.Row) int { return a.When.Compare(b.When.Time) }
	if !slices.IsSortedFunc(rows, byTime) {
		slices.Reverse(rows)
	}
	unsorted := !slices.IsSortedFunc(rows, byTime)
	for some := range slices.Chunk(rows, rowsPerQuery) {
		known, err := lookUp(ctx, r, some)
		if err != nil {
			return err
		}
		for _, theirs := range some {
			if err := e.place(row{file: file, unsorted: unsorted}, theirs, known[theirs.ID]); err != nil {
				return fmt.Errorf("line %d: %w", theirs.Line, err)
			}
		}
	}
	return nil
}

func lookUp(ctx context.Context, r db.Reader, rows []sheet.Row) (map[ids.Transfer]*ours, error) {
	wanted, found := []ids.Transfer{""}, map[ids.Transfer]*ours{}
	for _, row := range rows {
		if cashier.ShapeOf(row.ID) != cashier.NotOurs {
			wanted = append(wanted, row.ID)
		}
	}
	list, args := db.List(wanted)
	err := db.Each(ctx, r, oursFields, func(o *ours) error { found[o.id] = o; return nil }, selectOurs+`FORCE INDEX (PRIMARY) WHERE id IN `+list, args...)
	if err != nil {
		return nil, fmt.Errorf("read our transfers: %w", err)
	}
	return found, nil
}

// place gives a row to its player, unless it is one that needs nothing done.
func (e *export) place(r row, theirs sheet.Row, known *ours) error {
	r.Booked = cashier.Booked{ID: theirs.ID, Amount: theirs.Amount, At: theirs.When.Time}
	r.line, r.kind, r.debit, r.until = theirs.Line, theirs.Kind, theirs.Direction == sheet.Debit, r.At.Add(theirs.When.Span)
	amount, repeated := e.listed[r.ID]
	owner := cmp.Or(e.stays[r.ID].Merchant, e.owner.ID)
	if known != nil {
		owner = known.merchant
	}
	switch {
	case theirs.Status == sheet.Failed:
		return nil
	case cashier.ShapeOf(r.ID) == cashier.NotOurs:
		e.differ(Foreign, theirs)
		return nil
	case owner != e.owner.ID:
		return fmt.Errorf("it is a transfer of merchant %d: check --merchant, and give each merchant's transfers in a file of their own", owner)
	case theirs.Status == sheet.Pending && known == nil:
		return errors.New("it is pending, and we cannot ask about a transfer that we have lost: the merchant must finish it or fail it first")
	case theirs.Status == sheet.Pending:
		return nil
	case r.Amount < 0:
		return errors.New("its sign is against the file's custom, as a reversal's is: leave out both it and the row that it reverses")
	case repeated && amount != r.Amount:
		return errors.New("it has the id of another row, and another amount")
	case repeated: // Files may overlap.
		return nil
	}
	r.order, e.listed[r.ID] = len(e.listed), r.Amount
	if r.At.After(e.last) {
		e.last = r.At
	}
	if known != nil {
		return e.placeKnown(r, theirs, known)
	}
	return e.placeLost(r, theirs)
}

func (e *export) placeKnown(r row, theirs sheet.Row, known *ours) error {
	if err := checkName(theirs.Player, known.name); err != nil {
		return err
	}
	if known.kind == cashier.Cashout && known.createdAt.After(e.restore.BeganAt) {
		e.newCashouts = append(e.newCashouts, newCashout{r, known.name})
	}
	// After the first apply its workflow is at work on it, but would send another amount for ever.
	stuck := known.kind == cashier.Cashout && known.amount != r.Amount
	if known.finishedAt != nil {
		e.compare(theirs, known)
	} else if e.owner.RestoreAwaits == catalog.Books || stuck {
		r.unfinished, r.debit = true, known.kind == cashier.Deposit || known.kind == cashier.Bet
		c := e.customer(known.name)
		c.rows = append(c.rows, r)
	}
	return nil
}

// checkName guards the rows that we cannot check: a file that has altered one player's name may have altered theirs.
func checkName(theirs, ours string) error {
	if theirs == ours || strings.HasPrefix(ours, catalog.AliasPrefix) {
		return nil
	}
	return fmt.Errorf("it has %s for our player %s, so a refund could go to somebody else: export the players as exact text, or give --encoding",
		spreadsheet.Quote(theirs), spreadsheet.Quote(ours))
}

func (e *export) placeLost(r row, theirs sheet.Row) error {
	stay, endsStay := e.stays[r.ID]
	name := cmp.Or(stay.MerchantUID, theirs.Player)
	switch err := cmp.Or(wire.CheckLength("the player", theirs.Player, 1, 64), checkName(theirs.Player, name)); {
	case err != nil:
		return err
	case theirs.Direction == "":
		return errors.New("it does not say whether it is a debit or a credit: name that column with --column direction=HEADER")
	case theirs.Currency == "" && len(e.owner.OtherCurrencies) > 0:
		return errors.New("it names no currency, and the merchant has several: name that column with --column currency=HEADER, or give --currency")
	case r.At.IsZero() || theirs.When.Span >= sheet.Day:
		return errors.New("it has no time of day, which a restore needs to put a player's transfers in order")
	case endsStay && e.owner.RestoreAwaits != catalog.Books:
		e.newCashouts = append(e.newCashouts, newCashout{r, name})
		fallthrough
	case !r.debit && r.Amount == 0 && cashier.ShapeOf(r.ID) == cashier.OfSession:
		e.differ(Differs, theirs)
		return nil
	}
	c := e.customer(name)
	if theirs.Currency != "" && cmp.Or(c.currency, theirs.Currency) != theirs.Currency {
		return fmt.Errorf("it is in %s, and another row of its player in %s", theirs.Currency, c.currency)
	}
	c.currency, c.rows = cmp.Or(c.currency, theirs.Currency), append(c.rows, r)
	return nil
}

func (e *export) differ(class Class, theirs sheet.Row) {
	e.differences = append(e.differences, Finding{class, theirs.Player, cmp.Or(theirs.Currency, e.owner.Currency), string(theirs.ID), theirs.Amount})
}
