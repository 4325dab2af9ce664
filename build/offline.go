package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"beholder/build/must"
)

// addAppManifest lets a browser install the site as an app.
func (s *site) addAppManifest() {
	icon := func(side string) map[string]string {
		path := s.assets["icon-"+side+".png"].Path
		return map[string]string{"src": path, "sizes": side + "x" + side, "type": "image/png"}
	}
	s.files["app.webmanifest"] = must.Get(json.Marshal(map[string]any{
		"name":             "Beholder",
		"description":      "See a photo as a neural network encodes it.",
		"start_url":        "./",
		"display":          "standalone",
		"background_color": "#111014",
		"theme_color":      "#111014",
		"icons":            []any{icon("192"), icon("512")},
	}))
}

// isShell tells the files that every visitor stores at once from those that are
// large or seldom used, which are stored when a page first needs them.
func isShell(file string) bool {
	switch path.Ext(file) {
	case ".html", ".js", ".css", ".woff2", ".svg", ".png", ".webmanifest":
		return true
	}
	return strings.Contains(file, "-small-")
}

// addServiceWorker must come last, since it lists every other file.
func (s *site) addServiceWorker() {
	var shell []map[string]string
	var rest []string
	for _, file := range slices.Sorted(maps.Keys(s.files)) {
		if strings.Contains(file, "manual") {
			continue // few visitors read it, so none of it is stored
		}
		if !isShell(file) {
			rest = append(rest, file)
			continue
		}
		sum := sha256.Sum256(s.files[file])
		integrity := "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		shell = append(shell, map[string]string{"path": file, "integrity": integrity})
	}
	result := runESBuild(
		api.BuildOptions{EntryPoints: []string{"web/src/worker/service.ts"}},
		map[string]any{"SITE": map[string]any{"shell": shell, "rest": rest}},
	)
	s.files["service-worker.js"] = result.OutputFiles[0].Contents
}
