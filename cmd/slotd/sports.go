package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// feedFile is a message from a file, and what became of it.
type feedFile struct {
	Path string   `json:"file"`
	Kind uof.Kind `json:"kind"`
	offer.Receipt

	body []byte
}

func sportsFeedCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "feed FILE...",
		Short: "Take messages of the odds feed from files, in the order given",
		Long: `Each file holds one XML message. All are read first, so one that is malformed changes nothing.
A message that has come before, by any way, is passed over. A worker then settles the bets that the messages concern.`,
		Args: cobra.MinimumNArgs(1),
	}
	author := auditlog.CommandLine("sports feed")
	command.Flags().StringVar(&author.By, "by", author.By, "who you are, for the audit log")
	command.Flags().StringVar(&author.Reason, "reason", author.Reason, "why, for the audit log")
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error { return author.Check() }
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, paths []string) (err error) {
		files := make([]feedFile, len(paths))
		for i, path := range paths {
			if files[i], err = readFeedFile(path); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) (err error) {
			var text strings.Builder
			book := &offer.Offer{DB: st.DB}
			for i := range files {
				f := &files[i]
				if f.Receipt, err = book.ReceiveByHand(ctx, author, f.body); err != nil {
					return fmt.Errorf("%s: %w; the files before it were taken, and it is safe to give them all again", f.Path, err)
				}
				text.WriteString(f.describe())
			}
			return report(output, out, files, text.String())
		})
	})
	return command
}

func readFeedFile(path string) (feedFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return feedFile{}, err
	}
	defer file.Close()
	body, err := wire.ReadBody(file, uof.MaxBytes)
	if err != nil {
		return feedFile{}, err
	}
	message, err := uof.Parse(body)
	return feedFile{Path: path, Kind: message.Kind, body: body}, err
}

func (f *feedFile) describe() string {
	fate := "stored as"
	if f.Repeat {
		fate = "nothing changed, since it had come before as"
	}
	line := fmt.Sprintf("%s: %s, %s message %d", f.Path, f.Kind, fate, f.Message)
	if f.Recover {
		line += "; its producer's markets are suspended until a snapshot_complete"
	}
	return line + "\n"
}
