// Package stripsfile changes parts of a strips.json, and leaves the rest as its author wrote it, comments included.
// It does not check the result: the engine does that, by loading it.
package stripsfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// File is a strips.json that is being changed.
type File struct {
	root    hujson.Value
	changed bool
}

// New returns a file without tables.
func New(paytableVersion int) *File {
	return &File{root: literal(fmt.Sprintf("{\n  \"version\": 1,\n  \"paytableVersion\": %d,\n  \"tables\": {}\n}\n", paytableVersion))}
}

// Parse takes a file that need not load as it is, so that a change can mend it.
func Parse(data []byte) (*File, error) {
	text, err := spreadsheet.Decode(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), "")
	if err != nil {
		return nil, fmt.Errorf("strips.json: %w", err)
	}
	// A comment on the last line needs its end.
	root, err := hujson.Parse([]byte(strings.TrimSuffix(text.Content, "\n") + "\n"))
	if err != nil {
		return nil, fmt.Errorf("strips.json: %w", err)
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("strips.json: want an object")
	}
	return &File{root: root}, nil
}

// Bytes returns the file as UTF-8 with LF.
func (f *File) Bytes() []byte { return f.root.Pack() }

// Changed reports whether any value differs from what was parsed.
func (f *File) Changed() bool { return f.changed }

// SetVersion states the strips' version.
func (f *File) SetVersion(version int) { f.set([]string{"version"}, fmt.Sprint(version)) }

// SetFigures states what a table was measured to do, as a JSON object. Its id may be a bet mode's.
func (f *File) SetFigures(table, figures string) { f.set(append(pathOf(table), "sim"), figures) }

// SetReels reports whether the reels differ from those that were there. If so, the figures that may rest on those go: the table's and its modes'.
func (f *File) SetReels(place Place, reels [][]string) (changed, droppedFigures bool) {
	path := append(pathOf(place.Table), string(place.Set))
	old := f.reelsAt(path)
	if slices.EqualFunc(old, reels, slices.Equal) {
		return false, false
	}
	lists := make([]string, len(reels))
	for col, strip := range reels {
		lists[col] = `["` + strings.Join(strip, `", "`) + `"]` // No symbol's name needs escaping.
	}
	if len(old) != len(reels) {
		f.set(path, "["+lineAt(len(path)+1)+strings.Join(lists, ","+lineAt(len(path)+1))+lineAt(len(path))+"]")
	}
	// Reel by reel, since comments may lie between them.
	for col, strip := range elementsOf(f.find(path)) {
		if !slices.Equal(namesOf(strip), reels[col]) {
			strip.Value, f.changed = literal(lists[col]).Value, true
		}
	}
	table := f.find(pathOf(place.Table))
	droppedFigures = remove(table, "sim")
	for _, mode := range membersOf(member(table, "modes")) {
		droppedFigures = remove(&mode.Value, "sim") || droppedFigures
	}
	return true, droppedFigures
}

// Reels returns nil for a set that the file does not list, whatever plays in its place.
func (f *File) Reels(place Place) [][]string {
	return f.reelsAt(append(pathOf(place.Table), string(place.Set)))
}

// Missing returns the main reels that a table, or the one whose bet mode this is, needs for itself and for the modes that it lacks.
func (f *File) Missing(table string, modes []engine.BetMode) (places []Place) {
	table = pathOf(table)[1]
	if own := (Place{table, MainReels}); f.Reels(own) == nil {
		places = append(places, own)
	}
	for _, mode := range modes {
		if id := table + "." + mode.Name; f.find(pathOf(id)) == nil {
			places = append(places, Place{id, MainReels})
		}
	}
	return places
}

func (f *File) reelsAt(path []string) (reels [][]string) {
	for _, strip := range elementsOf(f.find(path)) {
		reels = append(reels, namesOf(strip))
	}
	return reels
}

func namesOf(strip *hujson.Value) (names []string) {
	for _, cell := range elementsOf(strip) {
		names = append(names, textOf(cell))
	}
	return names
}

func pathOf(table string) []string {
	if parts := strings.Split(table, "."); len(parts) == 3 {
		return []string{"tables", parts[0] + "." + parts[1], "modes", parts[2]}
	}
	return []string{"tables", table}
}
