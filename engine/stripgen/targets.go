package stripgen

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/internal/jsonfile"
)

const maxStyles = 16

var stylePattern = regexp.MustCompile(`^[a-z0-9_]{1,16}$`)

// Targets is a checked targets file, with the paytable that it is for.
type Targets struct {
	// Seed decides which of the many fitting strips are found.
	Seed uint64

	paytable     *engine.Paytable
	paytableText []byte
	rules        engine.Rules
	version      int64
	styles       []style // sorted by name
}

// A style is what is asked of one family of tables, or of their counterparts in a bet mode.
type style struct {
	name   string
	mode   engine.BetMode
	rtp    map[engine.Tier]float64
	goals  goals   // all but rtp
	frames []frame // of the main reels, and of the free spins' if they get their own
	modes  []style
}

func (s *style) String() string {
	if s.mode.Name == "" {
		return s.name
	}
	return s.name + " in mode " + s.mode.Name
}

// LoadTargets reads and checks the contents of a game's paytable.json and
// targets.json. Its error names the file, the place and the cause.
func LoadTargets(paytable, targets []byte) (*Targets, error) {
	p, err := engine.LoadPaytable(paytable)
	if err != nil {
		return nil, err
	}
	t := &Targets{paytable: p, paytableText: slices.Clone(paytable), rules: p.Rules()}
	if _, err := jsonfile.Read("targets.json", targets, t.read); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Targets) read(root *jsonfile.Node) {
	root.Object("version", "seed", "strips", "freeStrips", "styles")
	t.version = root.Get("version").IntegerOr(int64(t.paytable.PaytableVersion()), 1, 1_000_000_000)
	t.Seed = uint64(root.Get("seed").IntegerOr(1, 0, 1<<53-1))

	styles := root.Get("styles")
	if count := len(styles.Members()); count < 1 || count > maxStyles {
		styles.Failf("want 1 to %d styles, found %d", maxStyles, count)
		return
	}
	for _, n := range styles.Members() {
		if !stylePattern.MatchString(n.Key()) {
			n.FailKeyf("want a style's name of 1 to 16 of a-z, 0-9 and _, found %.40q", n.Key())
		}
		t.styles = append(t.styles, t.readStyle(n, root))
	}
	slices.SortFunc(t.styles, func(a, b style) int { return strings.Compare(a.name, b.name) })
}

func (t *Targets) readStyle(n, root *jsonfile.Node) style {
	n.Object(styleKeys("modes")...)
	s := style{name: n.Key(), rtp: t.readTiers(n.Get("rtp"))}
	t.readDemands(&s, n, root, n)
	modes := n.Get("modes")
	if modes.Present() {
		for _, entry := range modes.Members() {
			if !slices.ContainsFunc(t.rules.BetModes, func(m engine.BetMode) bool { return m.Name == entry.Key() }) {
				entry.FailKeyf("unknown mode %.40q: the paytable's betModes do not list it", entry.Key())
			}
		}
	}
	for _, mode := range t.rules.BetModes {
		s.modes = append(s.modes, t.readMode(&s, mode, root, n))
	}
	return s
}

func styleKeys(more ...string) (keys []string) {
	for _, f := range about {
		keys = append(keys, f.key)
	}
	return slices.Concat(keys, []string{"strips", "freeStrips"}, more)
}

// readMode needs no entry: a mode has its style's RTP and constraints unless it states others.
func (t *Targets) readMode(of *style, mode engine.BetMode, root, styleEntry *jsonfile.Node) style {
	m, n := style{name: of.name, mode: mode, rtp: of.rtp}, styleEntry.Get("modes").Get(mode.Name)
	if n.Present() {
		n.Object(styleKeys()...)
	}
	if own := n.Get("rtp"); own.Present() {
		if m.rtp = t.readTiers(own); !slices.Equal(slices.Sorted(maps.Keys(m.rtp)), slices.Sorted(maps.Keys(of.rtp))) {
			own.Failf("want the same tiers as the style has")
		}
	}
	if own := n.Get("freeStrips"); own.Present() && mode.Buys != engine.FreeSpinFeature {
		own.FailKeyf("only a mode that buys free spins gets reels of its own for them")
	}
	t.readDemands(&m, n.Or(styleEntry), root, styleEntry, n)
	return m
}

