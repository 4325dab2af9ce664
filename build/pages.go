package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"beholder/build/must"
)

// page is one HTML file, which web/shell.html wraps with the head, the
// navigation and the footer.
type page struct {
	File   string
	Source string // the file of a template that defines "title", "description" and "main"
	Data   any    // the template's dot
	Script string // entry point; it must import web/src/page/shell/shell.ts
}

func newPage(name string, data any) page {
	return page{name + ".html", "web/pages/" + name + ".html", data, "web/src/page/" + name + "/" + name + ".ts"}
}

// navigation marks a link as current on the pages whose file starts with its Prefix.
var navigation = []struct{ Prefix, Href, Label string }{
	{"index.html", "./", "Analyse"},
	{"lab.html", "lab.html", "Lab"},
	{"results.html", "results.html", "Results"},
	{manualFolder, manualFolder + "index.html", "Manual"},
}

func (s *site) addPages(pages []page, bundles map[string]bundle) {
	funcs := template.FuncMap{"asset": s.assetPath, "repository": repository, "hasPrefix": strings.HasPrefix}
	// Inline, since a browser asks for a page's icon late, and often while it is already leaving the page.
	icon := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(s.files[s.assets["icon.svg"].Path])
	for _, p := range pages {
		shell := must.Get(template.New("shell.html").Funcs(funcs).ParseFiles("web/shell.html", p.Source))
		var html bytes.Buffer
		must.Do(shell.Execute(&html, map[string]any{
			"Page":   p,
			"Links":  navigation,
			"Root":   strings.Repeat("../", strings.Count(p.File, "/")),
			"Icon":   template.URL(icon),
			"Styles": bundles[sharedStyles].Main,
			"Bundle": bundles[p.Script],
		}))
		s.files[p.File] = html.Bytes()
	}
}

func (s *site) assetPath(name string) (string, error) {
	found, ok := s.assets[name]
	if !ok {
		return "", fmt.Errorf("no asset is named %q", name)
	}
	return found.Path, nil
}
