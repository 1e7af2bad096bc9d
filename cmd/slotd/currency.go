package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func currencyAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "add CODE --plays-as NUMBER",
		Short: "Add a currency that merchants can be given, and list them all",
		Long: `Add a currency that merchants can be given, and list them all.

--plays-as sizes its bet levels, jackpot seeds and approval limit. With dollars
as the platform's first currency, "add JPY --plays-as 150" offers a bet of 150
yen in place of each of one dollar. No money is ever converted by it.`,
		Args: cobra.ExactArgs(1),
	}
	var draft catalog.CurrencyDraft
	command.Flags().StringVar(&draft.PlaysAs, "plays-as", "", "the `number` of its major units that one of the first currency's plays as")
	command.Flags().Func("decimals", "the `number` of its decimals, which cannot change; needed only if ISO 4217 lacks the code", func(text string) error {
		decimals, err := strconv.Atoi(text)
		draft.Decimals = &decimals
		return err
	})
	cobra.CheckErr(command.MarkFlagRequired("plays-as"))
	output := newReporter(command)

	command.RunE = action(func(ctx context.Context, out, _ io.Writer, args []string) error {
		return app.WithStore(ctx, func(s app.Settings, st app.Store) error {
			if err := st.Catalog.AddDrafted(ctx, auditlog.CommandLine("currency add"), strings.ToUpper(args[0]), draft); err != nil {
				return err
			}
			return listCurrencies(ctx, output, out, st.Catalog, s.ApprovalLimit)
		})
	})
	return command
}

func currencyListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the currencies, with their decimals, scales and approval limits", Args: cobra.NoArgs}
	output := newReporter(command)
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(s app.Settings, st app.Store) error {
			return listCurrencies(ctx, output, out, st.Catalog, s.ApprovalLimit)
		})
	})
	return command
}

func listCurrencies(ctx context.Context, output *reporter, out io.Writer, c *catalog.Catalog, approvalLimit money.Amount) error {
	all, err := c.Currencies(ctx)
	if err != nil {
		return err
	}
	var listed []catalog.DescribedCurrency
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Code\tDecimals\t1 %s plays as\tApproval limit\n", all[0].Code)
	for _, currency := range all {
		d := currency.Described(all[0], approvalLimit)
		listed = append(listed, d)
		fmt.Fprintf(table, "%s\t%d\t%s %[1]s\t%[4]s\n", d.Code, d.Decimals, d.PlaysAs, d.Text(d.ApprovalLimit))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return report(output, out, listed, text.String())
}
