package manual

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	m := Render(os.DirFS("../.."), "")
	bodies := map[string]string{"index.html": string(m.Contents)}
	for _, p := range m.Pages {
		bodies[p.File] = string(p.Body)
	}
	links := regexp.MustCompile(`(?:href|src)="([^":#]*)(?:#([^"]*))?"`)
	for from, body := range bodies {
		for _, link := range links.FindAllStringSubmatch(body, -1) {
			to, anchor := link[1], link[2]
			if to == "" {
				to = from
			}
			if bodies[to] == "" && m.Files[to] == nil ||
				anchor != "" && !strings.Contains(bodies[to], `id="`+anchor+`"`) {
				t.Errorf("%s: %s leads nowhere", from, link[0])
			}
		}
		if byName := regexp.MustCompile(
			`pip install beholder\b|install.packages\(&quot;beholder&quot;`,
		); byName.MatchString(
			body,
		) {
			t.Errorf("%s installs a package by a name that anyone could take", from)
		}
	}
}

func checkout(page string) fstest.MapFS {
	return fstest.MapFS{
		"README.md":       {Data: []byte("[a](docs/a.md)\n## Manual\n[Z](docs/z.md)\n## Licence\n[x](LICENSE)\n")},
		"docs/a.md":       {Data: []byte(page)},
		"docs/z.md":       {Data: []byte("# Z & `z`\n")},
		"docs/shown.png":  {Data: []byte("a picture")},
		"docs/unused.png": {Data: []byte("another")},
		"tools/x.go":      {},
	}
}

func TestPagesFollowTheReadmeAndThenTheFolder(t *testing.T) {
	m := Render(checkout("# A\n<img src=\"shown.png\"> `href=\"gone.md\"`"), "")
	if len(m.Pages) != 2 || m.Pages[0].Title != "Z & z" || m.Pages[1].File != "a.html" {
		t.Errorf("the pages are %+v", m.Pages)
	}
	if len(m.Files) != 1 || string(m.Files["shown.png"]) != "a picture" {
		t.Errorf("the files are %q", m.Files)
	}
}

func TestALinkToTheSourceNeedsARepository(t *testing.T) {
	for repository, want := range map[string]string{
		"":                        `<a>code</a>`,
		"https://example.org/a/b": `<a href="https://example.org/a/b/blob/HEAD/tools/x.go#L1">code</a>`,
	} {
		m := Render(checkout("[code](../tools/x.go#L1)"), repository)
		if got := string(m.Pages[1].Body); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestABrokenLinkIsLeftForTheTestOfLinksToFind(t *testing.T) {
	for _, link := range []string{"gone.md", "gone.png", "../tools/gone.go"} {
		m := Render(checkout("[x]("+link+")"), "https://example.org/a/b")
		if got := string(m.Pages[1].Body); !strings.Contains(got, `href="`+link+`"`) {
			t.Errorf("%s became %s", link, got)
		}
	}
}
