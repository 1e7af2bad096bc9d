package chaos

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/dev/rowcopy"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/schema"
)

// A run ends by restoring a backup from its middle, in a database of its own. By then every player has been
// paid everything. So whatever the restored books would still pay would be paid twice, and must have been listed.

const restoreListsAll = "restore_lists_what_it_cannot_know"

// backUp takes one at a time that the seed chooses, or as soon after as MySQL is up.
func (r *run) backUp(ctx context.Context) rowcopy.Copy {
	for wait := r.For/4 + time.Duration(rand.New(rand.NewPCG(r.Seed, 1<<33)).Int64N(int64(r.For/2))); sleep(ctx, wait); wait = time.Second {
		if backup, err := rowcopy.Take(ctx, r.DB); err == nil {
			return backup
		}
	}
	return nil
}

func (r *run) checkRestore(ctx context.Context, backup rowcopy.Copy) error {
	dsn, err := r.MySQL.CreateDatabase(ctx, "restored")
	if err != nil {
		return err
	}
	database, err := db.Open(ctx, dsn)
	if err != nil {
		return err
	}
	defer database.Close()
	if err := schema.Migrate(ctx, database.DB); err != nil {
		return err
	}
	if err := backup.Put(ctx, database); err != nil {
		return err
	}
	options := *r.Cache.Options()
	options.DB = 1 // The platform runs on beside it.
	cache := redis.NewClient(&options)
	defer cache.Close()
	restorer, by := all.Restorer(database, catalog.New(database, r.Settings["SLOTD_SECRETS_KEY"]), zap.NewNop()), auditlog.CommandLine("chaos")
	if err := restorer.Begin(ctx, by, cache); err != nil {
		return err
	}
	var findings []restore.Finding
	for _, a := range r.feedReaders {
		found, err := a.adopt(ctx, restorer, by)
		if err != nil {
			r.violate(restoreListsAll, "the books of %s were not adopted: %v", a.merchant.Name, err)
		}
		findings = append(findings, found...)
	}
	audited, err := all.Audit(ctx, database, func(string) {})
	for _, v := range audited.Violations {
		r.violate(v.Rule, "after the restore, %s", v.Detail)
	}
	return errors.Join(err, r.checkStillOwed(ctx, database, findings))
}

// adopt applies the merchant's books and its copies of the feeds, and then reconciles with the same books.
func (a *feedReader) adopt(ctx context.Context, restorer restore.Restorer, by auditlog.Author) ([]restore.Finding, error) {
	export, err := a.Export(ctx, a.merchant.Merchant)
	if err != nil {
		return nil, err
	}
	reading := sheet.Options{Decimals: sheet.Decimals{}}
	for _, code := range a.merchant.currencies {
		currency, err := restorer.Catalog.Currency(ctx, code)
		if reading.Decimals[code] = currency.Decimals; err != nil {
			return nil, err
		}
	}
	file, err := sheet.Read(ctx, strings.NewReader(export), reading)
	if err != nil {
		return nil, err
	}
	req := restore.Request{Merchant: catalog.Merchant{ID: a.merchant.ID}, Files: []restore.File{{Name: "export", Sheet: file}}}
	var feeds bytes.Buffer
	if err := errors.Join(json.MarshalWrite(&feeds, a.rounds), json.MarshalWrite(&feeds, a.bets), json.MarshalWrite(&feeds, a.transfers), req.Feeds.Read(&feeds)); err != nil {
		return nil, err
	}
	result, err := restorer.Apply(ctx, by, req)
	if err != nil {
		return nil, err
	}
	compared, err := reconcile.Run(ctx, restorer.DB, file, reconcile.Options{Merchant: a.merchant.ID, Currencies: a.merchant.currencies})
	listed := 0
	for _, f := range result.Findings {
		if a.report.Checked["restored:"+string(f.Class)]++; f.Class == restore.AwaitsResult || f.Class == restore.Disputed {
			listed++
		}
	}
	if err == nil && compared.Discrepancies() > listed {
		a.violate(restoreListsAll, "%s has %d differences after the restore, which listed %d: %s", a.merchant.Name, compared.Discrepancies(), listed, compared.Text())
	}
	return result.Findings, err
}

func (r *run) checkStillOwed(ctx context.Context, restored *db.DB, findings []restore.Finding) error {
	type owed struct{ player, item string }
	// A rollback is sent under the same id, and undoes only a bet that was taken.
	stillOwed, err := db.All(ctx, restored, func(o *owed) []any { return []any{&o.player, &o.item} }, `
		SELECT merchant_uid, item FROM player JOIN (
			SELECT uid, 'a balance' AS item FROM wallet WHERE balance > 0 AND NOT demo
			UNION ALL SELECT uid, id FROM transfer WHERE next_try_at IS NOT NULL AND kind IN ('cashout', 'rebate', 'win') AND amount > 0
			UNION ALL SELECT uid, CONCAT('round:', id) FROM round WHERE status = 'open' AND merchant_id <> 0 AND total_win > paid_win
			UNION ALL SELECT uid, CONCAT('payment:', id) FROM payment WHERE paid_at IS NULL AND subject_code <> ?
			UNION ALL SELECT b.uid, CONCAT('bet:', b.id) FROM bet b JOIN `+r.Database+`.bet_operation o ON o.bet_id = b.id
				WHERE b.is_open AND b.bet_call IS NULL AND o.number > b.version AND o.wallet > 0
		) owed USING (uid)`, ledger.StrandedRefund)
	for _, o := range stillOwed {
		if !slices.ContainsFunc(findings, func(f restore.Finding) bool {
			return f.Player == o.player && (f.Item == o.item || f.Class == restore.StillOpen || f.Class == restore.Stranded)
		}) {
			r.violate(restoreListsAll, "%s would be paid %s again", o.player, o.item)
		}
	}
	if err != nil {
		return fmt.Errorf("find what the restored books would pay: %w", err)
	}
	return nil
}
