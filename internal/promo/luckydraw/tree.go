package luckydraw

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/wire"
)

// maxNodes keeps a walk of every path through a tree quick.
const maxNodes = 16

// Tree decides what a player gets once the pick has fallen on an award. Its first node is the root.
type Tree struct {
	Name  string `json:"name"`
	Nodes []Node `json:"nodes"`
}

// Node either checks something and leads on, or gives an award.
type Node struct {
	ID      string `json:"id"`
	Check   Check  `json:"check,omitzero"`
	AtLeast int64  `json:"atLeast,omitzero"`
	Yes     string `json:"yes,omitzero"`
	No      string `json:"no,omitzero"`
	// Give is "drawn", "fallback", or the code of an award that has no stock.
	Give string `json:"give,omitzero"`
}

const (
	giveDrawn    = "drawn"
	giveFallback = "fallback"
)

// Check is what a node asks.
type Check string

// The checks. The draws are those that the player took before this one.
const (
	DrawsToday Check = "draws_today"
	DrawsTotal Check = "draws_total"
	InStock    Check = "in_stock"
)

// plainTree serves an award without one of its own, and the awards of the two lists.
var plainTree = Tree{Nodes: []Node{{ID: "stock", Check: InStock, Yes: "won", No: "gone"}, {ID: "won", Give: giveDrawn}, {ID: "gone", Give: giveFallback}}}

func (p *Plan) treeOf(a *Prize) *Tree {
	if a.Tree == "" {
		return &plainTree
	}
	return p.tree(a.Tree)
}

func (p *Plan) tree(name string) *Tree {
	return first(p.Trees, func(t Tree) bool { return t.Name == name })
}

func (t *Tree) node(id string) *Node { return first(t.Nodes, func(n Node) bool { return n.ID == id }) }

// facts is what a tree can ask about.
type facts struct {
	today, total int64
	inStock      bool
}

// Lock is a number of draws that a player has yet to reach.
type Lock struct {
	Check   Check `json:"check"`
	AtLeast int64 `json:"atLeast"`
	Have    int64 `json:"have"`
}

// walk returns what the tree gives, and unless that is the drawn award, the first lock that was in the way.
func (t *Tree) walk(f facts) (give string, lock *Lock) {
	n := &t.Nodes[0]
	for n.Give == "" {
		have, next := f.total, n.Yes
		if n.Check == DrawsToday {
			have = f.today
		}
		if n.Check == InStock && !f.inStock {
			next = n.No
		} else if n.Check != InStock && have < n.AtLeast {
			if next = n.No; lock == nil {
				lock = &Lock{n.Check, n.AtLeast, have}
			}
		}
		n = t.node(next)
	}
	if n.Give == giveDrawn {
		lock = nil
	}
	return n.Give, lock
}

func (p *Plan) checkTree(t *Tree) error {
	if err := checkCode("name", t.Name, p.tree(t.Name) == t); err != nil {
		return err
	}
	if err := wire.CheckCount("nodes", "nodes", len(t.Nodes), 1, maxNodes); err != nil {
		return err
	}
	if err := each("nodes", t.Nodes, maxNodes, func(n *Node) error { return p.checkNode(t, n) }); err != nil {
		return err
	}
	reached := map[string]bool{}
	if err := t.explore([]string{t.Nodes[0].ID}, reached); err != nil {
		return wire.At("nodes", err)
	}
	for _, n := range t.Nodes {
		if !reached[n.ID] {
			return wire.At("nodes", fmt.Errorf("no path from the first node reaches %q", n.ID))
		}
	}
	if !slices.ContainsFunc(t.Nodes, func(n Node) bool { return n.Give == giveDrawn }) {
		return wire.At("nodes", fmt.Errorf("no node gives %q, so its awards could never be won", giveDrawn))
	}
	return nil
}

func (p *Plan) checkNode(t *Tree, n *Node) error {
	if err := checkCode("id", n.ID, t.node(n.ID) == n); err != nil {
		return err
	}
	switch {
	case n.Give != "" && *n != (Node{ID: n.ID, Give: n.Give}):
		return errors.New("a node that gives an award has nothing else")
	case n.Give == giveDrawn || n.Give == giveFallback:
		return nil
	case n.Give != "":
		return p.checkSubstitute(n.Give)
	case n.Check == "":
		return fmt.Errorf("%q is a dead end: it neither checks nor gives anything", n.ID)
	case !slices.Contains([]Check{DrawsToday, DrawsTotal, InStock}, n.Check):
		return fmt.Errorf("check must be %s, %s or %s", DrawsToday, DrawsTotal, InStock)
	case t.node(n.Yes) == nil:
		return fmt.Errorf("%q has a dead end: yes leads to no node", n.ID)
	case t.node(n.No) == nil:
		return fmt.Errorf("%q has a dead end: no leads to no node", n.ID)
	case n.Check == InStock:
		return wire.CheckRange("atLeast", n.AtLeast, 0, 0)
	case n.Check == DrawsToday && n.AtLeast >= p.Quota.Daily, n.Check == DrawsTotal && p.Quota.Total > 0 && n.AtLeast >= p.Quota.Total:
		return fmt.Errorf("the quota leaves no draw after %d, so this could never unlock", n.AtLeast)
	}
	return wire.CheckRange("atLeast", n.AtLeast, 1, maxCount)
}

// explore follows every way on from the end of a path, and names the first cycle that it finds.
func (t *Tree) explore(path []string, reached map[string]bool) error {
	n := t.node(path[len(path)-1])
	if start := slices.Index(path, n.ID); start < len(path)-1 {
		return fmt.Errorf("it has a cycle: %s", strings.Join(path[start:], " → "))
	}
	if reached[n.ID] = true; n.Give != "" {
		return nil
	}
	if err := t.explore(append(path, n.Yes), reached); err != nil {
		return err
	}
	return t.explore(append(path, n.No), reached)
}

// givesUnchecked reports whether some path could give the drawn award when it is out of stock.
func (t *Tree) givesUnchecked() bool {
	var from func(n *Node) bool
	from = func(n *Node) bool {
		if n.Give != "" {
			return n.Give == giveDrawn
		}
		return from(t.node(n.No)) || (n.Check != InStock && from(t.node(n.Yes)))
	}
	return from(&t.Nodes[0])
}
