//go:build !js

package hevc

import (
	"context"
	_ "embed"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

//go:embed hevc.wasm
var code []byte

var (
	host     = sync.OnceValue(func() wazero.Runtime { return wazero.NewRuntime(context.Background()) })
	compiled = sync.OnceValues(func() (wazero.CompiledModule, error) {
		return host().CompileModule(context.Background(), code)
	})
)

// A machine is one instance of hevc.wasm, with its own memory.
type machine struct{ instance api.Module }

func newMachine() (*machine, error) {
	module, err := compiled()
	if err != nil {
		return nil, err
	}
	instance, err := host().InstantiateModule(context.Background(), module, wazero.NewModuleConfig().WithName(""))
	return &machine{instance}, err
}

func (m *machine) call(name string, args ...int) (uint32, error) {
	stack := make([]uint64, max(len(args), 1))
	for i, arg := range args {
		stack[i] = uint64(arg)
	}
	err := m.instance.ExportedFunction(name).CallWithStack(context.Background(), stack)
	return uint32(stack[0]), err
}

// read returns bytes that last until the next call.
func (m *machine) read(address uint32, length int) []byte {
	view, _ := m.instance.Memory().Read(address, uint32(length))
	return view
}

func (m *machine) write(address uint32, data []byte) { m.instance.Memory().Write(address, data) }

func (m *machine) close() { _ = m.instance.Close(context.Background()) }
