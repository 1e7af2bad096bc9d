package sheet

import (
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Moment is when a row says that its transfer was booked.
type Moment struct {
	// Time is zero if the row has no date. It has the offset of the zone in which the file counts its days.
	time.Time
	// Span is how long after Time it may have been: a day for a date alone.
	Span time.Duration
	// ZoneAssumed means that neither the file nor a flag gave a zone, and that Time is in UTC for want of one.
	ZoneAssumed bool
}

// spooledMoment is not Time's own JSON, which would take an offset that the machine's zone also has for that zone, summer time and all.
type spooledMoment struct {
	Unix, Span int64
	Offset     int
	Assumed    bool
}

// MarshalJSONTo is for the spool.
func (m Moment) MarshalJSONTo(to *jsontext.Encoder) error {
	_, offset := m.Zone()
	return json.MarshalEncode(to, spooledMoment{m.Unix(), int64(m.Span), offset, m.ZoneAssumed})
}

// UnmarshalJSONFrom is for the spool.
func (m *Moment) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	var s spooledMoment
	err := json.UnmarshalDecode(from, &s)
	if *m = (Moment{time.Unix(s.Unix, 0).UTC(), time.Duration(s.Span), s.Assumed}); s.Offset != 0 {
		m.Time = m.In(time.FixedZone("", s.Offset))
	}
	return err
}
