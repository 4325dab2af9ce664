package message

import (
	"crypto/sha256"
	"path"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/wasm/wire"
)

// Measured is what one network made of a picture.
type Measured struct {
	Origin provenance.Origin
	Layers []analysis.Layer
}

// A Record is how scripts hold what was measured.
type Record = wire.Sealed[Measured]

// Add keeps a layer without what only serves to draw it.
func (m *Measured) Add(l analysis.Layer) {
	l.Lorenz, l.Local, l.Influence = nil, nil, nil
	m.Layers = append(m.Layers, l)
}

// A ClassicRecord is how scripts hold a picture's classic measures.
type ClassicRecord = wire.Sealed[[]block.Value]

// Inputs are what a model reads beside the record. They are measured only for a model that does.
type Inputs struct {
	Classic ClassicRecord `json:"classic,omitempty"` // at the model's size
	SigLIP  Record        `json:"siglip,omitempty"`
}

// Records are all that a table, a rating or a fit needs of one picture.
type Records struct {
	Record Record
	SHA256 []byte `json:"sha256,omitempty"` // of the file, if the picture is all of one
	Inputs Inputs `json:"inputs,omitzero"`
}

// Open returns all that a model may read of the picture, and what measured it.
func (r Records) Open() (all block.Measures, origin provenance.Origin, err error) {
	measured, err := r.Record.Open()
	all.Layers = measured.Layers
	copy(all.Digest[:], r.SHA256)
	if err == nil && len(r.Inputs.Classic) > 0 {
		all.Classic, err = r.Inputs.Classic.Open()
	}
	if err == nil && len(r.Inputs.SigLIP) > 0 {
		measured, err = r.Inputs.SigLIP.Open() // whose origin names both networks
		all.SigLIP = measured.Layers
	}
	return all, measured.Origin, err
}

// Key is what a table calls the picture's file, or empty if it has none.
func (r Records) Key(name string) string {
	if len(r.SHA256) != sha256.Size {
		return ""
	}
	return provenance.ImageKey(path.Base(name), [sha256.Size]byte(r.SHA256))
}
