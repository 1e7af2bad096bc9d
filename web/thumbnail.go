package web

import (
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"net/http"
	"strings"
	"unicode"
)

//go:embed src/game/themes/*/backdrop.svg src/game/themes/*/logo.svg src/game/themes/*/mascot.svg src/game/themes/plain/gem*.svg
var themes embed.FS

// Shape is one of a thumbnail's two.
type Shape string

// The shapes.
const (
	Square Shape = "square" // 600×600
	Wide   Shape = "wide"   // 960×540
)

type box struct{ x, y, width, height int }

// layout places a game's backdrop, which is square; its figure, which is its mascot or three gems; and its title, which is its logo or its name.
type layout struct{ whole, backdrop, figure, title box }

var layouts = map[Shape]layout{
	Square: {box{0, 0, 600, 600}, box{0, 0, 600, 600}, box{60, 24, 480, 420}, box{30, 400, 540, 180}},
	Wide:   {box{0, 0, 960, 540}, box{0, -60, 960, 960}, box{490, 60, 460, 420}, box{20, 180, 500, 180}},
}

// Thumbnail serves a game's picture for a lobby: an SVG that is whole in itself. What its theme lacks comes from the plain one.
func Thumbnail(w http.ResponseWriter, shape Shape, game, name string) {
	at := layouts[shape]
	backdrop := picture(game+"/backdrop", at.backdrop)
	if backdrop == "" {
		backdrop = picture("plain/backdrop", at.backdrop)
	}
	figure, title := picture(game+"/mascot", at.figure), picture(game+"/logo", at.title)
	if figure == "" {
		figure = gems(game, at.figure)
	}
	if title == "" {
		title = lettering(name, at.title)
	}
	header := w.Header()
	header.Set("Content-Type", "image/svg+xml")
	header.Set("Content-Security-Policy", "default-src 'none'; img-src data:") // An SVG can be opened as a page.
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "public, max-age=3600")
	// Only the reader's leaving can fail it.
	_, _ = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">%s</svg>`,
		at.whole.width, at.whole.height, backdrop+figure+title)
}

// picture places a theme's file, or returns "" if there is none. As an image of its own it keeps its ids from the others'.
func picture(file string, at box) string {
	svg, err := themes.ReadFile("src/game/themes/" + file + ".svg")
	if err != nil {
		return ""
	}
	return fmt.Sprintf(`<image x="%d" y="%d" width="%d" height="%d" href="data:image/svg+xml;base64,%s"/>`,
		at.x, at.y, at.width, at.height, base64.StdEncoding.EncodeToString(svg))
}

// gems chooses three by the game's id, so that plain games differ in a lobby.
func gems(game string, at box) (svg string) {
	const kinds = 12
	first := 0
	for _, letter := range game {
		first = (first*31 + int(letter)) % kinds
	}
	small, large := at.width*2/5, at.width*3/5
	for i, place := range []box{
		{at.x, at.y + at.height*2/5, small, small},
		{at.x + at.width - small, at.y + at.height*2/5, small, small},
		{at.x + (at.width-large)/2, at.y + at.height/8, large, large},
	} {
		svg += picture(fmt.Sprintf("plain/gem%02d", (first+5*i)%kinds+1), place)
	}
	return svg
}

// lettering sets a name on one line or two, as large as fits. The reader's fonts are unknown, so it reckons with wide ones.
func lettering(name string, at box) (svg string) {
	lines := breakName(name)
	size := float64(at.height) / 2.4
	for _, line := range lines {
		size = min(size, float64(at.width)/ems(line))
	}
	for i, line := range lines {
		baseline := float64(at.y+at.height/2) + size*(0.35+1.1*(float64(i)-float64(len(lines)-1)/2))
		svg += fmt.Sprintf(`<text x="%d" y="%.0f" font-size="%.1f" font-family="Palatino,Georgia,serif" font-weight="bold" text-anchor="middle" `+
			`fill="#f4f7ff" stroke="#0c1029" stroke-width="%.1f" stroke-linejoin="round" paint-order="stroke">%s</text>`,
			at.x+at.width/2, baseline, size, size/7, html.EscapeString(line))
	}
	return svg
}

// breakName breaks a long name at the space that leaves the shortest lines. It drops what XML cannot hold.
func breakName(name string) []string {
	const longLine = 9
	words := strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF })
	best := []string{strings.Join(words, " ")}
	widest := max(ems(best[0]), longLine)
	for i := 1; i < len(words) && ems(name) > longLine; i++ {
		top, bottom := strings.Join(words[:i], " "), strings.Join(words[i:], " ")
		if width := max(ems(top), ems(bottom)); width < widest {
			best, widest = []string{top, bottom}, width
		}
	}
	return best
}

func ems(text string) (width float64) {
	for _, r := range text {
		switch {
		case r > unicode.MaxLatin1 || strings.ContainsRune("MWmw@%", r):
			width += 1.1
		case unicode.IsUpper(r):
			width += 0.85
		default:
			width += 0.66
		}
	}
	return width
}
