package checkpoint

import (
	"bytes"

	"google.golang.org/protobuf/encoding/protowire"
)

// A message holds the bytes of each value of a protocol buffer, by the number of its field.
// They lie in the file's own memory.
type message map[protowire.Number][][]byte

// parseMessage reports whether data was whole.
func parseMessage(data []byte) (m message, ok bool) {
	m = message{}
	for len(data) > 0 {
		number, kind, length := protowire.ConsumeField(data)
		if length < 0 {
			return m, false
		}
		_, _, tagLength := protowire.ConsumeTag(data)
		value := data[tagLength:length]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		m[number], data = append(m[number], value), data[length:]
	}
	return m, true
}

// bytes joins a field's values, which makes a list of numbers the same whether or not it was packed.
func (m message) bytes(field protowire.Number) []byte {
	if len(m[field]) == 1 {
		return m[field][0]
	}
	return bytes.Join(m[field], nil)
}

func (m message) text(field protowire.Number) string { return string(m.bytes(field)) }

func (m message) ints(field protowire.Number) (values []int) {
	for data := m.bytes(field); ; {
		value, length := protowire.ConsumeVarint(data)
		if length < 0 {
			return values
		}
		values, data = append(values, int(value)), data[length:]
	}
}
