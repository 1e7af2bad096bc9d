// Package web embeds the pages that `make` builds from the TypeScript in this
// folder. A binary built without them works, and says how to get them.
package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"errors"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed all:static
var static embed.FS

// Page is one of the pages.
type Page string

// The pages.
const (
	Game    Page = "game.html"
	Sports  Page = "sports.html"
	Sandbox Page = "sandbox.html"
	Office  Page = "office.html"
	Verify  Page = "verify.html"
)

const notBuilt = "This slotd was built without its pages. Build it with `make build` or `make install`, which build them first. The API works without them.\n"

// policy allows a page its own files and nothing else. It does not limit who may frame the page.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
	"require-trusted-types-for 'script'; "

// Site serves built pages.
type Site struct {
	// OtherAssets, if set, finds an asset that is not among the files, or returns fs.ErrNotExist.
	OtherAssets func(ctx context.Context, name string) ([]byte, error)

	files   fs.FS
	gzipped sync.Map // By name. Its size is bounded by the pages' and the assets'.
}

// Embedded returns the pages in this binary.
func Embedded() *Site {
	files, _ := fs.Sub(static, "static/dist") // It fails only for a malformed name.
	return New(files)
}

// New returns the pages in the given files.
func New(files fs.FS) *Site { return &Site{files: files} }

// AssetFiles returns the site's own assets.
func (s *Site) AssetFiles() fs.FS {
	assets, _ := fs.Sub(s.files, "assets") // It fails only for a malformed name.
	return assets
}

// Page serves a page under the content security policy, with the given directives added to it.
func (s *Site) Page(page Page, directives string) http.HandlerFunc {
	policy := policy
	for _, name := range []string{"img-src", "script-src"} {
		if strings.Contains(directives, name) { // A browser heeds only the first of two.
			policy = strings.Replace(policy, name+" 'self'; ", "", 1)
		}
	}
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+directives)
		w.Header().Set("Referrer-Policy", "no-referrer")
		content, err := fs.ReadFile(s.files, string(page))
		if err != nil {
			http.Error(w, notBuilt, http.StatusServiceUnavailable)
			return
		}
		s.serve(w, r, string(page), content, "no-cache")
	}
}

// Assets serves /assets/…, whose names change with their content.
func (s *Site) Assets(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", "default-src 'none'") // An SVG can be opened as a page.
	name := path.Base(r.URL.Path)
	content, err := fs.ReadFile(s.files, "assets/"+name)
	if err != nil {
		content, err = s.otherAsset(r.Context(), name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, r)
	case err != nil: // A cache may keep a 404.
		http.Error(w, "Try again.", http.StatusServiceUnavailable)
	default:
		s.serve(w, r, "assets/"+name, content, "public, max-age=31536000, immutable")
	}
}

func (s *Site) otherAsset(ctx context.Context, name string) ([]byte, error) {
	if s.OtherAssets == nil {
		return nil, fs.ErrNotExist
	}
	return s.OtherAssets(ctx, name)
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request, name string, content []byte, caching string) {
	header := w.Header()
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", caching)
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = s.compressed(name, content)
	}
	_, _ = w.Write(content) // Only the reader's leaving can fail it.
}

func (s *Site) compressed(name string, content []byte) []byte {
	kept, _ := s.gzipped.Load(name)
	if packed, ok := kept.([]byte); ok {
		return packed
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content) // A buffer takes everything.
	_ = packer.Close()
	s.gzipped.Store(name, packed.Bytes())
	return packed.Bytes()
}
