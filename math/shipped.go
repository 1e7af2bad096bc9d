// Package math embeds the paytables and strips of the games that come with
// slotd, one folder to a version: <gameId>/v<n>/.
//
// Rounds are audited against the version that they were drawn from, so a
// released folder is never edited or removed. New math goes in the next one.
package math

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
)

//go:embed */v*/paytable.json */v*/strips.json
var files embed.FS

// Version is one version of a game's math, as the two files that engine.Load
// takes.
type Version struct {
	GameID           string
	Paytable, Strips []byte
}

// Shipped returns every version of every game, sorted by game, oldest first.
func Shipped() ([]Version, error) { return readVersions(files) }

func readVersions(fsys fs.FS) ([]Version, error) {
	folders, err := fs.Glob(fsys, "*/v*")
	if err != nil {
		return nil, fmt.Errorf("list shipped games: %w", err)
	}
	slices.SortFunc(folders, func(a, b string) int {
		// Length before spelling, so that v10 follows v9.
		return cmp.Or(cmp.Compare(path.Dir(a), path.Dir(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	versions := make([]Version, len(folders))
	for i, folder := range folders {
		if versions[i], err = readVersion(fsys, folder); err != nil {
			return nil, fmt.Errorf("read shipped game %s: %w", folder, err)
		}
	}
	return versions, nil
}

func readVersion(fsys fs.FS, folder string) (Version, error) {
	paytable, err := fs.ReadFile(fsys, path.Join(folder, "paytable.json"))
	if err != nil {
		return Version{}, err
	}
	strips, err := fs.ReadFile(fsys, path.Join(folder, "strips.json"))
	if err != nil {
		return Version{}, err
	}
	return Version{GameID: path.Dir(folder), Paytable: paytable, Strips: strips}, nil
}
