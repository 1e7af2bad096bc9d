package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func staffAddCommand() *cobra.Command {
	var role string
	command := passwordCommand("add", "Make an account for the back office, such as the first admin's, and print its password",
		func(ctx context.Context, roster staff.Roster, name string, password staff.Password) error {
			return roster.Add(ctx, auditlog.CommandLine("staff add"), name, staff.Role(role), password)
		})
	command.Flags().StringVar(&role, "role", string(staff.Admin), "viewer, operator or admin")
	return command
}

func staffResetCommand() *cobra.Command {
	return passwordCommand("reset", "Give an account a new password, log it out, and end its wait after wrong ones",
		func(ctx context.Context, roster staff.Roster, name string, password staff.Password) error {
			return roster.SetPassword(ctx, auditlog.CommandLine("staff reset"), name, password)
		})
}

func staffResetFactorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reset-factor --name NAME",
		Short: "Take away an account's lost second factor, log it out, and end its wait after wrong codes",
		Args:  cobra.NoArgs,
	}
	name := command.Flags().String("name", "", "what they log in with")
	cobra.CheckErr(command.MarkFlagRequired("name"))

	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			err := staff.Roster{DB: st.DB}.ClearFactor(ctx, auditlog.CommandLine("staff reset-factor"), *name)
			if err == nil {
				fmt.Fprintf(out, "%s has no second factor now. They log in with their password, and can then set up another.\n", *name)
			}
			return err
		})
	})
	return command
}

// passwordCommand makes the password up, so that none is ever on a command line.
func passwordCommand(use, short string, set func(context.Context, staff.Roster, string, staff.Password) error) *cobra.Command {
	command := &cobra.Command{Use: use + " --name NAME", Short: short, Args: cobra.NoArgs}
	name := command.Flags().String("name", "", "what they log in with: up to 64 of a-z, 0-9 and . _ @ -")
	cobra.CheckErr(command.MarkFlagRequired("name"))
	output := newReporter(command)

	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			password := staff.NewPassword()
			if err := set(ctx, staff.Roster{DB: st.DB}, *name, password); err != nil {
				return err
			}
			result := struct {
				Name     string `json:"name"`
				Password string `json:"password"`
			}{*name, string(password)}
			return report(output, out, result, fmt.Sprintf("Name      %s\nPassword  %s  (shown only now)\n", result.Name, result.Password))
		})
	})
	return command
}
