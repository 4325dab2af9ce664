package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/evanw/esbuild/pkg/api"

	"beholder/build/must"
)

const (
	sharedStyles = "web/styles/site.css"
	publicModule = "web/src/beholder.ts"
)

// bundle lists what a page must load for one entry point, as paths from the site's root.
type bundle struct {
	Main    string
	Style   string
	Imports []string // preloaded, to save a round trip for each level
}

// addScripts bundles beholder.js and the pages' scripts and styles, which share chunks.
func (s *site) addScripts(pages []page) (byEntryPoint map[string]bundle) {
	entries := []string{sharedStyles, publicModule}
	for _, p := range pages {
		entries = append(entries, p.Script)
	}
	s.constants["ASSETS"] = s.assets
	result := runESBuild(api.BuildOptions{
		EntryPoints: slices.Compact(entries),
		Format:      api.FormatESModule,
		Splitting:   true,
		EntryNames:  "[name]-[hash]",
		Metafile:    true,
		Loader:      map[string]api.Loader{".woff2": api.LoaderFile},
	}, s.constants)
	for _, file := range result.OutputFiles {
		s.files["assets/"+filepath.Base(file.Path)] = file.Contents
	}
	bundles := readBundles(result.Metafile)
	// The public name stays the same, while the code behind it is hashed like the rest.
	// Naming that code's imports here too saves a round trip.
	var entry []byte
	for _, imported := range bundles[publicModule].Imports {
		entry = fmt.Appendf(entry, "import %q;\n", "./"+imported)
	}
	s.files["beholder.js"] = fmt.Appendf(entry, "export * from %q;\n", "./"+bundles[publicModule].Main)
	return bundles
}

func readBundles(metafile string) map[string]bundle {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint, CSSBundle string
			Imports               []struct{ Path, Kind string }
		}
	}
	must.Do(json.Unmarshal([]byte(metafile), &meta))
	bundles := map[string]bundle{}
	for file, output := range meta.Outputs {
		b := bundle{Main: file, Style: output.CSSBundle}
		for _, imported := range output.Imports {
			if imported.Kind == "import-statement" {
				b.Imports = append(b.Imports, imported.Path)
			}
		}
		bundles[path.Clean(output.EntryPoint)] = b
	}
	return bundles
}

// runESBuild bundles classic scripts, unless the options say otherwise, and writes constants into them.
func runESBuild(options api.BuildOptions, constants map[string]any) api.BuildResult {
	options.Define = map[string]string{}
	for name, value := range constants {
		options.Define[name] = string(must.Get(json.Marshal(value)))
	}
	options.Bundle = true
	options.Outdir = "assets" // never written: it only names the outputs
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.LogLevel = api.LogLevelWarning
	// The first releases with both wasm SIMD and OffscreenCanvas.
	options.Engines = []api.Engine{
		{Name: api.EngineChrome, Version: "111"},
		{Name: api.EngineFirefox, Version: "114"},
		{Name: api.EngineSafari, Version: "16.4"},
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		must.Do(errors.New("bundling failed; if a package is missing, run `npm ci`"))
	}
	return result
}
