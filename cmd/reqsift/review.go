package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
)

func (a *app) reviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review FILE",
		Short: "Check the labels in your browser",
		Long: `Print the address of a page, on this machine only, that shows the specification
and a queue of its most doubtful labels. Ctrl-C ends it.

Each decision is saved at once in FILE.decisions.jsonl, which every command
honours. --decisions first copies those of a review workbook into that file.`,
		Example: `  reqsift review spec.docx
  reqsift review spec.pdf --decisions reviewed.xlsx`,
		Args: arguments(1, 1),
	}
	port := cmd.Flags().Uint16("port", 0, "`number` of the port to listen on (default: any free one)")
	models, in := a.modelFlags(cmd).withRecall(cmd), a.inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		reader, cfg, err := in.load()
		if err != nil {
			return err
		}
		classifier, err := models.load(cfg)
		if err != nil {
			return err
		}
		path, err := oneFile(reader, args[0])
		if err != nil {
			return err
		}
		return classifier.Review(cmd.Context(), reader, path, int(*port), func(address string) {
			a.say("open this address in your browser; decisions go to %s; Ctrl-C ends the review", reqsift.DecisionsPath(path))
			fmt.Fprintln(a.stdout, address)
		})
	}
	return cmd
}
