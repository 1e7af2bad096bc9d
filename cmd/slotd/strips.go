package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/tools/gamedir"
	"github.com/slotd/slotd/internal/tools/stripcsv"
	"github.com/slotd/slotd/internal/tools/stripsfile"
)

const (
	setsHelp = `A SET is reels, which is the default, freeReels or cascadeReels. A bet mode goes in front, as in buy.reels,
and so may another table, as in hot.mid.reels. It needs no database or settings.`

	standardOutput = "-"
	maxVersion     = 1_000_000_000
)

func stripsImportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "import DIR [SET=]FILE...",
		Short: "Put reels from CSV files, a column a reel, into a game's strips",
		Long: `Makes DIR/strips.json, or changes only the named reels in it and drops the figures that their table stated.
Nothing is written unless every file is read and the game loads.
` + setsHelp,
		Example: `  slotd strips import orchard main.csv
  slotd strips import orchard --table hot.mid main.csv freeReels=free.csv buy.reels=buy.csv`,
		Args: cobra.MinimumNArgs(2),
	}
	var options gamedir.ImportOptions
	sets := newReelsFiles(command)
	command.Flags().StringVar((*string)(&options.Header), "header", string(stripcsv.DetectHeader), "whether the first full row names the columns: auto, yes or no")
	command.Flags().IntVar(&options.Version, "version", 0, "give the strips this version (default: as it is, or 1 for a new file)")
	output := newReporter(command)

	command.PreRunE = func(_ *cobra.Command, args []string) error {
		if !slices.Contains([]stripcsv.Header{stripcsv.DetectHeader, stripcsv.WithHeader, stripcsv.NoHeader}, options.Header) {
			return fmt.Errorf("--header must be auto, yes or no, not %q", options.Header)
		}
		if err := checkWithin("--version", options.Version, 1, maxVersion); err != nil && command.Flags().Changed("version") {
			return err
		}
		return sets.parse(args[1:])
	}
	command.RunE = action(func(_ context.Context, out, _ io.Writer, args []string) error {
		done, err := gamedir.ImportReels(args[0], sets.files, options)
		if err != nil {
			return err
		}
		return report(output, out, done, describeImport(done, args[0]))
	})
	return command
}

func describeImport(done *gamedir.Imported, dir string) string {
	var text strings.Builder
	for _, set := range done.Sets {
		fmt.Fprintf(&text, "%s: reels of %s stops", set.Place, strings.ReplaceAll(strings.Trim(fmt.Sprint(set.Stops), "[]"), " ", ", "))
		if !set.Changed {
			text.WriteString(", as before")
		} else if set.DroppedFigures {
			text.WriteString("; the stated figures are dropped")
		}
		text.WriteString("\n")
	}
	switch path := filepath.Join(dir, "strips.json"); {
	case !done.Saved:
		fmt.Fprintf(&text, "%s is unchanged.\n", path)
	case done.Created:
		fmt.Fprintf(&text, "Made %s, as version %d. `slotd simulate --save` states its figures.\n", path, done.StripsVersion)
	default:
		fmt.Fprintf(&text, "Changed %s. `slotd simulate --save` states its figures. It is version %d: if a server has that already, give a new one with --version.\n", path, done.StripsVersion)
	}
	return text.String() + warningLines(done.Warnings)
}

func stripsExportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export DIR [SET=]FILE...",
		Short: "Write reels of a game's strips as CSV files, a column a reel",
		Long:  "Reads DIR/strips.json, and writes each set of reels to its FILE. One set by itself can go to -, which is standard output.\n" + setsHelp,
		Example: `  slotd strips export math/fortune_ox/v2 --table hot.mid main.csv
  slotd strips export orchard main.csv freeReels=free.csv buy.reels=buy.csv`,
		Args: cobra.MinimumNArgs(2),
	}
	sets := newReelsFiles(command)
	force := command.Flags().Bool("force", false, "replace files that are there")

	command.PreRunE = func(_ *cobra.Command, args []string) error {
		if err := sets.parse(args[1:]); err != nil {
			return err
		}
		return sets.checkOneSetEach()
	}
	command.RunE = action(func(_ context.Context, out, _ io.Writer, args []string) error {
		if sets.files[0].Path != standardOutput {
			return gamedir.ExportReels(args[0], sets.files, *force)
		}
		sheets, err := gamedir.ReelsAsCSV(args[0], sets.files)
		if err == nil {
			_, err = out.Write(sheets[0])
		}
		return err
	})
	return command
}

// reelsFiles are the arguments that pair sets of reels with files.
type reelsFiles struct {
	table string
	files []gamedir.ReelsFile
}

func newReelsFiles(command *cobra.Command) *reelsFiles {
	r := &reelsFiles{}
	command.Flags().StringVar(&r.table, "table", "calm.mid", "the `table` that the reels are of, such as hot.low or calm.mid.buy")
	return r
}

// namedSet leaves a path such as ./rtp=96.csv to be a path.
var namedSet = regexp.MustCompile(`^([\w.]+)=(.+)$`)

func (r *reelsFiles) parse(args []string) error {
	for _, arg := range args {
		name, path := string(stripsfile.MainReels), arg
		if found := namedSet.FindStringSubmatch(arg); found != nil {
			name, path = found[1], found[2]
		}
		place, err := stripsfile.ParsePlace(name, r.table)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(r.files, func(f gamedir.ReelsFile) bool { return f.Place == place }) {
			return fmt.Errorf("two files are given for %s: name the set of each, as in freeReels=%s", place, path)
		}
		r.files = append(r.files, gamedir.ReelsFile{Place: place, Path: path})
	}
	return nil
}

func (r *reelsFiles) checkOneSetEach() error {
	for i, file := range r.files {
		shared := slices.ContainsFunc(r.files[:i], func(f gamedir.ReelsFile) bool { return filepath.Clean(f.Path) == filepath.Clean(file.Path) })
		if shared || file.Path == standardOutput && len(r.files) > 1 {
			return fmt.Errorf("%s cannot take one set among several: give each a file of its own", file.Path)
		}
	}
	return nil
}
