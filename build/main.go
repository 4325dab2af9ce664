// Command build assembles the site into build/out/site, and leaves it where the next build of the binary takes it in.
// Run it from the top of the checkout, after `npm ci`.
package main

import (
	"os"
	"path/filepath"

	"beholder/build/must"
	"beholder/internal/compute/atomicfile"
	served "beholder/internal/publish/site"
	"beholder/weights/embedded"
)

const siteDir = "build/out/site"

func main() {
	buildExperiment()

	// Scripts know the assets added before them, and pages know the scripts.
	s := &site{files: map[string][]byte{}, assets: map[string]asset{}, constants: map[string]any{}}
	s.addStatic()
	s.addPacks()
	s.addModels()
	s.addSamples()
	s.addConstants()
	s.addPrograms()
	pages := append(s.addManual(), newPage("index", nil), newPage("lab", nil), s.addResults(), s.addCredits())
	s.addPages(pages, s.addScripts(pages))
	s.addAppManifest()
	s.addServiceWorker()

	must.Do(os.RemoveAll(siteDir))
	for name, data := range s.files {
		must.Write(filepath.Join(siteDir, name), data)
	}
	must.Do(atomicfile.WriteFile(served.ArchivePath, must.Get(served.Archive(s.files, embedded.Files()))))
}
