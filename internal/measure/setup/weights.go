package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"beholder/internal/compute/checksum"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/pack"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/publish/advice"
	"beholder/weights"
)

// packs describes each network's: the built-in one, and the name and the memory of any.
var packs = map[*network.Architecture]struct {
	builtIn func() fs.FS
	label   string
	bytes   int64
}{
	zoo.VGG16:  {weights.Pack, provenance.Quantized, vggBytes},
	zoo.SigLIP: {weights.SigLIP, "siglip-" + provenance.Quantized, 130e6},
}

// The memory, in float32, of VGG16's convolutions, of its other layers, and of SigLIP.
const vggBytes, vggDenseBytes, siglipBytes = 170e6, 1100e6, 360e6

// open finds a network's weights.
func (s Settings) open(of *network.Architecture) (n batch.Network, err error) {
	switch info, statErr := os.Stat(s.Weights); {
	case s.Weights == provenance.Quantized:
		n, err = openPack(of, packs[of].builtIn())
		err = cmp.Or(s.checkBuiltIn(), err)
	case s.Weights != provenance.Full && statErr == nil && info.IsDir():
		if n, err = openPack(of, os.DirFS(s.Weights)); errors.Is(err, pack.ErrOtherNetwork) {
			remedy := advice.Remedy{Action: "choose that network", Setting: NetworkSetting}
			err = advice.With(fmt.Errorf("%s: %w", s.Weights, err), remedy)
		} else if err != nil {
			err = fmt.Errorf("%s: not a folder from beholder weights quantize: %w", s.Weights, err)
		}
	case of == zoo.SigLIP:
		n, err = s.siglipFloats()
	default:
		n, _, err = s.vggFloats()
	}
	load := n.Model
	n.Architecture, n.Model = of, sync.OnceValues(func() (network.Model, error) {
		// From here on the heap is mostly weights and activations: cheap to scan, and too large to let double.
		debug.SetGCPercent(25)
		model, err := load()
		if err == nil {
			go model.LayOut() // the first image goes through the first layers meanwhile
		}
		return model, err
	})
	return n, err
}

func openPack(of *network.Architecture, dir fs.FS) (batch.Network, error) {
	manifest, digest, err := pack.Identify(dir, of)
	if err != nil {
		return batch.Network{}, err
	}
	return batch.Network{
		Layers: of.Layers[:len(manifest.Shards)], Bytes: packs[of].bytes,
		Label: provenance.WeightsLabel(packs[of].label, digest), Source: manifest.Source, WeightsDigest: digest,
		Preprocess: cmp.Or(manifest.Preprocess, provenance.SigLIPPixels),
		Model:      func() (network.Model, error) { return pack.Load(dir, of) },
	}, nil
}

func (s Settings) siglipFloats() (n batch.Network, _ error) {
	if s.Weights != provenance.Full {
		remedy := advice.Remedy{Action: "choose its full weights", Setting: WeightsSetting, Value: provenance.Full}
		return n, advice.With(fmt.Errorf("%s: SigLIP takes its own weights or a pack's folder", s.Weights), remedy)
	}
	if err := s.Fetch(checkpoint.SigLIP); err != nil {
		return n, fmt.Errorf("SigLIP's full weights are not at hand: %w", err)
	}
	digest := checkpoint.SigLIP.SHA256
	return batch.Network{
		Layers: zoo.SigLIP.Layers, Bytes: siglipBytes, Preprocess: provenance.SigLIPPixels,
		Label: provenance.WeightsLabel("siglip-"+provenance.Full, digest), Source: digest, WeightsDigest: digest,
		Model: func() (network.Model, error) {
			floats, err := checkpoint.LoadSigLIP()
			return siglip.NewModel(floats), err
		},
	}, nil
}

// FloatWeights reads VGG16's full weights or a user's file, for work that needs the numbers themselves.
func (s Settings) FloatWeights() (layers []vgg.Weights, _ provenance.Origin, _ error) {
	if s.Weights == provenance.Quantized {
		remedy := advice.Remedy{Action: "choose them", Setting: WeightsSetting, Value: provenance.Full}
		return nil, provenance.Origin{}, advice.With(errors.New("this needs float weights"), remedy)
	}
	n, load, err := s.vggFloats()
	if err == nil {
		layers, err = load()
	}
	return layers, s.origin(n), err
}

func (s Settings) vggFloats() (n batch.Network, load func() ([]vgg.Weights, error), err error) {
	digest, count, load := checkpoint.Full.SHA256, vgg.NumLayers, checkpoint.LoadVGG16
	if s.Weights != provenance.Full {
		var layers []vgg.Weights
		layers, digest, err = s.readFile()
		count, load = len(layers), func() ([]vgg.Weights, error) { return layers, err }
	} else if err = s.checkBuiltIn(); err == nil {
		err = s.Fetch(checkpoint.Full)
	}
	n = batch.Network{
		Layers: zoo.VGG16.Layers[:count], Bytes: vggBytes, Preprocess: cmp.Or(s.Preprocess, vgg.Torch),
		Label: provenance.WeightsLabel(filepath.Base(s.Weights), digest), Source: digest, WeightsDigest: digest,
	}
	if count > vgg.NumConv {
		n.Bytes += vggDenseBytes
	}
	n.Model = func() (network.Model, error) {
		layers, err := load()
		model := vgg.NewModel(n.Preprocess)
		model.Append(layers...)
		return model, err
	}
	return n, load, err
}

func (s Settings) readFile() (layers []vgg.Weights, digest string, err error) {
	layers, files, err := checkpoint.Open(s.Weights)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: no such file; the weights are quantized, full, or a safetensors or ONNX file", s.Weights)
	} else if err == nil {
		digest, err = checksum.OfFiles(files...)
	}
	if err == nil && s.Preprocess == "" && digest != checkpoint.Full.SHA256 {
		s.Note(advice.With(
			fmt.Errorf("%s: taking these weights to expect PyTorch's pixels", s.Weights),
			advice.Remedy{
				Action: "if they are Caffe's or Keras's, say so", Setting: PreprocessSetting, Value: string(vgg.Caffe),
			},
		))
	}
	return layers, digest, err
}

func (s Settings) checkBuiltIn() error {
	if s.Preprocess != vgg.Caffe {
		return nil
	}
	return advice.With(
		fmt.Errorf("the %s weights expect PyTorch's pixels", s.Weights),
		advice.Remedy{Action: "give them those", Setting: PreprocessSetting, Value: string(vgg.Torch)},
		advice.Remedy{Action: "name a file of Caffe's weights", Setting: WeightsSetting},
	)
}
