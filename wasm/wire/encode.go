package wire

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Encode gives a value's bytes, in the memory of buffer if they fit.
// It panics on a type that scripts have no counterpart of, such as a function.
func Encode(buffer []byte, value any) []byte {
	e := encoder{arrays: buffer[:0], coarseFrom: math.MaxInt}
	return e.message(value)
}

// Coarse encodes a value for a file that is downloaded: its slices of at least
// so many float32s keep 16 bits of their largest value, which halves them.
func Coarse(value any, atLeast int) []byte {
	e := encoder{coarseFrom: atLeast}
	return e.message(value)
}

type encoder struct {
	arrays     []byte
	coarseFrom int
}

func (e *encoder) message(value any) []byte {
	text, err := json.Marshal(e.plain(reflect.ValueOf(value)))
	if err != nil {
		panic(err)
	}
	return binary.LittleEndian.AppendUint32(append(e.arrays, text...), uint32(len(text)))
}

// plain gives what stands for a value in the JSON.
func (e *encoder) plain(v reflect.Value) any {
	switch k := v.Kind(); {
	case k == reflect.Invalid:
		return nil
	case k == reflect.Pointer || k == reflect.Interface:
		return e.plain(v.Elem())
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return e.reference("number", reflect.ValueOf([]float64{v.Float()}))
	case v.CanFloat():
		return v.Float()
	case k == reflect.Slice && v.Type().Elem().Kind() == reflect.Float32 && v.Len() >= e.coarseFrom:
		return e.steps(v.Interface().([]float32))
	case k == reflect.Slice && typedArrays[v.Type().Elem().Kind()] != "":
		return e.reference(typedArrays[v.Type().Elem().Kind()], v)
	case k == reflect.Slice || k == reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = e.plain(v.Index(i))
		}
		return list
	case k == reflect.Map:
		return e.entries(v)
	case k == reflect.Struct:
		object := map[string]any{}
		for _, f := range fieldsOf(v.Type()) {
			if value := v.FieldByIndex(f.index); !f.optional || !value.IsZero() {
				object[f.name] = e.plain(value)
			}
		}
		return object
	}
	return v.Interface()
}

// entries goes in the order of the keys, so that equal values give equal bytes.
func (e *encoder) entries(v reflect.Value) map[string]any {
	keys, object := v.MapKeys(), map[string]any{}
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		object[key.String()] = e.plain(v.MapIndex(key))
	}
	return object
}

func (e *encoder) reference(kind string, slice reflect.Value, more ...any) any {
	start := len(e.arrays)
	e.arrays = append(e.arrays, memoryOf(slice)...)
	return map[string]any{"$": append([]any{kind, start, len(e.arrays)}, more...)}
}

// steps stores values as multiples of a step, which ends their reference.
func (e *encoder) steps(values []float32) any {
	step := float64(max(slices.Max(values), -slices.Min(values), math.SmallestNonzeroFloat32)) / math.MaxInt16
	multiples := make([]int16, len(values))
	for i, value := range values {
		multiples[i] = int16(math.Round(float64(value) / step))
	}
	return e.reference("steps", reflect.ValueOf(multiples), step)
}
