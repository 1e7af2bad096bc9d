package reconcile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
)

// idKey stands for an id in little room, whether or not it is a UUID.
type idKey [16]byte

func keyOf(id ids.Transfer) idKey {
	sum := sha256.Sum256([]byte(id))
	return idKey(sum[:len(idKey{})])
}

// index has an entry for each of the file's rows, sorted by id and then as in the file.
type index []indexEntry

type indexEntry struct {
	key idKey
	row int32
}

func (x *index) add(row *sheet.Row) { *x = append(*x, indexEntry{keyOf(row.ID), int32(len(*x))}) }

func (x index) sort() {
	slices.SortFunc(x, func(a, b indexEntry) int { return cmp.Or(bytes.Compare(a.key[:], b.key[:]), cmp.Compare(a.row, b.row)) })
}

func (x index) has(id ids.Transfer) bool {
	_, found := slices.BinarySearchFunc(x, keyOf(id), func(e indexEntry, key idKey) int { return bytes.Compare(e.key[:], key[:]) })
	return found
}

// grouped returns the rows' numbers in the file's order, but with each repeat of an id moved up to its first row.
func (x index) grouped() []int32 {
	rows, first := make([]int32, len(x)), make([]int32, len(x))
	for i, e := range x {
		if rows[i], first[e.row] = int32(i), e.row; i > 0 && x[i-1].key == e.key {
			first[e.row] = first[x[i-1].row]
		}
	}
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Or(cmp.Compare(first[a], first[b]), cmp.Compare(a, b)) })
	return rows
}
