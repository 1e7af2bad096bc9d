package uof

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	maxGroupsLength    = 1_000
	maxRequestIDLength = 64
)

var errNotPrintable = errors.New("must be printable text")

// Parse reads one message. It ignores namespaces, and the attributes and elements that it does not know.
// An error says where the message is wrong, and why.
func Parse(data []byte) (Message, error) {
	if len(data) > MaxBytes {
		return Message{}, fmt.Errorf("a message may have at most %d bytes, and this has %d", MaxBytes, len(data))
	}
	r, err := newReader(data)
	if err != nil {
		return Message{}, err
	}
	root, ok := r.next()
	if !ok {
		r.fail(r.here(), "there is no root element")
		return Message{}, r.err
	}
	m := readMessage(root)
	for r.err == nil && r.depth > 0 {
		r.next()
	}
	if second, ok := r.next(); ok {
		second.refuse("a second root element; send each message by itself")
	}
	if r.err != nil {
		return Message{}, r.err
	}
	return m, nil
}

func readMessage(root element) Message {
	m := Message{Kind: Kind(root.name)}
	switch m.Kind {
	case OddsChange:
		m.readHeader(root, "product", "event_id")
		m.readMarkets(root)
	case BetStop:
		m.readHeader(root, "event_id")
		m.readStop(root)
	case Settlement:
		m.readHeader(root, "product", "event_id", "certainty")
		m.Confirmed = root.number("certainty", 1, 2) == 2
		m.readMarkets(root)
	case SettlementRollback:
		m.readHeader(root, "event_id")
		m.readMarkets(root)
	case Cancel, CancelRollback:
		m.readHeader(root, "event_id")
		m.readWindow(root)
		m.readMarkets(root)
	case Alive:
		m.readHeader(root, "product", "subscribed")
		m.Subscribed = root.flag("subscribed", false)
	case SnapshotComplete:
		m.readHeader(root, "product")
		m.RequestID = root.id("request_id", maxRequestIDLength)
	case FixtureKind:
		m.readFixture(root)
	case Descriptions:
		m.readDescriptions(root)
	default:
		root.refuse("unknown kind of message; the kinds are %s, %s, %s, %s, %s, %s, %s, %s, %s and %s", OddsChange, BetStop,
			Settlement, SettlementRollback, Cancel, CancelRollback, Alive, SnapshotComplete, FixtureKind, Descriptions)
	}
	return m
}

func (m *Message) readHeader(root element, required ...string) {
	root.require(required...)
	root.require("timestamp")
	m.Producer = Producer(root.number("product", 1, MaxProducer))
	m.Timestamp = root.number("timestamp", 0, maxMillis)
	if slices.Contains(required, "event_id") {
		m.Event = root.id("event_id", MaxEventIDLength)
	}
}

func (m *Message) readStop(root element) {
	if m.Groups = root.groups(); slices.Contains(m.Groups, "all") {
		m.Groups = nil
	}
	if m.StopStatus = parsed(root, "market_status", Suspended, parseStatus); m.StopStatus == Active {
		root.refuseValue("market_status", "a stop cannot make markets active")
	}
}

func (m *Message) readWindow(root element) {
	m.From = root.number("start_time", 0, maxMillis)
	// An Until of 0 is no bound, so an end_time of 0 would cancel every bet where it names none.
	m.Until = root.number("end_time", 1, maxMillis)
	if m.Until != 0 && m.From > m.Until {
		root.refuseValue("start_time", "must not be after end_time")
	}
}

func readState(e element) *State {
	var s State
	if e.has("status") {
		s.Phase = phases[e.number("status", math.MinInt32, math.MaxInt32)]
	}
	if home, away := e.text("home_score"), e.text("away_score"); home != "" && away != "" {
		s.Score = home + ":" + away
		if err := checkID(s.Score, MaxStateLength); err != nil {
			e.refuse("home_score and away_score together %v", err)
		}
	}
	for child := range e.children {
		if child.name == "clock" {
			s.Clock = child.id("match_time", MaxStateLength)
		}
	}
	return &s
}

var phases = map[int64]Phase{0: Upcoming, 1: Live, 2: Live, 3: Ended, 4: Ended, 5: Ended, 9: Ended}
