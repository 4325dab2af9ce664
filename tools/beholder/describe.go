package main

import (
	"cmp"
	"encoding/json"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The functions of the Python and R packages are generated from what this prints.
func init() {
	root.AddCommand(&cobra.Command{Use: "describe", Hidden: true, RunE: func(*cobra.Command, []string) error {
		return json.NewEncoder(os.Stdout).Encode(describe())
	}})
}

func describe() (commands []map[string]any) {
	for _, cmd := range commandsIn(root) {
		var flags []map[string]any
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			_, usage := pflag.UnquoteUsage(flag)
			flags = append(flags, map[string]any{
				"name": flag.Name, "type": flag.Value.Type(), "default": flag.DefValue, "usage": usage,
				"required": flag.Annotations[cobra.BashCompOneRequiredFlag] != nil,
			})
		})
		commands = append(commands, map[string]any{
			"path":  cmd.CommandPath(),
			"use":   cmd.Use,
			"short": cmd.Short,
			"long":  cmp.Or(cmd.Long, cmd.Short),
			"flags": flags,
		})
	}
	return commands
}
