package main

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"beholder/wasm/wire"
)

// declarations spells Go types as package wire carries them, and collects those that have names.
type declarations struct {
	names map[string]string // by the Go type's full name
	text  map[string]string // by the name in scripts
}

var typedArrays = map[types.BasicKind]string{
	types.Uint8:   "Uint8Array<ArrayBuffer>",
	types.Float32: "Float32Array",
	types.Float64: "Float64Array",
}

func (d *declarations) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return d.named(t)
	case *types.Pointer:
		return d.spell(t.Elem())
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "boolean"
		case t.Info()&types.IsString != 0:
			return "string"
		}
		return "number"
	case *types.Slice:
		if element, ok := t.Elem().Underlying().(*types.Basic); ok && typedArrays[element.Kind()] != "" {
			return typedArrays[element.Kind()]
		}
		return d.spell(t.Elem()) + "[]"
	case *types.Array:
		return "[" + strings.Join(slices.Repeat([]string{d.spell(t.Elem())}, int(t.Len())), ", ") + "]"
	case *types.Map:
		return "Record<string, " + d.spell(t.Elem()) + ">"
	case *types.Struct:
		return "{ " + strings.TrimSuffix(strings.Join(d.fields(t), " "), ";") + " }"
	}
	panic(fmt.Sprintf("a %s cannot be sent to a script", t))
}

// named declares a struct, or text that has constants. A generic or any other type is spelt as what it is made of.
func (d *declarations) named(t *types.Named) string {
	if name, ok := d.names[t.String()]; ok {
		return name
	}
	structure, isStruct := t.Underlying().(*types.Struct)
	choices := constantsOf(t)
	if t.TypeArgs().Len() > 0 || !isStruct && len(choices) == 0 {
		return d.spell(t.Underlying())
	}
	name := capital(t.Obj().Name())
	if _, taken := d.text[name]; taken {
		name = capital(t.Obj().Pkg().Name()) + name
	}
	d.names[t.String()] = name
	d.text[name] = fmt.Sprintf("export type %s = %s;", name, strings.Join(choices, " | "))
	if isStruct {
		d.declare(name, d.fields(structure))
	}
	return name
}

func (d *declarations) fields(t *types.Struct) []string {
	var lines []string
	for i := range t.NumFields() {
		field := t.Field(i)
		name, optional := wire.FieldName(field.Name(), reflect.StructTag(t.Tag(i)))
		_, isPointer := field.Type().(*types.Pointer)
		switch {
		case field.Embedded():
			lines = append(lines, d.fields(field.Type().Underlying().(*types.Struct))...)
		case !field.Exported() || name == "":
		case optional || isPointer:
			lines = append(lines, name+"?: "+d.spell(field.Type())+";")
		default:
			lines = append(lines, name+": "+d.spell(field.Type())+";")
		}
	}
	return lines
}

// constantsOf quotes the exported texts that a type's own package declares of it.
func constantsOf(t *types.Named) []string {
	basic, ok := t.Underlying().(*types.Basic)
	if !ok || basic.Kind() != types.String {
		return nil
	}
	var quoted []string
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Exported() && types.Identical(c.Type(), t) {
			quoted = append(quoted, c.Val().ExactString())
		}
	}
	return quoted
}

func capital(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
