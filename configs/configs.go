// Package configs holds the training recipes, and embeds the default one.
package configs

import _ "embed"

// Default is cnn.yaml: every key with its default value and a comment.
//
//go:embed cnn.yaml
var Default string
