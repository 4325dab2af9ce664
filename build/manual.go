package main

import (
	"os"

	"beholder/build/manual"
)

const manualFolder = "manual/"

// repository is the address that GitHub's workflows give, or empty. Git's remote
// is never asked, since it may be a local path or hold a password.
func repository() string {
	server, name := os.Getenv("GITHUB_SERVER_URL"), os.Getenv("GITHUB_REPOSITORY")
	if server == "" || name == "" {
		return ""
	}
	return server + "/" + name
}

// addManual adds docs/, and a front page that says how to install the program.
func (s *site) addManual() (pages []page) {
	m := manual.Render(os.DirFS("."), repository())
	for name, data := range m.Files {
		s.files[manualFolder+name] = data
	}
	for _, p := range append(m.Pages, manual.Page{File: "index.html", Title: "Manual"}) {
		pages = append(pages, page{
			File: manualFolder + p.File, Source: "web/manual.html", Script: "web/src/page/manual/manual.ts",
			Data: map[string]any{"Page": p, "Manual": m},
		})
	}
	return pages
}
