package spool_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/reconcile/spool"
)

func TestListIsAsASliceWithOrWithoutATemporaryFolder(t *testing.T) {
	type item struct{ Texts []string }
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent")} {
		t.Setenv("TMPDIR", dir)
		for _, count := range []int{0, 1, 2500} {
			var list spool.List[item]
			var slice, again []item
			for i := range count {
				slice = append(slice, item{[]string{fmt.Sprintf("<é\"%01000d", i)}})
				require.NoError(t, list.Add(slice[i]))
			}
			require.NoError(t, list.Each(func(it item) error {
				again = append(again, it)
				return nil
			}))
			require.Equal(t, slice, again)
			require.Equal(t, slice[:min(count, spool.HeadLen)], list.Head())

			want, err := json.Marshal(slice, jsontext.WithIndent("  "))
			require.NoError(t, err)
			got, err := json.Marshal(&list, jsontext.WithIndent("  "))
			require.NoError(t, err)
			require.Equal(t, string(want), string(got))
		}
	}
}
