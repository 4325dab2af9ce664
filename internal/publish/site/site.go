// Package site holds the built web site, for the binary to serve.
//
// The site is embedded as a zip file. The binary holds the weights and models
// anyway, so for those the zip has only an empty entry that gives their digest.
package site

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"
)

// ArchivePath is where a checkout keeps the result of Archive, for the next binary to embed.
const ArchivePath = "internal/publish/site/built/site.zip"

// A pattern must match something, so this one also takes the folder's .gitignore.
//
//go:embed built/*.*
var built embed.FS

var errNotBuilt = errors.New("this binary was built without its site; build it with `make`")

// Embedded returns the site that was built before this binary, which holds the given files.
func Embedded(embedded [][]byte) (fs.FS, error) {
	archive, err := built.ReadFile("built/site.zip")
	if err != nil {
		return nil, errNotBuilt
	}
	return unpack(archive, embedded)
}

// Archive packs a site's files, by path, less the contents of those that the binary holds.
func Archive(files map[string][]byte, embedded [][]byte) ([]byte, error) {
	var archive bytes.Buffer
	w, elsewhere := zip.NewWriter(&archive), byDigest(embedded)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		header, data := &zip.FileHeader{Name: path, Method: zip.Deflate}, files[path]
		if sum := digest(data); elsewhere[sum] != nil {
			header.Comment, data = sum, nil
		}
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

// unpack gives files in memory, as a server must be able to seek in them.
func unpack(archive []byte, embedded [][]byte) (fs.FS, error) {
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	files, elsewhere := fstest.MapFS{}, byDigest(embedded)
	for _, entry := range r.File {
		data, err := fs.ReadFile(r, entry.Name)
		if err != nil {
			return nil, err
		}
		if entry.Comment != "" {
			if data = elsewhere[entry.Comment]; data == nil {
				return nil, errNotBuilt // the site is older than the weights
			}
		}
		files[entry.Name] = &fstest.MapFile{Data: data}
	}
	return files, nil
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func byDigest(files [][]byte) map[string][]byte {
	index := map[string][]byte{}
	for _, data := range files {
		index[digest(data)] = data
	}
	return index
}
