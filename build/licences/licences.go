// Package licences gathers the licences of Go and of every module in a program,
// as most of them require of whoever passes it on.
package licences

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"beholder/build/must"
)

// eachSource prints a name, a folder, and whether the folders below it count. A
// module keeps the licences of what it bundles anywhere, but of Go and of this
// project only parts are linked, and a package here keeps its own beside it.
const eachSource = `{{if .Standard}}Go	{{context.GOROOT}}	top` +
	`{{else if .Module.Main}}{{.ImportPath}}	{{.Dir}}	top` +
	`{{else}}{{.Module.Path}}	{{.Module.Dir}}	all{{end}}`

var (
	licenceName = regexp.MustCompile(`(?i)licen[cs]e|^copying|^notice|^patents`)
	sourceName  = regexp.MustCompile(`\.(go|sh|py|ya?ml|tmpl)$`)
)

// Of returns the licences of the programs as built with env, such as GOOS=js.
func Of(env []string, programs string) (text []byte) {
	list := strings.Split(must.Run(env, "go", "list", "-deps", "-f", eachSource, programs), "\n")
	slices.Sort(list)
	for _, line := range slices.Compact(list) {
		fields := strings.Split(line, "\t")
		text = append(text, gather(fields[0], os.DirFS(fields[1]), fields[2] == "all")...)
	}
	return text
}

func gather(source string, dir fs.FS, below bool) (text []byte) {
	must.Do(fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (!below || entry.Name() == "testdata"):
			return fs.SkipDir
		case entry.IsDir() || !isLicence(name):
			return nil
		}
		licence, err := fs.ReadFile(dir, name)
		text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n\n", source, name, licence)
		return err
	}))
	return text
}

// isLicence also takes whatever lies in a folder such as THIRD_PARTY_LICENSES.
func isLicence(name string) bool {
	named := licenceName.MatchString(path.Base(name)) || licenceName.MatchString(path.Base(path.Dir(name)))
	return named && !sourceName.MatchString(name)
}
