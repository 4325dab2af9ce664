package main

import "beholder/build/must"

// staticFiles are copied as they are, by the names of their assets.
var staticFiles = map[string]string{
	"icon.svg":            "web/static/icon.svg",
	"icon-192.png":        "web/static/icon-192.png",
	"icon-512.png":        "web/static/icon-512.png",
	"faces/london.space":  "weights/faces/london.space",
	"faces/landmarks.bin": "weights/faces/landmarks.bin",
	"hevc.wasm":           "internal/photo/hevc/hevc.wasm",
	// The LGPL asks for these wherever hevc.wasm is offered.
	"ffmpeg/build.sh":  "internal/photo/hevc/ffmpeg/build.sh",
	"ffmpeg/exports.c": "internal/photo/hevc/ffmpeg/exports.c",
	"ffmpeg/system.c":  "internal/photo/hevc/ffmpeg/system.c",
	// Notices get names that a browser shows as text.
	"weights-notice.txt": "weights/pack/NOTICE.txt",
	"siglip-notice.txt":  "weights/siglip/NOTICE.txt",
	"ffmpeg-licence.txt": "internal/photo/hevc/LICENSE.txt",
	"inter-licence.txt":  "node_modules/@fontsource-variable/inter/LICENSE",
}

func (s *site) addStatic() {
	for name, file := range staticFiles {
		s.addAsset(name, must.Read(file))
	}
}
