package restore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// roundsPerTransaction keeps that of a player with very many seamless rounds short.
	roundsPerTransaction = 500
	playersSideBySide    = 4
)

// Request is what is known of one merchant's lost time.
type Request struct {
	Merchant catalog.Merchant
	Files    []File
	// Whole is the merchant's word that the files have every transfer since the backup, although they do not show it.
	Whole bool
	Feeds FeedCopy
	// Paid is the operator's word on whether some things, by the names that a plan gives them, were paid in the lost time.
	Paid map[string]bool
}

// Result is what Apply does for a merchant, with what it has done in earlier runs.
type Result struct {
	Restore
	Merchant ids.Merchant    `json:"merchantId"`
	Name     string          `json:"merchant"`
	Applied  bool            `json:"applied"`
	Awaits   catalog.Awaited `json:"awaits"`
	// Transfers counts those that the export has as done, and LastAt is the time of the last.
	Transfers int       `json:"transfers"`
	LastAt    time.Time `json:"lastAt,omitzero"`
	Notes     []string  `json:"notes"`
	Findings  []Finding `json:"findings"`
	// New counts the findings that no earlier run has applied.
	New int `json:"new"`
}

// Plan returns what Apply would do. It takes the same steps, and rolls each back.
func (rs Restorer) Plan(ctx context.Context, req Request) (Result, error) {
	return rs.run(ctx, req, false)
}

// Apply adopts a merchant's books, and releases its money. If it is cut short, or more transfers turn up, run it again.
func (rs Restorer) Apply(ctx context.Context, by auditlog.Author, req Request) (Result, error) {
	if err := by.Check(); err != nil {
		return Result{}, err
	}
	// So that a fault in the last row of the export is found before the first has changed anything.
	if _, err := rs.Plan(ctx, req); err != nil {
		return Result{}, err
	}
	result, err := rs.run(ctx, req, true)
	if err != nil {
		return result, err
	}
	err = rs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if result.Awaits, err = lockMerchant(ctx, tx, result.Merchant); err != nil || (result.Awaits != catalog.Books && result.New == 0) {
			return err
		}
		if result.Awaits == catalog.Books {
			result.Awaits = catalog.Exclusions
			tx.Write(`UPDATE merchant SET restore_awaits = ? WHERE id = ?`, result.Awaits, result.Merchant)
		}
		return auditlog.Append(tx, by, auditlog.BooksAdopted, catalog.MerchantTarget(result.Merchant), auditlog.Nothing, result.summary(req))
	})
	if err != nil {
		return result, fmt.Errorf("release the merchant's money: %w", err)
	}
	result.Applied = true
	return result, nil
}

// summary is what the audit log keeps of a Result.
type summary struct {
	Restore  ids.Restore   `json:"restoreId"`
	Findings map[Class]int `json:"findings"`
	Whole    bool          `json:"takenAsWhole"`
}

func (r Result) summary(req Request) summary {
	s := summary{r.ID, map[Class]int{}, req.Whole}
	for _, f := range r.Findings {
		s.Findings[f.Class]++
	}
	return s
}

// pass is one run through a merchant's players.
type pass struct {
	Restorer
	Request
	restore Restore
	booked  map[ids.Transfer]money.Amount
	commit  bool
}

func (rs Restorer) run(ctx context.Context, req Request, commit bool) (result Result, err error) {
	if result.Restore, err = rs.Latest(ctx, req.Merchant.ID); err != nil {
		return result, err
	}
	if req.Merchant, err = rs.Catalog.Merchant(ctx, req.Merchant.ID); err != nil {
		return result, err
	}
	e, err := readExport(ctx, rs.DB, result.Restore, req)
	if err != nil {
		return result, err
	}
	earlier, err := readFindings(ctx, rs.DB, result.heldSince, req.Merchant.ID)
	if err != nil {
		return result, err
	}
	found, err := pass{rs, req, result.Restore, e.listed, commit}.through(ctx, e.customers)
	if err != nil {
		return result, err
	}
	result.Merchant, result.Name, result.Awaits = req.Merchant.ID, req.Merchant.Name, req.Merchant.RestoreAwaits
	result.Transfers, result.LastAt = len(e.listed), e.last
	result.gather(earlier, slices.Concat(found, e.differences))
	result.noteDoubts(req)
	return result, result.checkNamed(req.Paid)
}

