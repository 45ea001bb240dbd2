package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/reqsift/reqsift/configs"
	"github.com/reqsift/reqsift/internal/features"
)

// load saves recipe as configs/r.yaml in a new current folder, and loads it by its name.
func load(t *testing.T, recipe string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.Mkdir("configs", 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(inConfigs("r.yaml"), []byte(recipe), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load("r.yaml")
}

func inConfigs(name string) string { return filepath.Join("configs", name) }

func TestDefaultsAreThoseOfCNNYAML(t *testing.T) {
	var want Config
	decoder := yaml.NewDecoder(strings.NewReader(configs.Default))
	decoder.KnownFields(true)
	if err := decoder.Decode(&want); err != nil {
		t.Fatal(err)
	}
	loaded, err := load(t, configs.Default)
	if err != nil {
		t.Fatal(err)
	}
	want.Data, loaded.Data = []string{}, []string{}
	for name, got := range map[string]*Config{"Default": Default(), "Load": loaded} {
		if !reflect.DeepEqual(got, &want) {
			t.Errorf("%s gives %+v, want %+v", name, got, want)
		}
	}
	fields, err := want.settings()
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range fields.AllKeys() {
		if !slices.Contains(defaults().AllKeys(), key) {
			t.Errorf("cnn.yaml lacks %s", key)
		}
	}
}

func TestEveryRecipeLoads(t *testing.T) {
	paths, _ := filepath.Glob("../../configs/*.yaml")
	if len(paths) == 0 {
		t.Fatal("found no recipe")
	}
	for _, path := range paths {
		if c, err := Load(path); err != nil {
			t.Error(err)
		} else if _, err := Draw(c, 2); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestLoadReadsWhatWasTyped(t *testing.T) {
	absolute := filepath.Join(t.TempDir(), "a.csv")
	for recipe, change := range map[string]func(*Config){
		"":                                 func(*Config) {},
		"cnn:\nseed:\ndata:\nextra: ''":    func(*Config) {},
		"cnn: {epochs: 3}":                 func(c *Config) { c.CNN.Epochs = 3 },
		"cnn.epochs: '3'":                  func(c *Config) { c.CNN.Epochs = 3 },
		"cnn.epochs: 3\nCNN: {Filters: 5}": func(c *Config) { c.CNN.Epochs, c.CNN.Filters = 3, 5 },
		"\ufeffseed: 2\r\nmodel: CNN\r\n":  func(c *Config) { c.Seed, c.Model = 2, ModelCNN },
		"\xff\xfes\x00e\x00e\x00d\x00:\x00 \x002\x00": func(c *Config) { c.Seed = 2 },
		"---\nseed: 2\n---\nmodel: cnn\n---":          func(c *Config) { c.Seed, c.Model = 2, ModelCNN },
		"cnn: {batch: &n 8}\nhybrid: {batch: *n}":     func(c *Config) { c.CNN.Batch, c.Hybrid.Batch = 8, 8 },
		"seed: 010":                                 func(c *Config) { c.Seed = 10 },
		"miss_cost: 5e-1":                           func(c *Config) { c.MissCost = 0.5 },
		"augment: no\nprepare: {balance: On}":       func(c *Config) { c.Augment, c.Prepare.Balance = false, true },
		"cnn.widths: 2, 5":                          func(c *Config) { c.CNN.Widths = []int{2, 5} },
		"cnn.widths:\n- 4\n-":                       func(c *Config) { c.CNN.Widths = []int{4} },
		"features.groups: Token":                    func(c *Config) { c.Features.Groups = []features.Group{features.Token} },
		"labels.requirement: [01, 1.10, TRUE]":      func(c *Config) { c.Labels.Requirement = []string{"01", "1.10", "TRUE"} },
		"start: None":                               func(c *Config) { c.Start = StartNone },
		"start: 007\noutput: none":                  func(c *Config) { c.Start, c.Output = inConfigs("007"), inConfigs("none") },
		"data: pumps, valves.csv":                   func(c *Config) { c.Data = []string{inConfigs("pumps, valves.csv")} },
		"data: [1.10, 2024-01-05]":                  func(c *Config) { c.Data = []string{inConfigs("1.10"), inConfigs("2024-01-05")} },
		"extra: [../b, '-', '" + absolute + "']":    func(c *Config) { c.Extra = []string{"b", "-", absolute} },
		"prepare.template: t\nembedding.vectors: v": func(c *Config) { c.Prepare.Template, c.Embedding.Vectors = inConfigs("t"), inConfigs("v") },
		"search: [{key: cnn.batch, values: [8]}]":   func(c *Config) { c.Search = []Range{{Key: "cnn.batch", Values: []any{8}}} },
	} {
		want := Default()
		change(want)
		if got, err := load(t, recipe); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v, want %+v", recipe, got, err, want)
		}
	}
}

func TestLoadRefusesInOneLine(t *testing.T) {
	for recipe, want := range map[string]string{
		// Keys.
		"colour: red":                     `unknown key "colour"`,
		"colour: {}":                      `unknown key "colour"`,
		"cnn: {epoch: 3}":                 `unknown key "cnn.epoch"`,
		"cnn:\nepochs: 3":                 `unknown key "epochs"`,
		"search: [{key: seed, valus: 1}]": "search[0] has invalid keys: valus",
		"seed: 2\nseed: 3":                `line 2: mapping key "seed" already defined`,
		"seed: 2\nSeed: 3":                "seed is set twice",
		"cnn.batch: 2\ncnn: {batch: 3}":   "cnn.batch is set twice",
		// Types.
		"cnn: 3":                      "cnn is a section",
		"cnn: {epochs: {most: 3}}":    "cnn.epochs has keys below it",
		"cnn: {epochs: [3]}":          "cnn.epochs is [3]: give one value",
		"cnn: {epochs: many}":         `cnn.epochs is "many": use a whole number`,
		"cnn: {epochs: true}":         `cnn.epochs is "true": use a whole number`,
		"cnn: {widths: [1, 1.5]}":     `cnn.widths[1] is "1.5": use a whole number`,
		"embedding.max_words: 30.000": `embedding.max_words is "30.000": use a whole number`,
		"seed: -1":                    `seed is "-1": use a whole number from 0`,
		"cnn.dropout: 0,5":            `cnn.dropout is "0,5": use a number such as 0.5`,
		"cnn.dropout: ''":             `cnn.dropout is "": use a number`,
		"augment: 2":                  `augment is "2": use true or false`,
		"search: [cnn.epochs]":        `search[0] is "cnn.epochs": give it keys`,
		// Ranges.
		"validation.folds: 1":       "validation.folds is 1: use a value from 2 to 100",
		"cnn.dropout: 1":            "cnn.dropout is 1: use a value from 0 to 0.95",
		"miss_cost: nan":            "miss_cost is NaN",
		"cnn.widths: []":            "the length of cnn.widths is 0",
		"cnn.widths: [1, 11]":       "cnn.widths is 11",
		"model: tree":               `model is "tree": use one of`,
		"language: fr":              `unknown language "fr"`,
		"features.groups: [tokens]": `features.groups is "tokens"`,
		"features.groups: []":       "features.groups is empty",
		"start: ''":                 "start is empty",
		"validation.refit: false":   "that needs model: cnn",
		"labels: {requirement: [M], information: m}": `labels has "m" as both`,
		// Syntax.
		"cnn:\n\tepochs: 3":  "line 2: found character that cannot start any token: mend it, with plain spaces",
		`output: "C:\Users"`: "single quotes around a path with backslashes",
		"seed:3":             `as "key: value"`,
		"output: gr\xfcn":    "not UTF-8 text",
	} {
		_, err := load(t, recipe)
		if err == nil || !strings.HasPrefix(err.Error(), inConfigs("r.yaml: ")) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q gives %v, want %q", recipe, err, want)
		}
	}
	if _, err := Load("missing.yaml"); err == nil || !strings.HasPrefix(err.Error(), "missing.yaml: no such recipe") {
		t.Errorf("got %v", err)
	}
}

func TestVariablesOutrankTheRecipe(t *testing.T) {
	t.Setenv("REQSIFT_CNN_EPOCHS", "010")
	t.Setenv("REQSIFT_DATA", "a.csv, b.csv")
	want := Default()
	want.Data, want.CNN.Epochs, want.CNN.Batch = []string{"a.csv", "b.csv"}, 10, 8
	if got, err := load(t, "data: [c.csv]\ncnn: {epochs: 0, batch: 8}"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v, want %+v", got, err, want)
	}
	t.Setenv("REQSIFT_CNN_EPOCHS", "0")
	if _, err := load(t, "cnn: {epochs: 3}"); err == nil || !strings.HasPrefix(err.Error(), "the REQSIFT_ variables: cnn.epochs is 0") {
		t.Errorf("a bad variable gives %v", err)
	}
}
