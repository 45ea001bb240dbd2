// Package checkpoints embeds the built-in models. README.md is their model card.
package checkpoints

import _ "embed"

// English is the model file that configs/builtin-en.yaml gives.
//
//go:embed en.safetensors
var English []byte

// German is the model file that configs/builtin-de.yaml gives.
//
//go:embed de.safetensors
var German []byte
