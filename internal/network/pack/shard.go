package pack

import (
	"encoding/binary"
	"errors"
	"fmt"

	"beholder/internal/network/vgg"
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

// A layer is a shard that has been checked.
type layer interface{ appendTo(m *vgg.Model) }

// openShard checks that a shard is that of the expected layer, and returns what follows its header.
func openShard(shard []byte, index, layers int) (r *reader, version int, err error) {
	var head header
	used, err := binary.Decode(shard, binary.LittleEndian, &head)
	if err != nil || head.Magic != magic {
		return nil, 0, errors.New("not a shard of a Beholder pack")
	}
	if err := checkVersion(int(head.Version)); err != nil {
		return nil, 0, err
	}
	if int(head.Layer) != index || index >= layers {
		return nil, 0, fmt.Errorf("the shard holds layer %d, but layer %d is next", int(head.Layer)+1, index+1)
	}
	return &reader{rest: shard[used:]}, int(head.Version), nil
}

func parse(shard []byte, index int) (layer, error) {
	r, version, err := openShard(shard, index, vgg.NumLayers)
	if err != nil {
		return nil, err
	}
	readLayer := readConnections
	if version == 1 {
		readLayer = readFirstVersion
	} else if vgg.Shapes[index].IsConv() {
		readLayer = readFilters
	}
	return readLayer(r, index), r.finish()
}

// Append adds the model's next layer from its shard. It keeps the shard of a
// fully connected layer, and nothing of a convolution's.
func Append(m *vgg.Model, shard []byte) error {
	l, err := parse(shard, m.Len())
	if err != nil {
		return err
	}
	l.appendTo(m)
	return nil
}
