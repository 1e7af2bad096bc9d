package stripgen

import (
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

// A style is what is asked of one family of tables.
type style struct {
	name  string
	rtp   map[engine.Tier]float64
	goals goals // all but rtp
	frame frame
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
	root.Object("version", "seed", "strips", "styles")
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
		t.styles = append(t.styles, t.readStyle(n, root.Get("strips")))
	}
	slices.SortFunc(t.styles, func(a, b style) int { return strings.Compare(a.name, b.name) })
}

func (t *Targets) readStyle(n, commonStrips *jsonfile.Node) style {
	var keys []string
	for _, f := range about {
		keys = append(keys, f.key)
	}
	n.Object(append(keys, "strips")...)

	s := style{name: n.Key(), rtp: t.readTiers(n.Get("rtp")), frame: defaultFrame(&t.rules)}
	for f := rtp + 1; f < figureCount; f++ {
		if target := n.Get(about[f].key); target.Present() {
			s.goals[f] = readSpan(target, f)
			t.checkReachable(target, f, s.goals[f])
		}
	}
	s.frame.read(&t.rules, commonStrips, n.Get("strips"))
	if err := s.frame.check(&t.rules); err != nil {
		n.Failf("no strips can fit: %v", err)
	}
	return s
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
	case f == jackpotOneIn && r.Jackpot.Count == 0:
		n.Failf("the paytable has no jackpot")
	case f == largestWin && winCap > 0 && s.least > winCap:
		n.Failf("the paytable caps a win at %g bets", winCap)
	}
}
