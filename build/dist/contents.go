package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"beholder/build/licences"
	"beholder/build/must"
)

// addDocuments copies the manual, the notices of the embedded weights and models, and what
// builds the HEVC decoder from FFmpeg's source, which the LGPL asks for.
func addDocuments(folder string) {
	notices := must.Get(filepath.Glob("weights/*/NOTICE*"))
	for _, path := range append(notices, "README.md", "CHANGELOG.md", "LICENSE", "CITATION.cff") {
		must.Write(filepath.Join(folder, path), must.Read(path))
	}
	must.Do(os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")))
	must.Do(os.CopyFS(filepath.Join(folder, "ffmpeg"), os.DirFS("internal/photo/hevc/ffmpeg")))
}

func addLicences(folder string, env []string) {
	text := licences.Of(env, program)
	// The binary holds the site too, with its font and programs.
	for _, path := range must.Get(filepath.Glob("build/out/site/assets/*licence*.txt")) {
		if licence := must.Read(path); !bytes.Contains(text, licence) {
			text = fmt.Appendf(text, "==== The site: %s ====\n\n%s\n\n", filepath.Base(path), licence)
		}
	}
	must.Write(filepath.Join(folder, "THIRD-PARTY-LICENSES.txt"), text)
}

// archiveStage moves all that is in stageDir into a .zip or a .tar.gz.
func archiveStage(name string) {
	var archive bytes.Buffer
	if files := os.DirFS(stageDir); filepath.Ext(name) == ".zip" {
		w := zip.NewWriter(&archive)
		must.Do(errors.Join(w.AddFS(files), w.Close()))
	} else {
		compressor := gzip.NewWriter(&archive)
		w := tar.NewWriter(compressor)
		must.Do(errors.Join(w.AddFS(files), w.Close(), compressor.Close()))
	}
	must.Write(filepath.Join(outDir, name), archive.Bytes())
	must.Do(os.RemoveAll(stageDir))
}
