package sheet

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// Check refuses an option that means nothing, by the name of its flag.
func (o Options) Check() error {
	if _, err := htmlindex.Get(o.Encoding); o.Encoding != "" && err != nil {
		return fmt.Errorf("--encoding %s is unknown; examples are utf-8, utf-16le, windows-1252, windows-1251, gbk and shift_jis", spreadsheet.Quote(o.Encoding))
	}
	for field := range o.Columns {
		if err := oneOf("the field of --column", field, fields...); err != nil {
			return err
		}
	}
	for _, word := range o.Words {
		if err := oneOf("the meaning of --word", word, slices.Concat(movements, statuses)...); err != nil {
			return err
		}
	}
	return cmp.Or(
		oneOf("--units", cmp.Or(o.Units, Minor), Minor, Major),
		oneOf("--decimal", cmp.Or(o.Decimal, Point), Point, Comma),
		oneOf("--date-order", cmp.Or(o.DateOrder, DayFirst), dateOrders...),
		oneOf("--negative", cmp.Or(o.Negative, Debit), Debit, Credit))
}

func oneOf[T ~string](what string, value T, allowed ...T) error {
	if !slices.Contains(allowed, value) {
		return fmt.Errorf("%s must be one of %v, not %s", what, allowed, spreadsheet.Quote(string(value)))
	}
	return nil
}
