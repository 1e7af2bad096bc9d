package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/tools/gamedir"
)

func verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify RECORD... --math DIR",
		Short: "Check provably fair rounds offline, from the records of one seed",
		Args:  cobra.MinimumNArgs(1),
	}
	var notes fair.Notes
	flags := command.Flags()
	math := flags.String("math", "", "a folder with the published paytable.json and strips.json")
	flags.Func("commitment", "the commitment that you saw before you chose your seed", func(digits string) error {
		return notes.Commitment.UnmarshalText([]byte(digits))
	})
	flags.StringVar(&notes.ClientSeed, "client-seed", "", "the seed that you chose")
	flags.StringVar(&notes.Table, "table", "", "the table that was shown with the commitment")
	flags.Int64Var(&notes.Rounds, "rounds", 0, "the highest counter that you saw")
	flags.BoolVar(&notes.Whole, "whole", false, "fail unless the records have all of the seed's rounds")
	cobra.CheckErr(command.MarkFlagRequired("math"))
	output := newReporter(command)

	command.RunE = action(func(_ context.Context, out, _ io.Writer, records []string) error {
		result, err := verify(*math, records, notes)
		if err == nil {
			err = report(output, out, result, verifyText(result, notes))
		}
		if err == nil && len(result.Faults) > 0 {
			err = errors.New("the records did not pass")
		}
		return err
	})
	return command
}

func verify(mathDir string, records []string, notes fair.Notes) (fair.Report, error) {
	files, err := gamedir.Read(mathDir)
	if err != nil {
		return fair.Report{}, fmt.Errorf("--math wants a folder with paytable.json and strips.json: %w", err)
	}
	game, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return fair.Report{}, err
	}
	checker := fair.NewChecker(game, notes)
	for _, path := range records {
		if err := checkRecord(checker, path); err != nil {
			return fair.Report{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	return checker.Report(), nil
}

func checkRecord(checker *fair.Checker, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, fair.MaxRecordBytes+1))
	if err != nil {
		return err
	}
	record, err := fair.ReadRecord(data)
	if err != nil {
		return err
	}
	return checker.Add(record)
}

func verifyText(r fair.Report, notes fair.Notes) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Commitment   %s\nServer seed  %s\nClient seed  %.64q\nTable        %.40q\n", r.Seed.Commitment, r.Seed.ServerSeed, r.Seed.ClientSeed, r.Seed.Table)
	fmt.Fprintf(&text, "Rounds       %d of the seed's %d, which bet %d and won %d in minor units\n\n", r.Checked, r.Seed.Rounds, r.Bets, r.Wins)
	for _, j := range r.Jackpots {
		note := "Its amount comes from the pool, and is not checked"
		if j.Free {
			note = "The record calls the round free, and such a round wins none"
		}
		fmt.Fprintf(&text, "Round %d shows the jackpot, and was paid %d. %s.\n", j.Counter, j.Paid, note)
	}
	for _, fault := range r.Faults {
		fmt.Fprintf(&text, "FAULT: %s.\n", fault.Message)
	}
	if len(r.Faults) > 0 {
		return text.String()
	}
	text.WriteString("The server seed is the one that was committed to.\n")
	if r.Checked > 0 {
		text.WriteString("Each of these rounds is what the seeds draw.\n")
	}
	if r.Checked < r.Seed.Rounds {
		text.WriteString("Not all of the seed's rounds were checked. To find a skipped one, give all of its records, with --whole.\n")
	}
	if notes.Commitment == (fair.Hex{}) || notes.ClientSeed == "" {
		text.WriteString("Compare the commitment and the client seed with those that you noted before you played, or give --commitment and --client-seed.\n")
	}
	return text.String()
}
