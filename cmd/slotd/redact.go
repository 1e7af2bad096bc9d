package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/db"
)

func redactCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "redact",
		Short: "Take erased players' personal data out of the audit log and the other append-only tables, with the MySQL account that migrates",
		Args:  cobra.NoArgs,
		RunE: action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
			return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
				count, err := st.Eraser().Redact(ctx)
				fmt.Fprintf(out, "Players redacted: %d.\n", count)
				if db.IsDenied(err) {
					return fmt.Errorf("SLOTD_MYSQL_DSN must name the account that migrates, since no other may change the append-only tables: %w", err)
				}
				return err
			})
		}),
	}
}