// gather merges this run's findings with the stored ones, by the rules of Player.Note. It works in memory, since a plan's writes are rolled back.
func (r *Result) gather(earlier, found []Finding) {
	type key struct {
		class        Class
		player, item string
	}
	standing := map[key]Finding{}
	for _, f := range earlier {
		standing[key{f.Class, f.Player, f.Item}] = f
	}
	for _, f := range found {
		k := key{f.Class, f.Player, f.Item}
		if _, applied := standing[k]; !applied && f.Class.isStored() {
			r.New++
		}
		delete(standing, k)
		for _, old := range f.Class.replaces() {
			delete(standing, key{old, f.Player, f.Item})
		}
	}
	r.Findings = slices.AppendSeq(found, maps.Values(standing))
	slices.SortFunc(r.Findings, byClass)
}

func (r *Result) noteDoubts(req Request) {
	for _, file := range req.Files {
		for _, note := range file.Notes {
			r.Notes = append(r.Notes, file.Name+": "+note)
		}
		if n := file.Skipped.Len(); n > 0 {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: lines that are not transfers: %d. \"slotd reconcile\" lists them.", file.Name, n))
		}
	}
	if r.Awaits != catalog.Books && r.New > 0 {
		r.Notes = append(r.Notes, "This export has transfers that the first lacked. What that sent cannot be taken back, so see maybe_twice, maybe_corrected, refunded_too and disputed.")
	}
	switch {
	case r.Awaits != catalog.Books && (req.Feeds.rounds != nil || req.Feeds.operations != nil):
		r.Notes = append(r.Notes, "The copies of /round_feed and /bet_feed count only in the first apply. If that lacked them, make any lost bet good by hand.")
	case r.Awaits == catalog.Books && req.Feeds.operations == nil:
		r.Notes = append(r.Notes, "If the merchant takes sports bets, give its copy of /bet_feed with --feed, which cannot be added later. Without it, a bet that was placed since the backup and is still open is lost with its stake.")
	}
}

// checkNamed refuses a name that the operator has mistyped, since the thing that they meant would be left as it is.
func (r *Result) checkNamed(paid map[string]bool) error {
	for _, name := range slices.Sorted(maps.Keys(paid)) {
		want := NotPaid
		if paid[name] {
			want = AlreadyPaid
		}
		if !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Item == name && f.Class == want }) {
			return fmt.Errorf("%s is nothing that is still to be decided: --paid and --unpaid take what a plan lists as %s or %s, before the first apply",
				spreadsheet.Quote(name), MaybePaid, AssumedPaid)
		}
	}
	return nil
}

func (p pass) through(ctx context.Context, customers map[string]*customer) ([]Finding, error) {
	names := slices.Sorted(maps.Keys(customers))
	found := make([][]Finding, len(names))
	working, ctx := errgroup.WithContext(ctx)
	working.SetLimit(playersSideBySide)
	for i, name := range names {
		working.Go(func() (err error) {
			if found[i], err = p.putRight(ctx, customers[name]); db.IsDuplicate(err) {
				return errors.New("some of these transfers have just been stored, perhaps by another apply: run this again")
			}
			if err != nil {
				return fmt.Errorf("player %s: %w", spreadsheet.Quote(name), err)
			}
			return nil
		})
	}
	err := working.Wait()
	return slices.Concat(found...), err
}

// putRight decides all about a player in their last transaction, so that a run which was cut short finds the same evidence again.
func (p pass) putRight(ctx context.Context, c *customer) (found []Finding, _ error) {
	rounds, endings := pairRounds(c.rows)
	for ; len(rounds) > roundsPerTransaction; rounds = rounds[roundsPerTransaction:] {
		some, err := p.withPlayer(ctx, c, func(ctx context.Context, player *Player) error {
			return player.addRounds(ctx, rounds[:roundsPerTransaction])
		})
		if found = append(found, some...); err != nil {
			return nil, err
		}
	}
	rest, err := p.withPlayer(ctx, c, func(ctx context.Context, player *Player) error { return player.putRight(ctx, c.rows, rounds, endings) })
	return append(found, rest...), err
}

var errOnlyAPlan = errors.New("a plan is not committed")

func (p pass) withPlayer(ctx context.Context, c *customer, work func(context.Context, *Player) error) (found []Finding, _ error) {
	err := p.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) (err error) {
		player := &Player{Tx: tx, pass: p}
		if player.Player, err = p.Catalog.FindOrAddPlayer(ctx, tx, p.Merchant.ID, c.name, c.currency); err != nil {
			return err
		}
		if player.wallet, err = ledger.Lock(ctx, tx, player.ID); err != nil {
			return err
		}
		if player.books, err = p.Cashier.Adopt(ctx, tx, player.wallet, p.restore.ID, p.restore.BackupAt); err != nil {
			return err
		}
		if err := work(ctx, player); err != nil {
			return err
		}
		player.books.Write()
		if found, err = player.findings, tx.Flush(ctx); err == nil && !p.commit {
			return errOnlyAPlan
		}
		return err
	})
	if errors.Is(err, errOnlyAPlan) {
		return found, nil
	}
	return found, err
}
