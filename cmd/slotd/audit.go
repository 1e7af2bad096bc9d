package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/feature/all"
)

func auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit",
		Short: "Check the books on a consistent snapshot, while play goes on",
		Args:  cobra.NoArgs,
	}
	output := newReporter(command)
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			result, err := all.Audit(ctx, st.DB, func(rule string) { fmt.Fprintln(progress, "checking", rule) })
			if err != nil {
				return err
			}
			text := violationsText(result.Violations) + fmt.Sprintf(
				"%d violations of %d rules, in %d wallets, %d entries, %d transfers and %d rounds.\n", len(result.Violations), len(result.Rules),
				result.Checked["wallet"], result.Checked["wallet_log"], result.Checked["transfer"], result.Checked["round"])
			return errors.Join(report(output, out, result, text), failOn(result.Violations))
		})
	})
	return command
}

func violationsText(violations []audit.Violation) string {
	var text strings.Builder
	for _, v := range violations {
		fmt.Fprintf(&text, "%s: %s\n", v.Rule, v.Detail)
	}
	return text.String()
}

func failOn(violations []audit.Violation) error {
	if len(violations) > 0 {
		return fmt.Errorf("found %d violations", len(violations))
	}
	return nil
}
