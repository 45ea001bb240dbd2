package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"

	"github.com/reqsift/reqsift/configs"
	"github.com/reqsift/reqsift/internal/format/input"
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
	v, name := defaults(), "the REQSIFT_ variables"
	if path != "" {
		var err error
		if name, err = merge(v, path); err != nil {
			return nil, err
		}
	}
	v.SetEnvPrefix("REQSIFT")
	v.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))
	v.AutomaticEnv()
	c, err := decode(v)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

func defaults() *viper.Viper {
	v := viper.New()
	v.SetConfigType("yaml")
	if err := errors.Join(v.ReadConfig(strings.NewReader(configs.Default)), v.MergeConfigMap(map[string]any{"data": []any{}})); err != nil {
		panic(err) // the recipe is compiled in
	}
	return v
}

func decode(v *viper.Viper) (*Config, error) {
	c := new(Config)
	err := v.UnmarshalExact(c, func(d *mapstructure.DecoderConfig) {
		d.TagName = "yaml"
		d.DecodeHook = mapstructure.ComposeDecodeHookFunc(mapstructure.StringToWeakSliceHookFunc(","), strictly)
	})
	if first := (*mapstructure.DecodeError)(nil); errors.As(err, &first) {
		return nil, first
	}
	return c, cmp.Or(err, c.Validate())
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

// merge lays the named recipe over v, and returns where it was found.
func merge(v *viper.Viper, name string) (string, error) {
	data, path, err := find(name)
	if err != nil {
		return "", err
	}
	recipe := viper.New()
	recipe.SetConfigType("yaml")
	content, err := input.Options{}.String(data)
	if err != nil {
		return "", fmt.Errorf("%s: not UTF-8 text: save it as UTF-8", path)
	}
	if err := recipe.ReadConfig(strings.NewReader(content)); err != nil {
		return "", fmt.Errorf("%s: %s: mend the YAML there", path, strings.Join(strings.Fields(errors.Unwrap(err).Error()), " "))
	}
	known := v.AllKeys()
	for _, key := range slices.Sorted(slices.Values(recipe.AllKeys())) {
		emptySection := recipe.Get(key) == nil && v.IsSet(key)
		if !slices.Contains(known, key) && !emptySection {
			return "", fmt.Errorf("%s: unknown key %q: `reqsift init -` prints the keys that there are", path, key)
		}
	}
	for _, key := range []string{"data", "extra", "unlabelled", "output", "start", "prepare.template", "embedding.vectors"} {
		if value := recipe.Get(key); value != nil && (key != "start" || !isStartWord(value)) {
			recipe.Set(key, beside(filepath.Dir(path), value))
		}
	}
	return path, v.MergeConfigMap(recipe.AllSettings())
}

func isStartWord(value any) bool {
	s, _ := value.(string)
	return strings.EqualFold(s, StartNone) || strings.EqualFold(s, StartBuiltin)
}

// beside makes a path, or a list of them, relative to dir.
func beside(dir string, value any) any {
	switch value := value.(type) {
	case string:
		if value != "" && value != "-" && !filepath.IsAbs(value) {
			return filepath.Join(dir, value)
		}
	case []any:
		for i := range value {
			value[i] = beside(dir, value[i])
		}
	}
	return value
}

// strictly refuses what the decoder would quietly round or reinterpret.
func strictly(_, to reflect.Type, value any) (any, error) {
	whole := to.Kind() == reflect.Int || to.Kind() == reflect.Uint64
	switch value := value.(type) {
	case float64:
		if whole && (value != math.Trunc(value) || math.Abs(value) > math.MaxInt32) {
			return nil, fmt.Errorf("is %v: use a whole number", value)
		}
	case int:
		if to.Kind() == reflect.Uint64 && value < 0 {
			return nil, fmt.Errorf("is %v: use a number from 0", value)
		}
	case bool:
		if whole || to.Kind() == reflect.Float64 {
			return nil, fmt.Errorf("is %v: use a number", value)
		}
		if to.Kind() == reflect.String {
			return fmt.Sprint(value), nil
		}
	}
	return value, nil
}
