// Command typescript writes web/src/programs/NAME.ts for each program in wasm/:
// the request and the result of every function that it gives to bridge.Export.
// bridge.ts holds what any of them answers when it fails.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

//go:generate go run .

func main() {
	if err := generate("../..", "../../web/src/programs/"); err != nil {
		fmt.Fprintln(os.Stderr, "typescript:", err)
		os.Exit(1)
	}
}

func generate(checkout, folder string) error {
	programs, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo,
		Dir:  checkout,
		Env:  append(os.Environ(), "GOOS=js", "GOARCH=wasm"),
	}, "./wasm/...")
	if err != nil {
		return err
	}
	if packages.PrintErrors(programs) > 0 {
		return errors.New("the programs do not compile")
	}
	for _, program := range programs {
		d := newDeclarations()
		if program.Name == "bridge" {
			d.spell(program.Types.Scope().Lookup("Failure").Type())
		} else if functions := exportsOf(program); len(functions) > 0 {
			d.declareCalls(functions)
		}
		if d.err != nil {
			return fmt.Errorf("%s: %w", program.PkgPath, d.err)
		}
		if len(d.text) == 0 {
			continue
		}
		if err := os.WriteFile(folder+path.Base(program.PkgPath)+".ts", d.script(program.PkgPath), 0o644); err != nil {
			return err
		}
	}
	return nil
}

type function struct{ request, result types.Type }

func exportsOf(program *packages.Package) map[string]function {
	functions := map[string]function{}
	for _, file := range program.Syntax {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || types.ExprString(call.Fun) != "bridge.Export" {
				continue
			}
			given := program.TypesInfo.Instances[call.Fun.(*ast.SelectorExpr).Sel].TypeArgs
			name := constant.StringVal(program.TypesInfo.Types[call.Args[0]].Value)
			functions[name] = function{request: given.At(0), result: given.At(1)}
		}
	}
	return functions
}

func (d *declarations) declareCalls(functions map[string]function) {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		f := functions[name]
		fmt.Fprintf(&lines, "  %s(request: %s): %s;\n", name, d.spell(f.request), d.spell(f.result))
	}
	d.text["Calls"] = "export interface Calls {\n" + lines.String() + "}"
}

func (d *declarations) script(program string) []byte {
	text := fmt.Appendf(nil, "// Code generated from %s by `go generate ./wasm/typescript`. DO NOT EDIT.\n", program)
	for _, name := range slices.Sorted(maps.Keys(d.text)) {
		text = fmt.Appendf(text, "\n%s\n", d.text[name])
	}
	return text
}
