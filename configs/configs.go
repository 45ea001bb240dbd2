// Package configs holds the training recipes, and embeds those that users name.
package configs

import "embed"

// Default is cnn.yaml: every key with its default value and a comment.
//
//go:embed cnn.yaml
var Default string

// Papers holds paper-cnn.yaml and paper-forest.yaml.
//
//go:embed paper-*.yaml
var Papers embed.FS
