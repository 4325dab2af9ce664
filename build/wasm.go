package main

import (
	"bytes"
	"compress/zlib"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"beholder/build/licences"
	"beholder/build/must"
)

// Go's newer JSON decoder and allocator would add 1 MB to each program, for speed where the page needs none.
var forBrowser = []string{"GOOS=js", "GOARCH=wasm", "GOEXPERIMENT=nojsonv2,nosizespecializedmalloc"}

// addPrograms builds those in wasm/, and the worker that runs them. Each carries 4 MB of Go's own, so there are
// only two: the engine for a first visit, and extras for everything else.
func (s *site) addPrograms() {
	s.addAsset("engine.wasm", buildProgram("engine", "nodynamic"))
	// Only the engine opens image files. A page uses only a part of extras, so it is kept small on any host.
	s.addAsset("extras.wasm.zlib", deflate(buildProgram("extras", "nodynamic,nodecoders")))
	s.addAsset("go-licences.txt", licences.Of(forBrowser, "./wasm/..."))

	// The glue must come from the Go release that built the wasm.
	glue := map[string]string{"wasm_exec": filepath.Join(must.Run(nil, "go", "env", "GOROOT"), "lib/wasm/wasm_exec.js")}
	worker := runESBuild(api.BuildOptions{EntryPoints: []string{"web/src/worker/go.worker.ts"}, Alias: glue}, nil)
	s.addAsset("go.worker.js", worker.OutputFiles[0].Contents)
}

func buildProgram(name, tags string) []byte {
	// Kept between builds, so that Go can skip linking an unchanged program.
	out := filepath.Join("build/out/wasm", name+".wasm")
	must.Run(forBrowser, "go", "build", "-trimpath", "-buildvcs=false", "-tags="+tags, "-ldflags=-s -w",
		"-o", out, "./wasm/"+name)
	return must.Read(out)
}

// deflate avoids gzip, which some hosts would undo.
func deflate(data []byte) []byte {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	must.Get(writer.Write(data))
	must.Do(writer.Close())
	return packed.Bytes()
}
