// Package setup opens an engine from a user's choice of weights and settings.
package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/publish/advice"
)

// The settings that errors and notes may point to.
const (
	NetworkSetting    advice.Setting = "network"
	WeightsSetting    advice.Setting = "weights"
	PreprocessSetting advice.Setting = "preprocess"
)

// Settings are a user's choices.
type Settings struct {
	// Network is the one whose layers are measured; by default, VGG16.
	Network network.Name
	// Weights is provenance.Quantized, provenance.Full, a file of float weights, or a pack's folder.
	// Where two networks run, a file or folder is the chosen one's, and the other takes its pack.
	Weights string
	// Preprocess is empty if the user has not said.
	Preprocess network.Preprocess
	Resize     photo.Resize
	Jobs       int
	NoCache    bool

	// Note is told what the user should know, but need not stop for.
	Note func(error)
	// Fetch downloads full weights unless they are cached, showing progress as the caller sees fit.
	Fetch func(checkpoint.HubFile) error
}

// Open finds the weights that the blocks need, or else those of the chosen network, downloading
// them if need be. They are read and laid out for the network only once an image needs them.
func (s Settings) Open(blocks ...block.Name) (_ *batch.Engine, err error) {
	e, wanted := s.newEngine(), block.List(blocks)
	needsLayers, needsSigLIP := len(wanted) == 0 || wanted.Depth(e.Architecture.Layers) > 0, wanted.Has(block.SigLIP)
	if s.Preprocess != "" && (e.Architecture == zoo.SigLIP || !needsLayers && needsSigLIP) {
		return nil, errors.New("a way of preprocessing was chosen, but only SigLIP runs here, and it has just one")
	}
	if needsLayers {
		if e.Network, err = s.open(e.Architecture); err != nil {
			return nil, err
		}
		if s.Preprocess = ""; s.Weights != provenance.Full {
			s.Weights = provenance.Quantized // for the other network
		}
	}
	isSigLIP := needsLayers && e.Architecture == zoo.SigLIP
	if isSigLIP && s.Weights != provenance.Full {
		s.Note(advice.With(errors.New("SigLIP's pack is made for ratings, and its sparsity is only roughly right"),
			advice.Remedy{Action: "use the full weights", Setting: WeightsSetting, Value: provenance.Full}))
	}
	if needsSigLIP && isSigLIP {
		e.SigLIP = e.Network
	} else if needsSigLIP {
		e.SigLIP, err = s.open(zoo.SigLIP)
	}
	e.Origin = s.origin(e.Network)
	e.Origin.SigLIP, e.Origin.SigLIPSource = e.SigLIP.Label, e.SigLIP.Source
	return e, err
}

func (s Settings) origin(n batch.Network) provenance.Origin {
	return provenance.Origin{Weights: n.Label, Source: n.Source, Preprocess: n.Preprocess, Resize: s.Resize}
}

func (s Settings) newEngine() *batch.Engine {
	engine := &batch.Engine{
		Architecture: zoo.Named(s.Network),
		Jobs:         s.Jobs,
		Warn: func(err error) {
			s.Note(fmt.Errorf("measurements are not being kept (%w); name another folder in BEHOLDER_CACHE", err))
		},
	}
	switch dir, err := checkpoint.CacheDir(); {
	case s.NoCache:
	case os.Getenv("BEHOLDER_MEASUREMENTS") != "":
		engine.CacheDir = os.Getenv("BEHOLDER_MEASUREMENTS")
	case err != nil:
		engine.Warn(err)
	default:
		engine.CacheDir = filepath.Join(dir, "measurements")
	}
	return engine
}
