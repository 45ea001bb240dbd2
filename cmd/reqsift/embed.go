package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/format/flow"
)

func (a *app) embedCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "embed FILE...",
		Short: "Learn word vectors from text",
		Long: `Run word2vec over files, which need no labels, and write the vectors in wego's
text format. A recipe's embedding.vectors can name them to begin training from.`,
		Example: `  reqsift embed specs -o vectors.txt
  reqsift embed "specs/*.pdf" -o vectors.txt --epochs 10 --dimensions 64`,
		Args: arguments(1, -1),
	}
	var given reqsift.Config
	out, flags := &output{app: a}, cmd.Flags()
	flags.StringVarP(&out.path, "output", "o", "", "vector `file` to write, or - for standard output")
	flags.IntVar(&given.Embedding.Epochs, "epochs", 0, "`number` of passes over the text (default: the recipe's)")
	flags.IntVar(&given.Embedding.Dimensions, "dimensions", 0, "`number` of values in a vector (default: the recipe's)")
	flags.IntVar(&given.Embedding.MinCount, "min-count", 0, "`number` of times that a word must occur (default: the recipe's)")
	flags.StringVar(&given.Embedding.Method, "method", "", "`name` of the method: skip-gram or cbow (default: the recipe's)")
	flags.Uint64Var(&given.Seed, "seed", 1, "`number` from which all randomness follows")
	complete(cmd, "method", "skip-gram", "cbow")
	in := a.inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if out.path == "" {
			return errors.New("the vectors need a file: name it with --output")
		}
		reader, cfg, err := in.load()
		if err != nil {
			return err
		}
		override(cmd, "epochs", &cfg.Embedding.Epochs, given.Embedding.Epochs)
		override(cmd, "dimensions", &cfg.Embedding.Dimensions, given.Embedding.Dimensions)
		override(cmd, "min-count", &cfg.Embedding.MinCount, given.Embedding.MinCount)
		override(cmd, "method", &cfg.Embedding.Method, given.Embedding.Method)
		override(cmd, "seed", &cfg.Seed, given.Seed)
		files, missing := reader.Expand(args...)
		if err := out.check(append([]string{in.config, cfg.Embedding.Vectors}, files...)...); err != nil {
			return err
		}
		docs, unread := reader.ReadFiles(ctx, files...)
		if unread = errors.Join(missing, unread); unread != nil && len(docs) == 0 {
			return unread
		}
		vectors, err := reqsift.TrainVectors(ctx, docs, cfg, a.observer())
		if err == nil {
			err = out.write(ctx, vectors.Write)
		}
		if a.flush(); err == nil && out.isFile() {
			a.say("wrote %s: %s of %s", out.path, flow.Count(len(vectors.Words), "vector"), flow.Count(vectors.Dim, "value"))
		}
		return errors.Join(unread, err)
	}
	return cmd
}
