// Package zoo lists the networks, for code that treats them alike.
package zoo

import (
	"beholder/internal/network"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
)

var (
	// VGG16 is the first paper's network, and the default.
	VGG16 = vgg.Architecture
	// SigLIP is a vision transformer that learned from pictures and their captions.
	SigLIP = siglip.Architecture
	// All lists the networks, with the default first.
	All = []*network.Architecture{VGG16, SigLIP}
)

// Named returns a network by its public name, and the default for any other.
func Named(name network.Name) *network.Architecture {
	if name == SigLIP.Name {
		return SigLIP
	}
	return VGG16
}

// NewModel returns a network's model, without layers. Only VGG16 has a choice of preprocessing.
func NewModel(name network.Name, preprocess network.Preprocess) network.Model {
	if name == SigLIP.Name {
		return new(siglip.Model)
	}
	return vgg.NewModel(preprocess)
}
