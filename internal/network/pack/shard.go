package pack

import (
	"encoding/binary"
	"errors"
	"fmt"

	"beholder/internal/network"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
)

type header struct {
	Magic          [8]byte
	Version, Layer uint16
}

var magic = [8]byte([]byte("BHLDPACK"))

func encodeShard(index int, parts []any) []byte {
	return encode(append([]any{header{magic, Version, uint16(index)}}, parts...)...)
}

func encode(parts ...any) (data []byte) {
	for _, part := range parts {
		data, _ = binary.Append(data, binary.LittleEndian, part) // parts of fixed sizes cannot fail
	}
	return data
}

// A layer is a shard that has been checked. It keeps the shard's memory.
type layer interface{ appendTo(m network.Model) }

// parse reads what must be the shard of a network's layer index.
func parse(of *network.Architecture, shard []byte, index int) (layer, error) {
	var head header
	used, err := binary.Decode(shard, binary.LittleEndian, &head)
	if err != nil || head.Magic != magic {
		return nil, errors.New("not a shard of a Beholder pack")
	}
	if err := checkVersion(int(head.Version)); err != nil {
		return nil, err
	}
	if int(head.Layer) != index || index >= len(of.Layers) {
		return nil, fmt.Errorf("the shard holds layer %d, but layer %d is next", int(head.Layer)+1, index+1)
	}
	r, readLayer := &reader{rest: shard[used:]}, readConnections
	switch {
	case of == zoo.SigLIP:
		readLayer = readBlock
	case head.Version == 1:
		readLayer = readFirstVersion
	case vgg.Shapes[index].IsConv():
		readLayer = readFilters
	}
	return readLayer(r, index), r.finish()
}

// Append adds the model's next layer from its shard, and lays it out. Only a fully connected layer keeps the shard.
func Append(m network.Model, shard []byte) error {
	l, err := parse(m.Architecture(), shard, m.Len())
	if err == nil {
		l.appendTo(m)
		m.LayOut()
	}
	return err
}
