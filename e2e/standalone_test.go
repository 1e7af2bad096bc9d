package e2e

import (
	"net/http"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var assetLink = regexp.MustCompile(`"(/assets/[^"]+)"`)

// requirePagesComeFromTheBinary is for a demo that runs in an empty folder, far from the source.
func requirePagesComeFromTheBinary(t *testing.T, settings map[string]string) {
	t.Helper()
	public := settings["SLOTD_PUBLIC_URL"]
	for _, page := range [][2]string{{settings["SLOTD_SANDBOX_URL"], "/"}, {settings["SLOTD_ADMIN_URL"], "/"}, {public, "/play/fortune_ox"}, {public, "/verify"}} {
		status, html := fetch(t, http.MethodGet, page[0]+page[1], http.Header{}, "")
		require.Equal(t, http.StatusOK, status, page)
		links := assetLink.FindAllStringSubmatch(html, -1)
		require.NotEmpty(t, links, page)
		for _, link := range links {
			assert.True(t, answers(page[0]+link[1]), link[1])
		}
	}
}

func TestReleaseRefusesABadVersionOrTargetBeforeItBuilds(t *testing.T) {
	t.Parallel()
	for cause, args := range map[string][]string{
		"VERSION must be":           {"v2 beta", "linux/amd64"},
		"TARGETS names no target":   {"v2"},
		"TARGETS has windows/amd64": {"v2", "linux/amd64", "windows/amd64"},
	} {
		said, err := exec.CommandContext(t.Context(), "../.ci/release", args...).CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(said), cause)
		assert.NotContains(t, string(said), "Building")
	}
}
