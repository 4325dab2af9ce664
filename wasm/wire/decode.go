package wire

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
)

// Decode fills what a pointer points to. Slices of bytes share the data's memory. Names that the
// struct lacks are passed over. An error names the field that is missing or of the wrong kind.
func Decode(data []byte, pointer any) error {
	if end := int64(len(data)) - 4; end >= 0 {
		var plain any
		start := end - int64(binary.LittleEndian.Uint32(data[end:]))
		if start >= 0 && json.Unmarshal(data[start:end], &plain) == nil {
			return arrays(data[:start]).fill(reflect.ValueOf(pointer).Elem(), plain, "")
		}
	}
	return errors.New("the message is damaged")
}

// arrays is the part of a message that references point into.
type arrays []byte

// follow gives the type and the memory of a reference. Any other value has no type.
func (a arrays) follow(plain any) (kind string, memory []byte) {
	object, _ := plain.(map[string]any)
	if parts, _ := object["$"].([]any); len(parts) == 3 {
		kind, _ := parts[0].(string)
		start, _ := parts[1].(float64)
		if end, _ := parts[2].(float64); 0 <= start && start <= end && end <= float64(len(a)) {
			return kind, a[int(start):int(end):int(end)]
		}
	}
	return "", nil
}

func (a arrays) fill(v reflect.Value, plain any, path string) (err error) {
	kind, memory := a.follow(plain)
	if kind == "number" && len(memory) == 8 {
		plain = math.Float64frombits(binary.LittleEndian.Uint64(memory))
	}
	given := reflect.ValueOf(plain)
	number, isNumber := plain.(float64)
	list, isList := plain.([]any)
	object, isObject := plain.(map[string]any)
	switch k := v.Kind(); {
	case k == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return a.fill(v.Elem(), plain, path)
	case (k == reflect.Bool || k == reflect.String) && given.Kind() == k,
		isNumber && v.CanFloat(),
		isNumber && math.Mod(number, 1) == 0 && (v.CanInt() || v.CanUint() && number >= 0):
		v.Set(given.Convert(v.Type()))
	case k == reflect.Slice && kind == "Uint8Array" && kind == typedArrays[v.Type().Elem().Kind()]:
		v.SetBytes(memory)
	case k == reflect.Slice && kind != "" && kind == typedArrays[v.Type().Elem().Kind()]:
		resize(v, len(memory)/int(v.Type().Elem().Size()))
		copy(memoryOf(v), memory)
	case isList && (k == reflect.Slice || k == reflect.Array && len(list) == v.Len()):
		resize(v, len(list))
		for i, item := range list {
			err = cmp.Or(err, a.fill(v.Index(i), item, path+"[]"))
		}
	case isObject && k == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for key, item := range object {
			value := reflect.New(v.Type().Elem()).Elem()
			err = cmp.Or(err, a.fill(value, item, path+"."+key))
			v.SetMapIndex(reflect.ValueOf(key).Convert(v.Type().Key()), value)
		}
	case k == reflect.Struct && (isObject || plain == nil):
		for _, f := range fieldsOf(v.Type()) {
			if item := object[f.name]; item != nil || !f.optional {
				err = cmp.Or(err, a.fill(v.FieldByIndex(f.index), item, path+"."+f.name))
			}
		}
	case plain == nil:
		return fmt.Errorf("%s is missing", nameOf(path))
	default:
		return fmt.Errorf("%s must be %s", nameOf(path), describe(v))
	}
	return err
}

func resize(list reflect.Value, length int) {
	if list.Kind() == reflect.Slice {
		list.Set(reflect.MakeSlice(list.Type(), length, length))
	}
}

func nameOf(path string) string { return cmp.Or(strings.TrimPrefix(path, "."), "the message") }

func describe(v reflect.Value) string {
	switch k := v.Kind(); {
	case k == reflect.Bool:
		return "true or false"
	case v.CanFloat():
		return "a number"
	case v.CanInt() || v.CanUint():
		return "a whole number"
	case k == reflect.String:
		return "text"
	case k == reflect.Slice || k == reflect.Array:
		return "an array of the right kind"
	}
	return "an object"
}
