package db

import "strings"

// Changes is new values for some rows of a table, which one statement stores.
type Changes struct {
	table, key string
	columns    []string
	rows       [][]any // Each starts with its key.
}

// NewChanges begins changes to columns of the rows that key, the primary key, picks out.
func NewChanges(table, key string, columns ...string) *Changes {
	return &Changes{table: table, key: key, columns: columns}
}

// Add takes a row's key, and then its value for each column.
func (c *Changes) Add(row ...any) { c.rows = append(c.rows, row) }

// Update queues the changes, if there are any. Unless it is empty, also has
// further assignments, the same for each row, which come after the others.
func (t *Tx) Update(c *Changes, also string, alsoArgs ...any) {
	if len(c.rows) == 0 {
		return
	}
	var assignments []string
	args := make([]any, 0, len(c.rows)*(2*len(c.columns)+1)+len(alsoArgs))
	for i, column := range c.columns {
		assignments = append(assignments, column+" = CASE "+c.key+strings.Repeat(" WHEN ? THEN ?", len(c.rows))+" END")
		for _, row := range c.rows {
			args = append(args, row[0], row[i+1])
		}
	}
	if also != "" {
		assignments, args = append(assignments, also), append(args, alsoArgs...)
	}
	for _, row := range c.rows {
		args = append(args, row[0])
	}
	t.Write("UPDATE "+c.table+" FORCE INDEX (PRIMARY) SET "+strings.Join(assignments, ", ")+" WHERE "+c.key+" IN "+marks(len(c.rows)), args...)
}
