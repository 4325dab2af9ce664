// Package manual renders docs/ as pages of the site, which all lie in one folder.
package manual

import (
	"bytes"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	renderer "github.com/yuin/goldmark/renderer/html"

	"beholder/build/must"
)

// Manual is the rendered pages, and the files of docs/ that they show or offer.
type Manual struct {
	Pages    []Page        // those in README.md's table first, in its order
	Contents template.HTML // that table
	Files    map[string][]byte

	checkout   fs.FS
	repository string
	sources    []string
}

// Page is one Markdown file.
type Page struct {
	File, Title string
	Body        template.HTML
}

var (
	markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithRendererOptions(renderer.WithUnsafe()), // the docs size pictures with <img>
	)
	listed = regexp.MustCompile(`docs/[\w-]+\.md|CHANGELOG\.md`)
	// In rendered text and code a quotation mark is escaped, so this matches only markup.
	address = regexp.MustCompile(` (?:href|src)="[^"]*"`)
)

// Render reads the manual in a checkout. The address of its repository may be empty.
func Render(checkout fs.FS, repository string) *Manual {
	readme := must.Get(fs.ReadFile(checkout, "README.md"))
	m := &Manual{Files: map[string][]byte{}, checkout: checkout, repository: repository}
	_, table, _ := strings.Cut(string(readme), "\n## Manual\n")
	table, _, _ = strings.Cut(table, "\n#")
	docs, _ := fs.Glob(checkout, "docs/*.md")
	for _, source := range append(listed.FindAllString(table, -1), docs...) {
		if !slices.Contains(m.sources, source) {
			m.sources = append(m.sources, source)
		}
	}
	for _, source := range m.sources {
		text := must.Get(fs.ReadFile(checkout, source))
		title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		m.Pages = append(m.Pages, Page{fileOf(source), strings.ReplaceAll(title, "`", ""), m.render(source, text)})
	}
	m.Contents = m.render("README.md", []byte(table))
	return m
}

func fileOf(source string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(source), ".md")) + ".html"
}

func (m *Manual) render(source string, text []byte) template.HTML {
	var rendered bytes.Buffer
	must.Do(markdown.Convert(text, &rendered))
	scrollable := strings.ReplaceAll(rendered.String(), "<pre>", `<pre tabindex="0">`) // by keys too
	body := address.ReplaceAllStringFunc(scrollable, func(attribute string) string {
		name, link, _ := strings.Cut(strings.TrimSuffix(attribute, `"`), `="`)
		if link = m.resolve(source, link); link == "" {
			return "" // the words stay, as plain text
		}
		return name + `="` + link + `"`
	})
	return template.HTML(body) //nolint:gosec // the docs are our own
}

// resolve turns a link of the checkout into one of the site, or into none if that would take a repository.
func (m *Manual) resolve(source, link string) string {
	name, _, _ := strings.Cut(link, "#")
	target, anchor := path.Join(path.Dir(source), name), link[len(name):]
	data, err := fs.ReadFile(m.checkout, target)
	file, inDocs := strings.CutPrefix(target, "docs/")
	switch {
	case err != nil:
		return link // to an anchor or another site; or broken, which a test reports
	case slices.Contains(m.sources, target):
		return fileOf(target) + anchor
	case inDocs && path.Ext(file) != ".md":
		m.Files[file] = data
		return file
	case m.repository != "":
		return m.repository + "/blob/HEAD/" + target + anchor
	}
	return ""
}
