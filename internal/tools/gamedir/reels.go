package gamedir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/tools/stripcsv"
	"github.com/slotd/slotd/internal/tools/stripsfile"
)

// ReelsFile is the CSV file of one set of reels.
type ReelsFile struct {
	Place stripsfile.Place
	Path  string
}

// ImportOptions may be left out.
type ImportOptions struct {
	Header stripcsv.Header
	// Version, if set, becomes that of the strips.
	Version int
}

// Imported is what [ImportReels] did.
type Imported struct {
	Sets []ImportedSet `json:"sets"`
	// Created is whether there was no strips.json, and Saved whether it was written.
	Created       bool             `json:"created"`
	Saved         bool             `json:"saved"`
	StripsVersion int              `json:"stripsVersion"`
	Warnings      []engine.Warning `json:"warnings"`
}

// ImportedSet is one file's reels.
type ImportedSet struct {
	Place          string `json:"set"`
	Stops          []int  `json:"stops"`
	Changed        bool   `json:"changed"`
	DroppedFigures bool   `json:"droppedFigures"`
}

// ImportReels puts sets of reels into a folder's strips.json: all of them, or none if the game would not load.
func ImportReels(dir string, sources []ReelsFile, o ImportOptions) (*Imported, error) {
	paytableText, err := readFile(filepath.Join(dir, "paytable.json"))
	if err != nil {
		return nil, fmt.Errorf("want a folder with paytable.json: %w", err)
	}
	paytable, err := engine.LoadPaytable(paytableText)
	if err != nil {
		return nil, err
	}
	done, file, rules := &Imported{}, stripsfile.New(paytable.PaytableVersion()), paytable.Rules()
	if old, err := readFile(filepath.Join(dir, "strips.json")); errors.Is(err, fs.ErrNotExist) {
		done.Created = true
	} else if err != nil {
		return nil, err
	} else if file, err = parseStrips(paytableText, old); err != nil {
		return nil, err
	}
	for _, source := range sources {
		if err := done.add(file, source, &rules, cmp.Or(o.Header, stripcsv.DetectHeader)); err != nil {
			return nil, err
		}
	}
	if o.Version > 0 {
		file.SetVersion(o.Version)
	}
	game, err := engine.Load(paytableText, file.Bytes())
	if err != nil {
		return nil, explainUnloadable(err, file, sources, &rules)
	}
	done.Saved, done.StripsVersion, done.Warnings = file.Changed(), game.StripsVersion(), append(done.Warnings, sim.Warnings(game)...)
	if !done.Saved {
		return done, nil
	}
	return done, saveFile(filepath.Join(dir, "strips.json"), file.Bytes())
}

// parseStrips leaves it to the engine to name a fault, as it does everywhere else.
func parseStrips(paytable, strips []byte) (*stripsfile.File, error) {
	file, err := stripsfile.Parse(strips)
	if err != nil || len(strips) > engine.MaxFileBytes {
		_, fault := engine.Load(paytable, strips)
		return nil, cmp.Or(fault, err)
	}
	return file, nil
}

func (done *Imported) add(file *stripsfile.File, source ReelsFile, rules *engine.Rules, header stripcsv.Header) error {
	data, err := readFile(source.Path)
	if err != nil {
		return err
	}
	sheet, err := stripcsv.Read(data, rules.In(source.Place.Set == stripsfile.FreeReels), header)
	if err != nil {
		return fmt.Errorf("%s: %w", source.Path, err)
	}
	set := ImportedSet{Place: source.Place.String()}
	set.Changed, set.DroppedFigures = file.SetReels(source.Place, sheet.Reels)
	for _, strip := range sheet.Reels {
		set.Stops = append(set.Stops, len(strip))
	}
	for _, note := range sheet.Notes {
		done.Warnings = append(done.Warnings, engine.Warning{Place: source.Path, Message: note})
	}
	done.Sets = append(done.Sets, set)
	return nil
}

// draftPlace is a line and column of a file that was never saved.
var draftPlace = regexp.MustCompile(`^strips\.json:\d+:\d+: `)

func explainUnloadable(fault error, file *stripsfile.File, sources []ReelsFile, rules *engine.Rules) error {
	message := "nothing was changed, since the game would not load: " + draftPlace.ReplaceAllString(fault.Error(), "strips.json: ")
	var missing []string
	for _, source := range sources {
		for _, place := range file.Missing(source.Place.Table, rules.BetModes) {
			missing = append(missing, place.String()+"=FILE")
		}
	}
	if slices.Sort(missing); missing != nil {
		message += "\nA table needs its own reels and those of each bet mode at once: add " + strings.Join(slices.Compact(missing), " ")
	}
	return errors.New(message)
}

// ReelsAsCSV returns the contents of a file for each place.
func ReelsAsCSV(dir string, targets []ReelsFile) ([][]byte, error) {
	files, err := Read(dir)
	if err != nil {
		return nil, fmt.Errorf("want a folder with paytable.json and strips.json: %w", err)
	}
	game, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return nil, err
	}
	_, canonical := game.CanonicalJSON()
	file, err := stripsfile.Parse(canonical)
	if err != nil {
		return nil, err
	}
	var sheets [][]byte
	for _, target := range targets {
		reels := file.Reels(target.Place)
		if reels == nil {
			return nil, fmt.Errorf("strips.json does not list %s: it has %s", target.Place, strings.Join(listedPlaces(game, file), ", "))
		}
		sheets = append(sheets, stripcsv.Write(reels))
	}
	return sheets, nil
}

func listedPlaces(game *engine.Game, file *stripsfile.File) (places []string) {
	for _, table := range game.AllTables() {
		for _, set := range stripsfile.Sets() {
			if place := (stripsfile.Place{Table: table.ID(), Set: set}); file.Reels(place) != nil {
				places = append(places, place.String())
			}
		}
	}
	return places
}

// ExportReels writes each set of reels to its file, once all are known to be possible. Only with force does it replace any.
func ExportReels(dir string, targets []ReelsFile, force bool) error {
	sheets, err := ReelsAsCSV(dir, targets)
	if err != nil {
		return err
	}
	for _, target := range targets {
		if err := CheckReportPath(target.Path, dir); err != nil {
			return err
		}
		if _, err := os.Lstat(target.Path); err == nil && !force {
			return fmt.Errorf("%s exists: pass --force to replace it", target.Path)
		}
	}
	for i, target := range targets {
		if err := saveFile(target.Path, sheets[i]); err != nil {
			return err
		}
	}
	return nil
}
