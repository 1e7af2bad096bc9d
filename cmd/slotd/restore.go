package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/restore"
)

func restoreCommand() *cobra.Command {
	return group("restore", "Put the books right after a recovery of MySQL that lost commits",
		restoreBeginCommand(), restoreStatusCommand(), restorePlanCommand(), restoreApplyCommand(), restoreConfirmCommand())
}

func restoreBeginCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "begin --by NAME --reason TEXT",
		Short: "Hold all money, move every id past those that were lost, empty Redis, and audit",
		Long: `Hold all money, move every id and feed position past those that were lost, end
every token and log-in, retire the provably fair seeds, empty Redis, and audit.

Run it before anything else starts on the recovered database, with the account
that migrates in SLOTD_MYSQL_DSN.`,
		Args: cobra.NoArgs,
	}
	author := askAuthor(command)
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		return app.WithStore(ctx, func(s app.Settings, st app.Store) error {
			if err := app.BeginRestore(ctx, s, st, *author); err != nil {
				return err
			}
			status, err := st.Restorer().Status(ctx)
			if err != nil {
				return err
			}
			fmt.Fprint(out, status.Text())
			fmt.Fprintln(progress, "\nAll money is held. Auditing the backup.")
			found, err := all.Audit(ctx, st.DB, func(string) {})
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%sThe audit found %d violations of %d rules.\n", violationsText(found.Violations), len(found.Violations), len(found.Rules))
			return failOn(found.Violations)
		})
	})
	return command
}

func restoreStatusCommand() *cobra.Command {
	command := &cobra.Command{Use: "status", Short: "List what the restore still needs of each merchant", Args: cobra.NoArgs}
	output := newReporter(command)
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			status, err := st.Restorer().Status(ctx)
			if err != nil {
				return err
			}
			return report(output, out, status, status.Text())
		})
	})
	return command
}

func restorePlanCommand() *cobra.Command {
	command := &cobra.Command{Use: "plan FILE... --merchant NAME", Short: "Read a merchant's export of transfers, and print what apply would do"}
	adoptBy(command, restore.Restorer.Plan)
	return command
}

func restoreApplyCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "apply FILE... --merchant NAME --by NAME --reason TEXT", Short: "Adopt a merchant's export of transfers, and release its money",
	}
	author := askAuthor(command)
	adoptBy(command, func(rs restore.Restorer, ctx context.Context, req restore.Request) (restore.Result, error) {
		return rs.Apply(ctx, *author, req)
	})
	return command
}

// exportFlags are those that plan and apply share.
type exportFlags struct {
	merchant            string
	whole               bool
	feeds, paid, unpaid []string
	reading             *sheet.Options
}

// adoptBy gives plan or apply its flags and its body.
func adoptBy(command *cobra.Command, run func(restore.Restorer, context.Context, restore.Request) (restore.Result, error)) {
	f, flags := exportFlags{reading: readingFlags(command)}, command.Flags()
	flags.StringVar(&f.merchant, "merchant", "", "whose export it is, by `name` or id")
	cobra.CheckErr(command.MarkFlagRequired("merchant"))
	flags.StringVar(&f.reading.Currency, "currency", "", "the `code` of the rows that name none, if the merchant has several")
	flags.BoolVar(&f.whole, "whole", false, "the merchant confirms that the export has everything since the backup; with no FILE, that there is nothing")
	flags.StringArrayVar(&f.feeds, "feed", nil, "a JSON `file` with the merchant's copy of /transfer_feed, /round_feed or /bet_feed; may be repeated")
	flags.StringSliceVar(&f.paid, "paid", nil, "the `names` of things in the plan, such as round:7,bet:9, that you know were paid since the backup")
	flags.StringSliceVar(&f.unpaid, "unpaid", nil, "the `names` of those that you know were not")
	output := newReporter(command)
	command.Args = func(_ *cobra.Command, files []string) error {
		if len(files) == 0 && !f.whole {
			return errors.New("give the export, or --whole if the merchant has booked nothing since the backup")
		}
		return f.reading.Check()
	}
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, files []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			req, err := f.read(ctx, st, files)
			if err != nil {
				return err
			}
			result, err := run(st.Restorer(), ctx, req)
			if err != nil {
				return err
			}
			return report(output, out, result, result.Text())
		})
	})
}

func (f *exportFlags) read(ctx context.Context, st app.Store, files []string) (req restore.Request, err error) {
	req.Whole, req.Paid = f.whole, map[string]bool{}
	for _, name := range f.paid {
		req.Paid[name] = true
	}
	for _, name := range f.unpaid {
		if req.Paid[name] {
			return req, fmt.Errorf("%q is named as both paid and unpaid", name)
		}
		req.Paid[name] = false
	}
	if req.Merchant, err = st.FindMerchant(ctx, f.merchant); err != nil {
		return req, err
	}
	if f.reading.Currency != "" {
		if f.reading.Currency, err = req.Merchant.ChooseCurrency(f.reading.Currency); err != nil {
			return req, err
		}
	}
	if f.reading.Decimals, err = decimalsOf(ctx, st.Catalog, req.Merchant.Currencies()); err != nil {
		return req, err
	}
	for _, path := range files {
		file, err := readSheet(ctx, path, *f.reading)
		if err != nil {
			return req, fmt.Errorf("%s: %w", path, err)
		}
		req.Files = append(req.Files, restore.File{Name: path, Sheet: file})
	}
	for _, path := range f.feeds {
		if err := readFeedCopy(path, &req.Feeds); err != nil {
			return req, fmt.Errorf("--feed %s: %w", path, err)
		}
	}
	return req, nil
}

func readFeedCopy(path string, into *restore.FeedCopy) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return into.Read(file)
}

func restoreConfirmCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "confirm --merchant NAME --by NAME --reason TEXT",
		Short: "Let a merchant's players in, on its word that it has repeated every freeze since the backup",
		Args:  cobra.NoArgs,
	}
	name := command.Flags().String("merchant", "", "whose word it is, by `name` or id")
	cobra.CheckErr(command.MarkFlagRequired("merchant"))
	author := askAuthor(command)
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			owner, err := st.FindMerchant(ctx, *name)
			if err != nil {
				return err
			}
			latest, err := st.Restorer().Latest(ctx, owner.ID)
			if err != nil {
				return err
			}
			if _, err := st.Restorer().ConfirmExclusions(ctx, *author, owner.ID, latest.ID); err != nil {
				return err
			}
			fmt.Fprintln(out, "The merchant's players are let in.")
			return nil
		})
	})
	return command
}
