package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release.
var version string

// app is what the commands share.
type app struct {
	stdin  io.Reader
	stdout io.Writer
	*console
	// decisionsPath is the file that --decisions names: an input of any command.
	decisionsPath string
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "reqsift",
		Short: "Tell the requirements in a specification from the information around them",
		Long: `reqsift labels each sentence, list item and row of a specification as a
requirement or as information. It works offline, in English and German.

It reads DOCX, PDF, ReqIF, XLSX, CSV, TSV, JSON Lines, Markdown, HTML and text.
A FILE is a file, a folder, a pattern such as "specs/*.docx", or - for stdin.`,
		Example: `  reqsift classify spec.docx
  reqsift classify spec.pdf -o review.xlsx
  reqsift explain "The relay must not open."`,
		Version:                    cmp.Or(version, moduleVersion()),
		Args:                       unknownCommand,
		RunE:                       func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	root.AddCommand(
		a.classifyCommand(),
		a.reviewCommand(),
		a.auditCommand(),
		a.diffCommand(),
		a.explainCommand(),
		a.trainCommand(),
		a.evaluateCommand(),
		a.initCommand(),
		a.embedCommand(),
		a.infoCommand(),
	)
	root.PersistentFlags().BoolVarP(&a.verbose, "verbose", "v", false, "print every notice, however many are alike")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.w)
	root.SetFlagErrorFunc(flagError)
	root.SetUsageFunc(withBareSwitches(root.UsageFunc()))
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args, completion.RunE = unknownCommand, root.RunE
		completion.Example = "  source <(reqsift completion bash)\n  reqsift completion powershell | Out-String | Invoke-Expression"
	}
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Example = "  reqsift help classify"
		help.Args = func(_ *cobra.Command, args []string) error {
			_, rest, _ := root.Find(args)
			return unknownCommand(root, rest)
		}
	}
	return root
}

// withBareSwitches takes out the values that pflag prints behind every switch.
func withBareSwitches(usage func(*cobra.Command) error) func(*cobra.Command) error {
	const values = "[=true|false]"
	return func(cmd *cobra.Command) error {
		out, text := cmd.OutOrStderr(), new(strings.Builder)
		cmd.SetOut(text)
		defer cmd.SetOut(out)
		if err := usage(cmd); err != nil {
			return err
		}
		_, err := io.WriteString(out, strings.ReplaceAll(text.String(), values, strings.Repeat(" ", len(values))))
		return err
	}
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// flagError blames a mistyped command before its flags.
func flagError(cmd *cobra.Command, err error) error {
	if !cmd.HasParent() && cmd.Flags().NArg() > 0 {
		return unknownCommand(cmd, cmd.Flags().Args())
	}
	return usageError(cmd, err)
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
}

func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if args[0] == "version" {
		return errors.New(`unknown command "version": did you mean --version?`)
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q: did you mean %s?", args[0], strings.Join(near, " or "))
	}
	if _, err := os.Stat(args[0]); err == nil {
		return fmt.Errorf("unknown command %q: to label that file, put classify before it", args[0])
	}
	return usageError(root, fmt.Errorf("unknown command %q", args[0]))
}

// arguments accepts from least to most arguments, or any more if most is negative.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, fmt.Errorf("too few arguments for `%s`", cmd.Use))
		case most >= 0 && len(args) > most:
			return usageError(cmd, fmt.Errorf("too many arguments for `%s`", cmd.Use))
		}
		return nil
	}
}
