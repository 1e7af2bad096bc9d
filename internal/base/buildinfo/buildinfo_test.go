package buildinfo

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

const revision = "0123456789abcdef0123456789abcdef01234567"

func stamp(version, modified string) *debug.BuildInfo {
	return &debug.BuildInfo{
		Main:     debug.Module{Version: version},
		Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: revision}, {Key: "vcs.modified", Value: modified}},
	}
}

func TestReleaseIsTheLinkersOrElseTheTag(t *testing.T) {
	assert.Equal(t, Info{Release: "v1.2.0", Commit: revision}, describe(stamp("v1.2.0", "false"), "", ""))
	assert.Equal(t, Info{Release: "v1.2.0", Commit: revision, Dirty: true}, describe(stamp("v1.2.0+dirty", "true"), "", ""))
	assert.Equal(t, "2027.1", describe(stamp("v1.2.0", "false"), "2027.1", "").Release)
	assert.Equal(t, "unreleased", describe(stamp("v1.2.1-0.20270101000000-0123456789ab+dirty", "true"), "", "").Release)
}

func TestCommitIsGitsOrElseTheLinkers(t *testing.T) {
	withoutGit := &debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}
	assert.Equal(t, Info{Release: "unreleased", Commit: "unknown"}, describe(withoutGit, "", ""))
	assert.Equal(t, "abc", describe(withoutGit, "", "abc").Commit)
	assert.Equal(t, revision, describe(stamp("v1.2.0", "false"), "", "abc").Commit)
}

func TestTextOwnsUpToChanges(t *testing.T) {
	assert.Contains(t, Info{Commit: "abc", Dirty: true}.Text(), "abc, with uncommitted changes\n")
	assert.Contains(t, Info{Commit: "abc"}.Text(), "abc\n")
}
