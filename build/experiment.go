package main

import (
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"beholder/build/must"
	"beholder/internal/stimuli/experiment"
)

// buildExperiment leaves the participant's page, and its photos for practice, where the
// next build of the binary takes them in. They are no part of the site.
func buildExperiment() {
	options := api.BuildOptions{EntryPoints: []string{"web/src/experiment/main.ts"}, EntryNames: "experiment"}
	for _, file := range runESBuild(options, nil).OutputFiles {
		must.Write(filepath.Join(experiment.BuiltDir, filepath.Base(file.Path)), file.Contents)
	}
	for _, name := range []string{"cat.jpg", "coffee.jpg", "rocket.jpg"} {
		must.Write(filepath.Join(experiment.BuiltDir, name), must.Read("web/samples/"+name))
	}
}
