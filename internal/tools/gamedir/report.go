package gamedir

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/slotd/slotd/internal/tools/parsheet"
)

// CheckReportPath finds out, before a long run, whether its report could be saved without harm.
func CheckReportPath(path, gameDir string) error {
	if existing, err := os.Stat(path); err == nil {
		for _, name := range []string{"paytable.json", "strips.json", "targets.json"} {
			if input, err := os.Stat(filepath.Join(gameDir, name)); err == nil && os.SameFile(existing, input) {
				return saveError(path, fmt.Errorf("it is the game's %s", name))
			}
		}
	}
	return checkSavable(path)
}

// SaveReport writes a PAR sheet as HTML.
func SaveReport(path string, sheet *parsheet.Sheet) error {
	var page bytes.Buffer
	if err := sheet.WriteHTML(&page); err != nil {
		return err
	}
	return saveFile(path, page.Bytes())
}
