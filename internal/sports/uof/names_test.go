package uof_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/sports/uof"
)

var derby = uof.Names{
	Tournament:  "Harbour Cup",
	Competitors: []uof.Named{{ID: "c:1", Name: "Otters"}, {ID: "c:2", Name: "Owls {B}"}},
	Players:     []uof.Named{{ID: "p:7", Name: "Ida Fenn"}},
}

func TestSpecifiersHaveOneOrder(t *testing.T) {
	for text, want := range map[string]string{"": "", "b=2|a=1": "a=1|b=2", "a1=x| a = y=z": "a=y=z|a1=x"} {
		got, err := uof.SortSpecifiers(text)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	for _, text := range []string{"a", "a=", "=1", "a=1|", "a=1|a=2", "a=\xff", "a=" + strings.Repeat("1", 254)} {
		_, err := uof.SortSpecifiers(text)
		require.Error(t, err, text)
	}
}

func TestVariantIsThatSpecifierAlone(t *testing.T) {
	require.Equal(t, "goals:3+", key(1, "a=1|variant=goals:3+").Variant())
	require.Empty(t, key(1, "subvariant=x").Variant())
}

func TestTitleUsesTheBestThatThereIs(t *testing.T) {
	require.Equal(t, "The final", uof.Names{Name: "The final", Competitors: derby.Competitors}.Title())
	require.Equal(t, "Otters v Owls {B}", derby.Title())
	require.Equal(t, "Cup", uof.Names{Tournament: "Cup", Competitors: []uof.Named{{}, {Name: "Owls"}}}.Title())
	require.Equal(t, "Race", uof.Names{Tournament: "Race", Competitors: []uof.Named{{Name: "A"}, {Name: "B"}, {Name: "C"}}}.Title())
	require.Empty(t, uof.Names{}.Title())
}

func TestPlaceholdersAreFilled(t *testing.T) {
	k := key(1, "hcp=-1.25|level=0|nr=12|player=p:7|score=0:1|side=c:1|total=2.50")
	for template, want := range map[string]string{
		"draw":                              "draw",
		"{$competitor1} or {$competitor2}":  "Otters or Owls {B}",
		"{$event} winner":                   "Otters v Owls {B} winner",
		"over {total}, {score}":             "over 2.50, 0:1",
		"{+hcp} {-hcp} {+level} {-level}":   "-1.25 +1.25 0 0",
		"{!nr} {!(nr-1)} {!(nr-11)}":        "12th 11th 1st",
		"{!(nr+10)} {!(nr+11)} {!(nr+101)}": "22nd 23rd 113th",
		"{(nr+1)} {(total-0.5)} {-(hcp+2)}": "13 2 -0.75",
		"{%player} of {%side}":              "Ida Fenn of Otters",
	} {
		got, ok := derby.Fill(template, k)
		require.True(t, ok, template)
		require.Equal(t, want, got)
	}
	for _, template := range []string{
		"{}", "{half}", "{total", "total}", "{$competitor0}", "{$competitor3}", "{$venue}", "{%nr}", "{%half}",
		"{+score}", "{!total}", "{!(nr-13)}", "{(nr*2)}", "{(half+1)}", "{half} {total}",
	} {
		got, ok := derby.Fill(template, k)
		require.False(t, ok, template)
		require.Empty(t, got)
	}
}

func TestLookupFindsOnlyWhatHasAnIDAndAName(t *testing.T) {
	n := uof.Names{Competitors: []uof.Named{{ID: "c:1"}, {Name: "Owls"}}, Players: derby.Players}
	for id, want := range map[string]string{"p:7": "Ida Fenn", "c:1": "", "": "", "c:9": ""} {
		got, ok := n.Lookup(id)
		require.Equal(t, want, got)
		require.Equal(t, want != "", ok)
	}
}
