package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/config"
)

// inputFlags say how files are read, and name the recipe.
type inputFlags struct {
	app       *app
	config    string
	decisions string
	reader    reqsift.Reader
}

func (a *app) inputFlags(cmd *cobra.Command) *inputFlags {
	in, flags := &inputFlags{app: a}, cmd.Flags()
	add := func(value *string, name, usage string) {
		flags.StringVar(value, name, "", usage)
		*value = os.Getenv("REQSIFT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")))
	}
	add(&in.config, "config", "recipe `file`, such as cnn.yaml; it also maps your own label values")
	add(&in.reader.Encoding, "encoding", "`name` of the text encoding, such as windows-1252 (default UTF-8)")
	add(&in.reader.TextColumn, "text-column", "`name` of the column or attribute with the text")
	add(&in.reader.LabelColumn, "label-column", "`name` of the column or attribute with the label")
	add(&in.reader.IDColumn, "id-column", "`name` of the column or attribute with the id")
	add(&in.reader.HeadingColumn, "heading-column", "`name` of the column or attribute with headings")
	add(&in.decisions, "decisions", "review workbook or decisions `file` to take people's labels from, or none to ignore all")
	_ = cmd.MarkFlagFilename("config", "yaml", "yml")
	return in
}

// load returns the reader and the recipe that the flags ask for.
func (in *inputFlags) load() (reqsift.Reader, *reqsift.Config, error) {
	cfg, err := reqsift.LoadConfig(in.config)
	if err != nil {
		return reqsift.Reader{}, nil, err
	}
	r := in.reader
	r.Labels, r.Stdin, r.Notice = cfg.Labels, in.app.stdin, in.app.notice
	if r.IgnoreDecisions = in.decisions == "none"; in.decisions != "" && !r.IgnoreDecisions {
		in.app.decisionsPath = in.decisions
		r.Decisions, err = reqsift.LoadDecisions(in.decisions)
	}
	return r, cfg, err
}

// modelFlags choose the model and how it decides.
type modelFlags struct {
	path       string
	classifier reqsift.Classifier
}

// modelFlags adds --model and --language.
func (a *app) modelFlags(cmd *cobra.Command) *modelFlags {
	m := &modelFlags{classifier: reqsift.Classifier{Notice: a.notice}}
	cmd.Flags().StringVarP(&m.path, "model", "m", "", "model `file` from reqsift train (default: builtin, the one for the language)")
	cmd.Flags().StringVar(&m.classifier.Language, "language", "", "`code` of the language: en or de (default: found for each document)")
	_ = cmd.MarkFlagFilename("model", "safetensors")
	complete(cmd, "language", "en", "de", "auto")
	return m
}

// withRecall adds --recall.
func (m *modelFlags) withRecall(cmd *cobra.Command) *modelFlags {
	cmd.Flags().Float64Var(&m.classifier.Recall, "recall", 0, "`share` of the requirements to find, such as 0.95, at the cost of false alarms")
	return m
}

// withExplain adds --explain.
func (m *modelFlags) withExplain(cmd *cobra.Command) *modelFlags {
	cmd.Flags().BoolVar(&m.classifier.Explain, "explain", false, "give the reasons for each label")
	return m
}

// load returns the classifier that the flags ask for, or else the recipe does.
func (m *modelFlags) load(cfg *reqsift.Config) (*reqsift.Classifier, error) {
	c := m.classifier
	c.Language = cmp.Or(c.Language, cfg.Language)
	err := c.Validate()
	if err == nil && m.path != "" && m.path != config.StartBuiltin {
		c.Model, err = reqsift.LoadModel(m.path)
	}
	return &c, err
}

// complete offers a flag's values to the shell.
func complete[T ~string](cmd *cobra.Command, flag string, values ...T) {
	var words []string
	for _, value := range values {
		words = append(words, fmt.Sprint(value))
	}
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}
