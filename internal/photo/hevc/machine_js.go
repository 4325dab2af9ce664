package hevc

import (
	"errors"
	"fmt"
	"slices"
	"syscall/js"
)

var (
	webAssembly = js.Global().Get("WebAssembly")
	uint8Array  = js.Global().Get("Uint8Array")
	compiled    js.Value
)

// Load compiles hevc.wasm, which the page fetches only for a HEIC file.
func Load(code []byte) {
	if compiled.IsUndefined() {
		array := uint8Array.New(len(code))
		js.CopyBytesToJS(array, code)
		compiled = webAssembly.Get("Module").New(array)
	}
}

// A machine is one instance of hevc.wasm, with its own memory.
type machine struct {
	exports js.Value
	copied  []byte // by the last read
}

func newMachine() (*machine, error) {
	if compiled.IsUndefined() {
		return nil, errors.New("hevc.wasm is not loaded")
	}
	return &machine{exports: webAssembly.Get("Instance").New(compiled).Get("exports")}, nil
}

func (m *machine) call(name string, args ...int) (result uint32, err error) {
	defer func() {
		if trap := recover(); trap != nil {
			err = fmt.Errorf("%v", trap)
		}
	}()
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return uint32(m.exports.Call(name, values...).Int()), nil
}

// read returns bytes that last until the next read or call.
func (m *machine) read(address uint32, length int) []byte {
	m.copied = slices.Grow(m.copied[:0], length)[:length]
	js.CopyBytesToGo(m.copied, m.view(address, length))
	return m.copied
}

func (m *machine) write(address uint32, data []byte) {
	js.CopyBytesToJS(m.view(address, len(data)), data)
}

func (m *machine) view(address uint32, length int) js.Value {
	return uint8Array.New(m.exports.Get("memory").Get("buffer"), address, length)
}

func (m *machine) close() { m.exports = js.Undefined() }
