//go:build js

// Command extras holds what a first visit should not have to download: sheets,
// fitting, the classic measures and the lab.
package main

import "beholder/wasm/bridge"

func main() {
	bridge.Export("classic", measureClassic)
	bridge.Export("columns", columns)
	bridge.Export("fit", fit)
	bridge.Serve()
}
