//go:build js

// Package bridge lets a page call a Go program that runs in a worker. The other
// end is web/src/worker/go.worker.ts. Requests and results are any values that
// package wire carries, and `go generate ./wasm/typescript` writes their types for
// the scripts.
package bridge

import (
	"fmt"
	"syscall/js"
	"unsafe"

	"beholder/internal/publish/advice"
	"beholder/wasm/wire"
)

// None is the request or the result of a function that has none.
type None struct{}

// A Failure reaches the page as an InputError.
type Failure struct {
	Message  string
	Remedies []advice.Remedy
}

var functions = map[string]func(request []byte) (result any, err error){}

// Export lets the page call f by a name, which must be a constant. f must not wait for JavaScript.
func Export[Request, Result any](name string, f func(Request) (Result, error)) {
	functions[name] = func(data []byte) (any, error) {
		var request Request
		if err := wire.Decode(data, &request); err != nil {
			return nil, err
		}
		return f(request)
	}
}

// Serve answers calls and never returns. The worker writes each request straight
// into the memory that reserve gives it, and reads the reply where call says.
func Serve() {
	// A function may keep parts of its request, so each has memory of its own, whereas replies share theirs.
	var request, reply []byte
	js.Global().Set("goBridge", map[string]any{
		"reserve": js.FuncOf(func(_ js.Value, size []js.Value) any {
			request = make([]byte, size[0].Int())
			return addressOf(request)
		}),
		"call": js.FuncOf(func(_ js.Value, name []js.Value) any {
			data := request
			request = nil
			reply = wire.Encode(reply, call(name[0].String(), data))
			return []any{addressOf(reply), len(reply)}
		}),
	})
	select {}
}

func call(name string, request []byte) (reply any) {
	// A panic would end the program, and with it every later call.
	defer func() {
		if cause := recover(); cause != nil {
			reply = map[string]any{"failure": Failure{Message: fmt.Sprintf("internal error in %s: %v", name, cause)}}
		}
	}()
	result, err := functions[name](request)
	if err != nil {
		return map[string]any{"failure": Failure{err.Error(), advice.Remedies(err)}}
	}
	return map[string]any{"result": result}
}

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }
