package devstack

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestServersShowNothingToOtherMachinesOrUsers(t *testing.T) {
	s := startStack(t, testOptions(t))

	for _, server := range servers(s) {
		addresses := listeningAddresses(t, server.process.PID())
		assert.NotEmpty(t, addresses, server.program.name)
		for _, address := range addresses {
			assert.Regexp(t, "^0100007F:", address, "%s must listen on 127.0.0.1 only", server.program.name)
		}
		assertNoSecret(t, s, procFile(t, server.process.PID(), "cmdline"))
	}
}

func TestChildDiesWithItsParent(t *testing.T) {
	// The parent is this same test, run again in a process of its own.
	if log := os.Getenv("DEVSTACK_TEST_CHILD_LOG"); log != "" {
		child, err := StartProcess(Command{Name: "sleep", Path: "sleep", Args: []string{"600"}, LogFile: log})
		require.NoError(t, err)
		fmt.Println(child.PID())
		<-child.Done()
		return
	}

	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "DEVSTACK_TEST_CHILD_LOG="+filepath.Join(t.TempDir(), "log"))
	stdout, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	var pid int
	_, err = fmt.Fscan(bufio.NewReader(stdout), &pid)
	require.NoError(t, err)
	require.True(t, alive(pid))

	require.NoError(t, parent.Process.Kill())
	require.Error(t, parent.Wait())

	assert.Eventually(t, func() bool { return !alive(pid) }, 10*time.Second, probeInterval)
}

// alive counts a zombie as dead: in a container, nobody may be reaping orphans.
func alive(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// listeningAddresses returns the TCP addresses a process listens on, in the kernel's hexadecimal.
func listeningAddresses(t *testing.T, pid int) (addresses []string) {
	t.Helper()
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	require.NoError(t, err)
	open := map[string]bool{}
	for _, descriptor := range descriptors {
		if target, err := os.Readlink(descriptor); err == nil {
			open[target] = true
		}
	}

	tables := procFile(t, pid, "net/tcp")
	if exists("/proc/net/tcp6") {
		tables += procFile(t, pid, "net/tcp6")
	}
	const listening = "0A"
	for line := range strings.Lines(tables) {
		columns := strings.Fields(line)
		if address, state, inode := columns[1], columns[3], columns[9]; state == listening && open["socket:["+inode+"]"] {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func procFile(t *testing.T, pid int, name string) string {
	t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	require.NoError(t, err)
	return string(text)
}
