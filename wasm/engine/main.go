//go:build js

// Command engine is all that a first answer takes: it decodes a photo, measures it
// and rates it. Each file serves one feature; the work itself is done in internal/.
package main

import (
	"runtime/debug"

	"beholder/wasm/bridge"
)

type none = bridge.None

func main() {
	// Wasm memory never shrinks, so a decoder's heap must not double as Go's default allows.
	debug.SetGCPercent(10)

	bridge.Export("openFile", openFile)
	bridge.Export("decodeFile", decodeFile)
	bridge.Export("pictureInput", pictureInput)
	bridge.Export("picturePixels", picturePixels)
	bridge.Export("closePicture", closePicture)
	bridge.Export("newNetwork", newNetwork)
	bridge.Export("appendLayer", appendLayer)
	bridge.Export("collectGarbage", collectGarbage)
	bridge.Export("startPhoto", startPhoto)
	bridge.Export("nextLayer", nextLayer)
	bridge.Export("record", record)
	bridge.Export("frame", analyzeFrame)
	bridge.Export("addModel", addModel)
	bridge.Export("read", read)
	bridge.Export("rate", rate)
	bridge.Export("compare", compare)
	bridge.Export("csvHeader", csvHeader)
	bridge.Export("csvRow", csvRow)
	bridge.Export("aimSculpting", aimSculpting)
	bridge.Export("nextStep", nextStep)
	bridge.Export("paint", paint)
	bridge.Serve()
}
