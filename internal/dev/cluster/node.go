package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/dev/devstack"
)

// Node is one slotd process, which may be started again after it ends.
type Node struct {
	Name  string
	Roles []string
	// Binary, if set, is what its next start runs in place of the cluster's.
	Binary string

	cluster   *Cluster
	mu        sync.Mutex
	process   *devstack.Process
	addresses map[string]string // By listener; nil while it is down.
}

// LogFile holds the output of all of the node's runs.
func (n *Node) LogFile() string { return filepath.Join(n.cluster.options.Dir, n.Name+".log") }

// Start returns when the node is listening.
func (n *Node) Start(ctx context.Context) error {
	earlier, _ := os.ReadFile(n.LogFile())
	process, err := devstack.StartProcess(devstack.Command{
		Name: n.Name, Path: cmp.Or(n.Binary, n.cluster.options.NodeBinary, n.cluster.options.Binary), Args: append([]string{"serve"}, n.Roles...),
		Env: Environment(n.cluster.Settings), LogFile: n.LogFile(),
	})
	if err != nil {
		return err
	}
	var addresses map[string]string
	err = process.WaitReady(ctx, func(context.Context) error {
		log, err := os.ReadFile(n.LogFile())
		if err == nil {
			addresses, err = listeners(log[len(earlier):])
		}
		return err
	})
	if err != nil {
		process.Kill()
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.process, n.addresses = process, addresses
	return nil
}

// listeners reads from a node's log which ports it was given.
func listeners(log []byte) (map[string]string, error) {
	addresses := map[string]string{}
	for line := range bytes.Lines(log) {
		var entry struct {
			Message  string `json:"msg"`
			Listener string `json:"listener"`
			Address  string `json:"address"`
		}
		if json.Unmarshal(line, &entry) != nil {
			continue
		}
		switch entry.Message {
		case "listening":
			addresses[entry.Listener] = entry.Address
		case "serving":
			return addresses, nil
		}
	}
	return nil, errors.New("not serving yet")
}

// Address returns where one of the node's listeners is, or "" while it is down.
func (n *Node) Address(listener string) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.addresses[listener]
}

// PID returns the id of the node's process, or 0 while it is down.
func (n *Node) PID() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.process == nil {
		return 0
	}
	return n.process.PID()
}

// Kill ends the node with SIGKILL, and reports if it had crashed before.
func (n *Node) Kill() error {
	process := n.take()
	if process == nil {
		return nil
	}
	select {
	case <-process.Done():
		return process.Stop()
	default:
		process.Kill()
		return nil
	}
}

// Stop ends the node gracefully, and reports if it had crashed.
func (n *Node) Stop() error {
	if process := n.take(); process != nil {
		return process.Stop()
	}
	return nil
}

func (n *Node) take() *devstack.Process {
	n.mu.Lock()
	defer n.mu.Unlock()
	process := n.process
	n.process, n.addresses = nil, nil
	return process
}
