package gamedir

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/slotd/slotd/internal/tools/parsheet"
)

// CheckStripsSavable finds out, before a long run, whether its figures could be saved.
func CheckStripsSavable(dir string) error { return checkSavable(filepath.Join(dir, "strips.json")) }

// SaveFigures has strips.json state what the sheet found of its tables: of all of them, or of none. The sheet is then that of the new file.
func SaveFigures(dir string, sheet *parsheet.Sheet) error {
	if err := saveFigures(dir, sheet); err != nil {
		return fmt.Errorf("the figures were not saved: %w", err)
	}
	return nil
}

func saveFigures(dir string, sheet *parsheet.Sheet) error {
	files, err := readStudyFiles(dir)
	if err != nil {
		return err
	}
	if !sheet.IsOf(files) {
		return errors.New("the game's files were changed during the run")
	}
	file, err := parseStrips(files.Paytable, files.Strips)
	if err != nil {
		return err
	}
	for i := range sheet.Tables {
		figures, err := sheet.Tables[i].Figures()
		if err != nil {
			return err
		}
		file.SetFigures(sheet.Tables[i].ID, figures)
	}
	if !file.Changed() {
		return nil
	}
	files.Strips = file.Bytes()
	restated, err := sheet.Restated(files)
	if err != nil {
		return err
	}
	if err := saveFile(filepath.Join(dir, "strips.json"), files.Strips); err != nil {
		return err
	}
	*sheet = *restated
	return nil
}
