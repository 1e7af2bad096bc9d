package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/tools/offline"
	"github.com/slotd/slotd/internal/tools/rng"
)

const (
	// defaultBytesPerSeed is the words of the widest first screen.
	defaultBytesPerSeed   = 32
	defaultChiSquareDraws = 1_000_000
)

func rngCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rng",
		Short: "Write the random generator's raw bytes or scaled stops, or test the stops",
		Long: `Runs the code that draws live rounds. It writes raw bytes, or with --reels or --game one line of stops for each draw,
until --count is reached or its reader stops. It needs no database or settings.`,
		Example: `  slotd rng | dieharder -g 200 -d 0
  slotd rng --reels 53,53,60 --count 1M > stops.csv
  slotd rng --game math/fortune_ox/v2 --table hot.mid --chi-square`,
		Args: cobra.NoArgs,
	}
	f := newRNGFlags(command)
	command.PreRunE = func(*cobra.Command, []string) error { return f.check() }
	command.RunE = action(func(_ context.Context, out, progress io.Writer, _ []string) error {
		// There is nothing to tidy up, and a write to a stalled reader would never see the context end.
		signal.Reset(os.Interrupt, syscall.SIGTERM)
		signal.Ignore(syscall.SIGPIPE)
		if err := f.run(out, progress); !errors.Is(err, syscall.EPIPE) {
			return err
		}
		return nil
	})
	return command
}

type rngFlags struct {
	given func(name string) bool

	count, perSeed          roundCount
	seed                    fair.Hex
	reels                   rng.Reels
	clientSeed, game, table string
	fair, free, chiSquare   bool
	output                  *reporter
}

func newRNGFlags(command *cobra.Command) *rngFlags {
	flags := command.Flags()
	f := &rngFlags{given: flags.Changed}
	flags.SortFlags = false
	flags.Var(&f.count, "count", "how many bytes or draws, such as 2e8 or 200M (default: no end, or with --chi-square 1M or as many as it needs)")
	flags.Var(&f.perSeed, "per-seed", "how many of them to take from each seed (default 32 bytes, or 1 draw)")
	flags.Var((*seedFlag)(&f.seed), "seed", "take all from this one seed of 64 hexadecimal digits; with --fair, it is the server's seed")
	flags.BoolVar(&f.fair, "fair", false, "take the seeds of provably fair rounds 1, 2, 3 and so on")
	flags.StringVar(&f.clientSeed, "client-seed", "lab", "the player's seed for --fair")
	flags.IntSliceVar((*[]int)(&f.reels), "reels", nil, "draw stops on strips of these `lengths`, such as 53 or 53,53,60")
	flags.StringVar(&f.game, "game", "", "draw stops on the strips of the game in this `folder`")
	flags.StringVar(&f.table, "table", "calm.mid", "the game's `table`, such as hot.low or calm.mid.buy")
	flags.BoolVar(&f.free, "free", false, "use the strips of the table's free spins")
	flags.BoolVar(&f.chiSquare, "chi-square", false, "test the stops instead of writing them")
	f.output = newReporter(command)
	return f
}

func (f *rngFlags) drawsStops() bool { return f.given("reels") || f.given("game") }

func (f *rngFlags) check() error {
	for _, rule := range []struct {
		applies bool
		flags   []string
		because string
	}{
		{f.given("game"), []string{"reels"}, "does not go with --game: give one or the other"},
		{!f.given("game"), []string{"table", "free"}, "needs --game"},
		{!f.drawsStops(), []string{"chi-square"}, "needs --reels or --game"},
		{!f.chiSquare, []string{"json"}, "needs --chi-square"},
		{!f.fair, []string{"client-seed"}, "needs --fair"},
		{!f.fair && f.given("seed"), []string{"per-seed"}, "has no use with the one seed of --seed, except with --fair"},
	} {
		if i := slices.IndexFunc(rule.flags, f.given); rule.applies && i >= 0 {
			return fmt.Errorf("--%s %s", rule.flags[i], rule.because)
		}
	}
	if err := fair.CheckClientSeed(f.clientSeed); err != nil {
		return fmt.Errorf("--client-seed: %w", err)
	}
	if err := f.reels.Check(); err != nil && f.given("reels") {
		return fmt.Errorf("--reels: %w", err)
	}
	return nil
}

func (f *rngFlags) run(out, progress io.Writer) error {
	count := cmp.Or(int64(f.count), rng.Endless)
	if !f.drawsStops() {
		if isTerminal(out) {
			return errors.New("raw bytes would garble the terminal: send them to a file or a program, or ask for stops with --reels")
		}
		return rng.WriteBytes(out, f.source(defaultBytesPerSeed, progress), count)
	}
	reels := f.reels
	if f.given("game") {
		_, table, err := offline.Load(f.game, f.table)
		if err != nil {
			return err
		}
		if f.free && !table.Rules().FreeSpins.Enabled {
			return errors.New("--free: the game has no free spins")
		}
		reels = rng.ReelsOf(table, f.free)
	}
	source := f.source(1, progress)
	if !f.chiSquare {
		return rng.WriteStops(out, source, reels, count)
	}
	result, err := rng.ChiSquare(source.Stops(reels), reels, cmp.Or(int64(f.count), max(defaultChiSquareDraws, reels.LeastDraws())))
	if err != nil {
		return err
	}
	err = report(f.output, out, result, result.Text())
	if !result.Passed {
		return errors.New("the stops failed a test, as a sound generator's do in about 1 run of 1,000")
	}
	return err
}

func (f *rngFlags) source(usualPerSeed int64, progress io.Writer) rng.Source {
	perSeed := cmp.Or(int64(f.perSeed), usualPerSeed)
	switch {
	case f.fair && f.given("seed"):
		return rng.Fair(f.seed, f.clientSeed, perSeed)
	case f.fair:
		serverSeed := fair.Hex(engine.NewSeed())
		fmt.Fprintf(progress, "To repeat this output, add --seed %s\n", serverSeed)
		return rng.Fair(serverSeed, f.clientSeed, perSeed)
	case f.given("seed"):
		return rng.Fixed(engine.Seed(f.seed))
	}
	return rng.Live(perSeed)
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}

// seedFlag is a flag that takes 64 hexadecimal digits.
type seedFlag fair.Hex

func (s *seedFlag) Set(text string) error { return (*fair.Hex)(s).UnmarshalText([]byte(text)) }
func (*seedFlag) Type() string            { return "hex" }

// String is empty for zeros, which the help would otherwise give as a default.
func (s *seedFlag) String() string {
	if *s == (seedFlag{}) {
		return ""
	}
	return fair.Hex(*s).String()
}