// readDemands reads the goals of the last layer, and the constraints of them all.
func (t *Targets) readDemands(s *style, blamed *jsonfile.Node, layers ...*jsonfile.Node) {
	for f := rtp + 1; f < figureCount; f++ {
		if target := layers[len(layers)-1].Get(about[f].key); target.Present() {
			s.goals[f] = readSpan(target, f)
			t.checkReachable(target, f, s.goals[f])
		}
	}
	var main, free []*jsonfile.Node
	for _, n := range layers {
		main = append(main, n.Get("strips"))
		if own := n.Get("freeStrips"); own.Present() {
			if free = append(free, own); !t.rules.FreeSpins.Enabled {
				own.FailKeyf("the paytable has no free spins")
			}
		}
	}
	s.frames = []frame{readFrame(&t.rules, main)}
	if s.mode.Buys == engine.FreeSpinFeature || s.mode.Name == "" && free != nil {
		s.frames = append(s.frames, readFrame(t.rules.In(true), slices.Concat(main, free)))
	}
	if err := s.checkFrames(); err != nil {
		blamed.Failf("no strips can fit: %v", err)
	}
}

func (s *style) checkFrames() error {
	main := &s.frames[0]
	if s.mode.Buys != "" {
		if err := main.alwaysStart(s.mode.Buys); err != nil {
			return fmt.Errorf("mode %s: %w", s.mode.Name, err)
		}
	} else if err := main.checkJackpot(); err != nil {
		return err
	}
	return cmp.Or(main.checkLengths(), s.frames[len(s.frames)-1].checkLengths())
}

func hasBonus(rules *engine.Rules) bool {
	return slices.ContainsFunc(rules.Scatters, func(s engine.Scatter) bool { return s.HasBonus() })
}

func (f figure) read(n *jsonfile.Node) float64 {
	return n.Number(about[f].least, about[f].most, about[f].unit)
}

func (t *Targets) readTiers(n *jsonfile.Node) map[engine.Tier]float64 {
	if !n.IsObject() {
		n.Mismatch(`an RTP for each tier, such as {"low": 94, "mid": 96, "high": 98} or just {"mid": 96}`)
	}
	n.Object(string(engine.Low), string(engine.Mid), string(engine.High))
	tiers, below := map[engine.Tier]float64{}, 0.0
	for _, tier := range engine.Tiers() {
		target := n.Get(string(tier))
		if !target.Present() && tier != engine.Mid {
			continue
		}
		tiers[tier] = rtp.read(target)
		// Any closer, and two tables that both pass could be in the wrong order.
		if tiers[tier] < below+2*rtpTolerance+0.1-1e-9 {
			target.Failf("want at least half a point more than the tier below, which is %g", below)
		}
		if contribution := float64(t.rules.Jackpot.Contribution) / 100; tiers[tier] <= contribution {
			target.Failf("the jackpot's contribution alone is %g%%", contribution)
		}
		below = tiers[tier]
	}
	return tiers
}

func readSpan(n *jsonfile.Node, f figure) (s span) {
	if !n.IsObject() {
		if f == largestWin {
			return span{most: f.read(n)}
		}
		return around(f.read(n), about[f].slack)
	}
	n.Object("min", "max")
	if least := n.Get("min"); least.Present() {
		s.least = f.read(least)
	}
	if most := n.Get("max"); most.Present() {
		s.most = f.read(most)
	}
	if s == (span{}) {
		n.Failf("want min, max or both")
	} else if s.most != 0 && s.least >= s.most {
		n.Failf("min must be below max")
	}
	return s
}

// checkReachable refuses a target that the paytable itself rules out.
func (t *Targets) checkReachable(n *jsonfile.Node, f figure, s span) {
	r := &t.rules
	switch winCap := float64(r.WinCap) / float64(r.BetStep); {
	case f == cascadeRate && !r.Cascade.Enabled:
		n.Failf("the paytable has no cascades")
	case f == freeRate && !r.FreeSpins.Enabled:
		n.Failf("the paytable has no free spins")
	case f == holdRate && r.HoldAndWin.Symbol == engine.NoSymbol:
		n.Failf("the paytable has no hold and win")
	case f == featureShare && !r.FreeSpins.Enabled && r.HoldAndWin.Symbol == engine.NoSymbol && !hasBonus(r):
		n.Failf("the paytable has no free spins, bonus or hold and win")
	case f == jackpotOneIn && r.Jackpot.Count == 0:
		n.Failf("the paytable has no jackpot")
	case f == largestWin && winCap > 0 && s.least > winCap:
		n.Failf("the paytable caps a win at %g bets", winCap)
	}
}
