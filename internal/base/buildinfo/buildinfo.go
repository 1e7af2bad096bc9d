// Package buildinfo says which slotd a binary is.
package buildinfo

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// The linker sets these, with -X, to name a release, or the commit of a build that has no .git to read.
var release, commit string

// Info is a binary's source, and what it can read.
type Info struct {
	// Release is "unreleased" if nothing names it.
	Release string `json:"release"`
	// Commit is "unknown" if nothing names it. Dirty says that the tree had changes beyond it.
	Commit string `json:"commit"`
	Dirty  bool   `json:"dirty"`
	Go     string `json:"go"`
	// Schema is the number of the newest migration.
	Schema  int64   `json:"schema"`
	Formats Formats `json:"formats"`
}

// Formats has the newest version of each format that outlives a binary.
type Formats struct {
	Game         int `json:"game"`
	ProvablyFair int `json:"provablyFair"`
}

// Read describes this binary.
func Read(schema int64, formats Formats) Info {
	stamped, ok := debug.ReadBuildInfo()
	if !ok {
		stamped = &debug.BuildInfo{}
	}
	info := describe(stamped, release, commit)
	info.Go, info.Schema, info.Formats = runtime.Version(), schema, formats
	return info
}

func describe(stamped *debug.BuildInfo, givenRelease, givenCommit string) Info {
	settings := map[string]string{}
	for _, setting := range stamped.Settings {
		settings[setting.Key] = setting.Value
	}
	revision, tag := settings["vcs.revision"], strings.TrimSuffix(stamped.Main.Version, "+dirty")
	// For a commit with no tag, Go makes up a version that ends in 12 of its digits.
	if tag == "(devel)" || revision != "" && strings.HasSuffix(tag, fmt.Sprintf("-%.12s", revision)) {
		tag = ""
	}
	return Info{Release: cmp.Or(givenRelease, tag, "unreleased"), Commit: cmp.Or(revision, givenCommit, "unknown"), Dirty: settings["vcs.modified"] == "true"}
}

// Text is the release, and then a line for each other fact.
func (i Info) Text() string {
	source := i.Commit
	if i.Dirty {
		source += ", with uncommitted changes"
	}
	return fmt.Sprintf("%s\nCommit                %s\nBuilt with            %s\nDatabase schema       %d\nGame format           %d\nProvably fair scheme  %d",
		i.Release, source, i.Go, i.Schema, i.Formats.Game, i.Formats.ProvablyFair)
}
