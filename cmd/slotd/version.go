package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
)

// addVersion gives the root its version command, and a --version that prints the same.
func addVersion(root *cobra.Command) {
	info := app.Version()
	root.Version = info.Text()
	command := &cobra.Command{
		Use:   "version",
		Short: "Print the release, the commit, the schema and the formats of this binary",
		Args:  cobra.NoArgs,
	}
	output := newReporter(command)
	command.RunE = action(func(_ context.Context, out, _ io.Writer, _ []string) error {
		return report(output, out, info, "slotd version "+root.Version+"\n")
	})
	root.AddCommand(command)
}
