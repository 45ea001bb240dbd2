package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/reqsift/reqsift/checkpoints"
	"github.com/reqsift/reqsift/internal/text"
)

var (
	builtinEnglish = sync.OnceValues(func() (*Model, error) { return Unmarshal(checkpoints.English) })
	builtinGerman  = sync.OnceValues(func() (*Model, error) { return Unmarshal(checkpoints.German) })
)

// Builtin returns the built-in model for a language, parsed on first use.
func Builtin(language text.Language) (*Model, error) {
	if language == text.German {
		return builtinGerman()
	}
	return builtinEnglish()
}

// maxFileBytes is far above any model that the limits of a recipe allow in practice.
const maxFileBytes = 2 << 30

// Load reads the model file at path.
func Load(path string) (*Model, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: no such model file: check the path, or make one with `reqsift train`", path)
	case err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileBytes):
		return nil, fmt.Errorf("%s: not a model file: name the .safetensors file that `reqsift train` wrote", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := Unmarshal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}
