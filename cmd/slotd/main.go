// Command slotd is the slot platform: its servers, its tools and its demo.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	root := group("slotd", "A slot game platform in which every unit of money moves exactly once",
		demoCommand(), serveCommand(), migrateCommand(), sandboxCommand(), auditCommand(), verifyCommand(), reconcileCommand(), restoreCommand(), benchCommand(), chaosCommand(),
		simulateCommand(), stripgenCommand(), rngCommand(), drawCommand(), redactCommand(),
		group("currency", "Manage currencies", currencyAddCommand(), currencyListCommand()),
		group("game", "Manage games", gameAddCommand()),
		group("merchant", "Manage merchants", merchantAddCommand(), merchantCheckCommand(), merchantResealCommand()),
		group("seeds", "Work on the seeds of provably fair rounds", seedsRetireCommand()),
		group("staff", "Manage the back office's accounts", staffAddCommand(), staffResetCommand(), staffResetFactorCommand()),
		group("sports", "Work on the book of fixed-odds bets", sportsFeedCommand()),
		group("strips", "Move a game's reels to and from spreadsheets", stripsImportCommand(), stripsExportCommand()),
		group("transfers", "Stop and resume all transfers", holdCommand(), releaseCommand()),
	)
	addVersion(root)
	root.SilenceUsage, root.SilenceErrors = true, true
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "slotd:", err)
	if errors.As(err, &failure{}) {
		return exitFailure
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return exitUsage
}

// failure is an error of a command that was asked for correctly. Any other is one of usage.
type failure struct{ error }

// action makes a command's body out of a function whose errors are failures.
func action(do func(ctx context.Context, out, progress io.Writer, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := do(command.Context(), command.OutOrStdout(), command.ErrOrStderr(), args); err != nil {
			return failure{err}
		}
		return nil
	}
}

func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("a command is missing") },
	}
	parent.AddCommand(commands...)
	return parent
}

// reporter prints a command's result for a person, or with --json for a program.
type reporter struct{ json bool }

func newReporter(command *cobra.Command) *reporter {
	r := &reporter{}
	command.Flags().BoolVar(&r.json, "json", false, "print the result as JSON")
	return r
}

func report[T any](r *reporter, out io.Writer, result T, text string) error {
	if !r.json {
		_, err := io.WriteString(out, text)
		return err
	}
	// The encoder writes as it goes, since a result can be larger than memory, and ends with a newline.
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), result, json.Deterministic(true))
}

// askAuthor has a command ask who runs it, and why.
func askAuthor(command *cobra.Command) *auditlog.Author {
	author := &auditlog.Author{}
	command.Flags().StringVar(&author.By, "by", "", "who you are, for the audit log")
	command.Flags().StringVar(&author.Reason, "reason", "", "why, for the audit log")
	command.PreRunE = func(*cobra.Command, []string) error { return author.Check() }
	return author
}

func checkWithin[T int | time.Duration](flag string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be %v to %v", flag, least, most)
	}
	return nil
}

func checkPositive(flag string, value time.Duration) error {
	if value <= 0 {
		return fmt.Errorf("%s must be above zero", flag)
	}
	return nil
}
