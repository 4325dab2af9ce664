// Dist builds the release archives and the Python and R packages into build/out/dist. Run it with make dist,
// which first builds the site that each binary embeds. Arguments such as
// linux/arm64 choose the targets.
package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beholder/build/must"
)

const (
	program  = "./tools/beholder"
	outDir   = "build/out/dist"
	stageDir = "build/out/stage" // what goes into the next archive
)

// wheelPlatforms gives Python's name for each target. Go sets the oldest macOS.
var wheelPlatforms = map[string]string{
	"linux/amd64":   "manylinux_2_17_x86_64",
	"linux/arm64":   "manylinux_2_17_aarch64",
	"darwin/amd64":  "macosx_13_0_x86_64",
	"darwin/arm64":  "macosx_13_0_arm64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

func main() {
	targets := os.Args[1:]
	if len(targets) == 0 {
		targets = slices.Sorted(maps.Keys(wheelPlatforms))
	}
	version := strings.TrimPrefix(must.Run(nil, "build/out/beholder", "--version"), "beholder version ")
	must.Do(os.RemoveAll(outDir))
	must.Do(os.RemoveAll(stageDir))
	for _, target := range targets {
		build(version, target)
	}
	// The R package holds no program, and so serves every target.
	must.Do(os.CopyFS(filepath.Join(stageDir, "beholder"), os.DirFS("tools/r")))
	archiveStage("beholder_" + version + ".tar.gz")
	writeChecksums()
}

// build writes one target's wheel, and its archive, which unpacks to a folder of the same name.
func build(version, target string) {
	system, processor, _ := strings.Cut(target, "/")
	env := []string{"GOOS=" + system, "GOARCH=" + processor}
	name := fmt.Sprintf("beholder-%s-%s-%s", version, system, processor)
	folder := must.Get(filepath.Abs(filepath.Join(stageDir, name)))
	must.Run(env, "go", "build", "-ldflags=-s -w", "-o", folder+"/", program)
	addDocuments(folder)
	addLicences(folder, env)
	must.Run([]string{"BEHOLDER_RELEASE=" + folder, "BEHOLDER_PLATFORM=" + wheelPlatforms[target]},
		"build/out/tools/python/bin/pip", "wheel", "--no-deps", "--no-build-isolation",
		"--wheel-dir", outDir, "./tools/python")
	if system == "windows" {
		archiveStage(name + ".zip")
	} else {
		archiveStage(name + ".tar.gz")
	}
}

func writeChecksums() {
	var sums []byte
	for _, path := range must.Get(filepath.Glob(outDir + "/*")) {
		data := must.Read(path)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(path))
		fmt.Printf("%s  %d MB\n", path, len(data)/1e6)
	}
	must.Write(filepath.Join(outDir, "SHA256SUMS"), sums)
}
