package parsheet

import (
	"html/template"
	"io"
)

var page = template.Must(template.New("").Parse(`<!doctype html><meta charset="utf-8"><pre>{{.}}</pre>`))

// WriteHTML writes the report as one page that fetches nothing and runs no script.
func (s *Sheet) WriteHTML(w io.Writer) error { return page.Execute(w, s.Text()) }
