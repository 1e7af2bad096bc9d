package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/audit"
)

func auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit",
		Short: "Check the books on a consistent snapshot, while play goes on",
		Args:  cobra.NoArgs,
	}
	output := newReporter(command)
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		return withStore(ctx, func(_ settings, st store) error {
			result, err := audit.Run(ctx, st.db, func(rule string) { fmt.Fprintln(progress, "checking", rule) })
			if err != nil {
				return err
			}
			if err := report(output, out, result, auditText(result)); err != nil {
				return err
			}
			if n := len(result.Violations); n > 0 {
				return fmt.Errorf("the audit found %d violations", n)
			}
			return nil
		})
	})
	return command
}

func auditText(r audit.Report) string {
	var text strings.Builder
	for _, v := range r.Violations {
		fmt.Fprintf(&text, "%s: %s\n", v.Rule, v.Detail)
	}
	fmt.Fprintf(&text, "%d violations of %d rules, in %d wallets, %d entries, %d transfers and %d rounds.\n",
		len(r.Violations), len(r.Rules), r.Checked["wallet"], r.Checked["wallet_log"], r.Checked["transfer"], r.Checked["round"])
	return text.String()
}
