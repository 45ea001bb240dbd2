package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/viper"

	"github.com/reqsift/reqsift/configs"
)

// Default returns the default recipe, with no data.
func Default() *Config {
	c, err := decode(defaults())
	if err != nil {
		panic(err) // the recipe is compiled in
	}
	return c
}

// Load reads the recipe at path, or else at configs/path, over the defaults, and
// then the REQSIFT_* variables over that. The recipe's paths come back relative
// to the current folder. An empty path stands for an empty recipe.
func Load(path string) (*Config, error) {
	v := defaults()
	if path != "" {
		data, found, err := find(path)
		if err != nil {
			return nil, err
		}
		path = found
		if err := merge(v, data, filepath.Dir(path)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	_, own := decode(v)
	v.SetEnvPrefix("REQSIFT")
	v.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))
	v.AutomaticEnv()
	c, err := decode(v)
	switch {
	case err == nil:
		return c, nil
	case own == nil:
		return nil, fmt.Errorf("the REQSIFT_ variables: %w", err)
	}
	return nil, fmt.Errorf("%s: %w", path, own)
}

func defaults() *viper.Viper {
	v := viper.New()
	v.SetConfigType("yaml")
	if err := errors.Join(v.ReadConfig(strings.NewReader(configs.Default)), v.MergeConfigMap(map[string]any{"data": []any{}})); err != nil {
		panic(err) // the recipe is compiled in
	}
	return v
}

// find returns the recipe that name stands for, and its path. The papers' recipes
// are compiled in, less the example data that they name.
func find(name string) (data []byte, path string, err error) {
	if data, err = os.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
		return data, name, err
	}
	path = filepath.Join("configs", name)
	if data, err = os.ReadFile(path); err == nil {
		return data, path, nil
	}
	if data, err = configs.Papers.ReadFile(name); err == nil {
		return regexp.MustCompile(`(?m)^data:.*$`).ReplaceAll(data, nil), name, nil
	}
	return nil, "", fmt.Errorf("%s: no such recipe, here or in configs: `reqsift init` writes one to start from", name)
}

// merge lays a recipe from the folder dir over v.
func merge(v *viper.Viper, data []byte, dir string) error {
	documents, err := parse(data)
	if err != nil {
		return err
	}
	values := map[string]any{}
	for _, document := range documents {
		if err := flatten(values, "", document, v); err != nil {
			return err
		}
	}
	recipe := viper.New()
	for key, value := range values {
		recipe.Set(key, beside(dir, key, value))
	}
	return v.MergeConfigMap(recipe.AllSettings())
}

// flatten copies the values of a section to values, under their full keys, which
// known must have.
func flatten(values map[string]any, prefix string, section map[string]any, known *viper.Viper) error {
	for _, name := range slices.Sorted(maps.Keys(section)) {
		key, value := prefix+strings.ToLower(name), section[name]
		inner, isSection := value.(map[string]any)
		switch _, twice := values[key]; {
		case twice:
			return fmt.Errorf("%s is set twice: keep one", key)
		case slices.Contains(known.AllKeys(), key) && isSection:
			return fmt.Errorf("%s has keys below it: give it a value, as `reqsift init -` shows", key)
		case slices.Contains(known.AllKeys(), key):
			values[key] = value
		case known.Sub(key) == nil:
			return fmt.Errorf("unknown key %q: `reqsift init -` prints the keys that there are", key)
		case !isSection && value != nil:
			return fmt.Errorf("%s is a section: indent its keys below it, as `reqsift init -` shows", key)
		}
		if err := flatten(values, key+".", inner, known); err != nil {
			return err
		}
	}
	return nil
}

func isStartWord(s string) bool {
	return strings.EqualFold(s, StartNone) || strings.EqualFold(s, StartBuiltin)
}

// beside returns the value of key with its paths, if it has any, relative to dir.
func beside(dir, key string, value any) any {
	join := func(value any) any {
		if path, ok := value.(string); ok && path != "" && path != "-" && !filepath.IsAbs(path) && (key != "start" || !isStartWord(path)) {
			return filepath.Join(dir, path)
		}
		return value
	}
	switch key {
	case "output", "start", "prepare.template", "embedding.vectors":
		return join(value)
	case "data", "extra", "unlabelled":
		if one, ok := value.(string); ok && one != "" {
			return []any{join(one)} // a comma in it is part of the name
		}
		paths, _ := value.([]any)
		for i := range paths {
			paths[i] = join(paths[i])
		}
	}
	return value
}
