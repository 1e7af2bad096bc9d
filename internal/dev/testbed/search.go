package testbed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
)

// Search returns each column of the database, as "table.column", in which any row has one of some texts.
func Search(t testing.TB, database *db.DB, texts ...string) (found []string) {
	t.Helper()
	columns := map[string][]string{}
	for _, name := range Column[string](t, database, `SELECT CONCAT(table_name, '.', column_name) FROM information_schema.columns WHERE table_schema = DATABASE()`) {
		table, column, _ := strings.Cut(name, ".")
		columns[table] = append(columns[table], column)
	}
	for table, names := range columns {
		var queries []string
		var args []any
		for _, column := range names {
			for _, text := range texts {
				queries = append(queries, fmt.Sprintf("(SELECT '%[1]s.%[2]s' FROM `%[1]s` WHERE LOCATE(?, CAST(`%[2]s` AS BINARY)) LIMIT 1)", table, column))
				args = append(args, []byte(text))
			}
		}
		found = append(found, Column[string](t, database, strings.Join(queries, " UNION "), args...)...)
	}
	return found
}

// SearchRedis returns each key whose name or value has one of some texts, and how many keys there are.
func SearchRedis(t testing.TB, client *redis.Client, texts ...string) (found []string, keys int) {
	t.Helper()
	all, err := client.Keys(t.Context(), "*").Result()
	require.NoError(t, err)
	for _, key := range all {
		// Not DUMP, which compresses.
		kind := client.Type(t.Context(), key).Val()
		command, known := map[string][]any{
			"none": {"EXISTS", key}, "string": {"MGET", key}, "hash": {"HGETALL", key}, "set": {"SMEMBERS", key},
			"list": {"LRANGE", key, 0, -1}, "zset": {"ZRANGE", key, 0, -1}, "stream": {"XRANGE", key, "-", "+"},
		}[kind]
		require.True(t, known, "%s is a %q", key, kind)
		value, err := client.Do(t.Context(), command...).Result()
		require.NoError(t, err)
		for _, text := range texts {
			if strings.Contains(fmt.Sprint(key, value), text) {
				found = append(found, key)
			}
		}
	}
	return found, len(all)
}
