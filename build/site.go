package main

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"

	"beholder/internal/measure/provenance"
	"beholder/wasm/reading"
)

// site collects the files in memory, so that a failed build leaves the last
// good one in place.
type site struct {
	files     map[string][]byte // by path from the site's root
	assets    map[string]asset  // by the name that scripts and pages use
	constants map[string]any    // written into the pages' scripts, by global name
	origin    provenance.Origin // of the page's results
	models    []reading.Model
}

// asset is a file whose path holds a hash of its content.
type asset struct {
	Path   string `json:"path"`
	Bytes  int    `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// addAsset stores data under a hashed path. Scripts reach it
// with download(name) or assetURL(name), and pages with {{asset "name"}}.
func (s *site) addAsset(name string, data []byte) {
	sum := sha256.Sum256(data)
	hash := hex.EncodeToString(sum[:])
	ext := path.Ext(name)
	hashed := "assets/" + strings.TrimSuffix(path.Base(name), ext) + "-" + hash[:10] + ext
	s.files[hashed] = data
	s.assets[name] = asset{hashed, len(data), hash}
}
