package parsheet

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/slotd/slotd/engine/sim"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// mostColumns is how many tables fit side by side on a printed page.
const mostColumns = 6

// A page is a sheet with every figure put into words and shapes, so that the templates only lay it out.
type page struct {
	*Sheet
	Shape    string
	Z        string // the standard errors of an interval
	Has      contents
	Missed   int
	Returns  *intervalChart
	Overview []matrix
	Rules    []rule
	Pays     []grid
	Paylines []payline
	Reading  string // of the paylines
	Sections []tableSection
	Steering []waterSection
}

// contents keep the definitions to what the game has and the study did.
type contents struct {
	traits
	MonteCarlo, Exact, Enumerated, Profile, Cap bool
	Bankroll                                    *sim.BankrollResult
}

// WriteHTML writes the report as one page that fetches nothing and runs no script.
func (s *Sheet) WriteHTML(w io.Writer) error {
	if err := templates.ExecuteTemplate(w, "report.html", s.page()); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	return nil
}

func (s *Sheet) page() page {
	p := page{
		Sheet: s, Shape: s.shape(), Z: fixed(s.Confidence.Z(), 3), Returns: newIntervalChart(s.Tables),
		Has: contents{traits: s.has, Cap: s.rules.WinCap > 0, Bankroll: s.anyBankroll()}, Reading: s.paylinesNote(),
		Rules: s.rulesInWords(), Pays: s.payGrids(), Paylines: s.paylines(), Steering: s.waterSections(),
	}
	for _, check := range s.Checks {
		if !check.Met {
			p.Missed++
		}
	}
	for _, inMode := range runsOf(s.Tables, modeName) {
		for tables := range slices.Chunk(inMode, mostColumns) {
			p.Overview = append(p.Overview, newMatrix(tables, tableID,
				s.returnTopic(), measuredSplit("RTP by part", s.parts()), s.winsTopic(),
				s.spreadTopic(), s.largestTopic(), capTopic(), s.featuresTopic(), s.jackpotTopic(), s.bankrollTopic()))
		}
	}
	for i := range s.Tables {
		t := &s.Tables[i]
		p.Sections = append(p.Sections, s.tableSection(t))
		p.Has.MonteCarlo = p.Has.MonteCarlo || t.MonteCarlo != nil
		p.Has.Profile = p.Has.Profile || t.Profile != nil
		p.Has.Exact = p.Has.Exact || t.Exact != nil
		p.Has.Enumerated = p.Has.Enumerated || t.Exact != nil && t.Exact.Method == sim.Enumeration
	}
	return p
}
