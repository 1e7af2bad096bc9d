package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/books/reconcile"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// reconcileMemory is where the collector stops letting the heap double. A file's text, or a workbook's index of texts, can be most of it.
const reconcileMemory = 200 << 20

func reconcileCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reconcile FILE --merchant NAME [--currency CODE] [--from DATE --to DATE]",
		Short: "Compare a merchant's CSV or .xlsx of transfers with ours, and list what is missing, extra or different",
		Long: fmt.Sprintf(`Compare a merchant's CSV or .xlsx of transfers with ours, and list what is
missing, extra or different. It changes nothing.

FILE needs a header, and columns for our req_id and the amount. It may have up
to %d rows and %d MiB, and a workbook may unpack to %d MiB. The flags on
how to read it are needed only when an error asks for one.`, sheet.MaxRows, sheet.MaxBytes>>20, sheet.MaxUnpacked>>20),
		Args: cobra.ExactArgs(1),
	}
	var period reconcile.Options
	flags := command.Flags()
	name := flags.String("merchant", "", "whose file it is, by `name` or id")
	cobra.CheckErr(command.MarkFlagRequired("merchant"))
	flags.StringVar(&period.Only, "currency", "", "the `code` of the one currency that the file covers, if the merchant has several")
	flags.Func("from", "the period's first `date`, or the time at which it begins (default the file's first day)", parseInto(&period.From, reconcile.ParseBound))
	flags.Func("to", "the period's last `date`, or the time at which it ends (default the file's last day)", parseInto(&period.To, reconcile.ParseBound))
	reading := readingFlags(command)
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error { return reading.Check() }
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, args []string) error {
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(reconcileMemory)
		}
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			owner, err := st.FindMerchant(ctx, *name)
			if err != nil {
				return err
			}
			if period.Only != "" {
				if period.Only, err = owner.ChooseCurrency(period.Only); err != nil {
					return err
				}
			}
			reading.Currency, period.Merchant, period.Currencies, period.Zone = period.Only, owner.ID, owner.Currencies(), reading.Zone
			if reading.Decimals, err = decimalsOf(ctx, st.Catalog, period.Currencies); err != nil {
				return err
			}
			file, err := readSheet(ctx, args[0], *reading)
			if err != nil {
				return err
			}
			fmt.Fprintf(progress, "comparing %d rows\n", file.Rows.Len())
			result, err := reconcile.Run(ctx, st.DB, file, period)
			if err != nil {
				return err
			}
			if result.Discrepancies() > 0 {
				err = errors.New("the file and our transfers differ")
			}
			return errors.Join(report(output, out, result, result.Text()), err)
		})
	})
	return command
}

func decimalsOf(ctx context.Context, c *catalog.Catalog, codes []string) (sheet.Decimals, error) {
	decimals := sheet.Decimals{}
	for _, code := range codes {
		currency, err := c.Currency(ctx, code)
		if err != nil {
			return nil, err
		}
		decimals[code] = currency.Decimals
	}
	return decimals, nil
}

func readingFlags(command *cobra.Command) *sheet.Options {
	o := &sheet.Options{Columns: map[sheet.Field]string{}, Words: map[string]sheet.Word{}}
	flags := command.Flags()
	flags.Func("zone", "the `zone` of the file's days and of times that name none, such as Asia/Manila or +08:00", parseInto(&o.Zone, sheet.ParseZone))
	flags.StringVar(&o.Worksheet, "sheet", "", "the `name` of the workbook's sheet that has the transfers")
	flags.StringVar(&o.Encoding, "encoding", "", "the file's encoding, such as windows-1251 or gbk")
	flags.StringVar((*string)(&o.Units), "units", "", "whether amounts are in minor or major units")
	flags.StringVar((*string)(&o.Decimal), "decimal", "", "what comes before the decimals: point or comma")
	flags.StringVar((*string)(&o.DateOrder), "date-order", "", "dmy, mdy or ymd")
	flags.StringVar((*string)(&o.Negative), "negative", "", "which way a negative amount goes: debit or credit")
	flags.Func("column", "`field=header` or field=number says where a field is, and field= leaves it out; may be repeated", pairInto(o.Columns))
	flags.Func("word", "`word=meaning` explains a kind or a status, as in payout=cashout; may be repeated", pairInto(o.Words))
	return o
}

func parseInto[T any](target *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

func pairInto[K, V ~string](target map[K]V) func(string) error {
	return func(text string) error {
		key, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("want two parts with = between them")
		}
		target[K(key)] = V(value)
		return nil
	}
}

func readSheet(ctx context.Context, path string, o sheet.Options) (*sheet.Sheet, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return sheet.Read(ctx, file, o)
}
