package uof

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var languageTag = regexp.MustCompile(`^([A-Za-z]{1,8})([-_].*)?$`)

func readLang(root element) string {
	tag := languageTag.FindStringSubmatch(cmp.Or(root.text("lang"), DefaultLang))
	if tag == nil {
		root.refuseValue("lang", "must be a language such as en or zh-CN")
		return ""
	}
	return strings.ToLower(tag[1])
}

func (m *Message) readFixture(root element) {
	m.Lang = readLang(root)
	if generated := root.instant("generated_at"); generated != nil {
		m.Timestamp = generated.UnixMilli()
	}
	for e := range root.children {
		if e.name != "fixture" {
			continue
		}
		if m.Fixture != nil {
			e.refuse("a second fixture; send each by itself")
		}
		e.require("id")
		m.Event = e.id("id", MaxEventIDLength)
		m.Fixture = &Fixture{StartsAt: cmp.Or(e.instant("start_time"), e.instant("scheduled")), Names: readNames(e)}
	}
	if m.Fixture == nil {
		root.refuse("<fixture> is missing, and its id says which event this is")
	}
}

func readNames(fixture element) Names {
	n := Names{Name: fixture.displayName()}
	for e := range fixture.children {
		switch e.name {
		case "tournament":
			n.Tournament = e.displayName()
			for child := range e.children {
				if child.name == "sport" {
					n.Sport = child.displayName()
				}
			}
		case "competitors":
			n.readCompetitors(e)
		}
	}
	return n
}

// readCompetitors places the sides by their qualifiers. Those without one take the free places, in order.
func (n *Names) readCompetitors(list element) {
	sides := map[string]Named{}
	var others []Named
	for e := range list.children {
		if e.name != "competitor" {
			continue
		}
		competitor := readNamed(e)
		if side := strings.ToLower(e.text("qualifier")); side == "home" || side == "away" {
			if _, taken := sides[side]; taken {
				e.refuseValue("qualifier", "two competitors have it")
			}
			sides[side] = competitor
		} else {
			others = append(others, competitor)
		}
		n.readPlayers(e)
	}
	if len(sides)+len(others) == 0 {
		return
	}
	n.Competitors = nil
	for _, side := range []string{"home", "away"} {
		competitor, taken := sides[side]
		if !taken && len(others) > 0 {
			competitor, others = others[0], others[1:]
		}
		n.Competitors = append(n.Competitors, competitor)
	}
	n.Competitors = append(n.Competitors, others...)
}

func (n *Names) readPlayers(parent element) {
	for e := range parent.children {
		switch e.name {
		case "players":
			n.readPlayers(e)
		case "player":
			if player := readNamed(e); player.ID != "" && player.Name != "" {
				n.Players = append(n.Players, player)
			}
		}
	}
}

// readNamed has the limits of an outcome, because a competitor or a player can be one.
func readNamed(e element) Named {
	e.count(&e.outcomes, MaxOutcomes, "competitors and players")
	return Named{ID: e.id("id", MaxOutcomeIDLength), Name: e.displayName()}
}

func (m *Message) readDescriptions(root element) {
	m.Lang = readLang(root)
	type key struct {
		market  int
		variant string
	}
	seen := map[key]bool{}
	for e := range root.children {
		if e.name != "market" {
			continue
		}
		d := readDescription(e)
		if seen[key{d.Type, d.Variant}] {
			e.refuse("market %d with variant %q is there twice", d.Type, d.Variant)
		}
		seen[key{d.Type, d.Variant}] = true
		m.Descriptions = append(m.Descriptions, d)
	}
	slices.SortFunc(m.Descriptions, func(a, b Description) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Variant, b.Variant))
	})
}

func readDescription(e element) Description {
	d := Description{Type: marketType(e), Variant: e.id("variant", MaxSpecifiersLength), Name: e.displayName(), Groups: e.groups()}
	if d.Variant == "" {
		e.require("name")
	}
	eachOutcome(e, func(e element, id string) {
		e.require("name")
		d.Outcomes = append(d.Outcomes, Named{ID: id, Name: e.displayName()})
	})
	return d
}
