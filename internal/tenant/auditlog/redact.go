package auditlog

import (
	"fmt"
	"strings"

	"github.com/slotd/slotd/internal/tenant/personal"
)

// Redaction is the personal.Part of some lines about a player. It takes out the given fields of their values, and each reason
// that was written before the erasure. Who did what, to what, when, with whose approval and for how much all stay.
//
// The query selects the ids of such lines l. It ends in a condition.
func Redaction(name, query string, fields ...string) personal.Part {
	var replaced strings.Builder
	for _, field := range fields {
		fmt.Fprintf(&replaced, `, '$.%s', {placeholder}`, field)
	}
	return personal.Rows(name, personal.Batch, query+` AND l.id > {after} ORDER BY l.id`, fmt.Sprintf(`
		UPDATE audit_log FORCE INDEX (PRIMARY)
		SET reason = IF(created_at <= {erasedAt} AND action <> '%[1]s', {placeholder}, reason),
			old_value = JSON_REPLACE(old_value%[2]s), new_value = JSON_REPLACE(new_value%[2]s)
		WHERE id IN {keys}`, Erased, &replaced))
}
