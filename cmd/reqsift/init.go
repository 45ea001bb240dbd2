package main

import (
	"fmt"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift/configs"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [PATH]",
		Short: "Write a training recipe to start from",
		Long: `Write the default recipe, with every key explained, to PATH: by default cnn.yaml,
and - for standard output. It looks for labelled files in the folder "data"
beside it. An existing file is never overwritten.`,
		Example: `  reqsift init
  reqsift train --config cnn.yaml`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			out := &output{app: a, path: "cnn.yaml"}
			if len(args) > 0 {
				out.path = args[0]
			}
			if _, err := os.Lstat(out.path); err == nil && out.isFile() {
				return fmt.Errorf("%s: it exists already: name another file, or - to print the recipe", out.path)
			}
			recipe := regexp.MustCompile(`(?m)^data:.*$`).ReplaceAllString(configs.Default, "data: [data]")
			err := out.print(cmd.Context(), recipe)
			if err == nil && out.isFile() {
				a.say(`wrote %s: put labelled files in the folder "data" beside it, then run: reqsift train --config %[1]s`, out.path)
			}
			return err
		},
	}
}
