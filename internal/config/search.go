package config

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v4"
)

// A Range holds the values that a random search may give to one key.
type Range struct {
	Key string `yaml:"key"`
	// Values lists them. Without it they are the numbers from From to To, drawn
	// evenly or, with Log, evenly on a logarithmic scale.
	Values []any   `yaml:"values,omitempty"`
	From   float64 `yaml:"from,omitempty"`
	To     float64 `yaml:"to,omitempty"`
	Log    bool    `yaml:"log,omitempty"`
}

// settings returns c by its keys, with values of the types of its fields.
func (c *Config) settings() (*viper.Viper, error) {
	var keys map[string]any
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{TagName: "yaml", Result: &keys})
	if err != nil {
		return nil, err
	}
	if err := decoder.Decode(c); err != nil {
		return nil, err
	}
	v := viper.New()
	return v, v.MergeConfigMap(keys)
}

// With returns a copy of c with a value for the key of each range in c.Search.
// nil leaves a key as it is.
func With(c *Config, values []any) (*Config, error) {
	v, err := c.settings()
	if err != nil {
		return nil, err
	}
	for i, value := range values {
		if value != nil {
			v.Set(c.Search[i].Key, value)
		}
	}
	return decode(v)
}

// Draw returns the values of n trials, each with a value for every range in
// c.Search. They follow from the seed. The first trial is the recipe as it stands.
func Draw(c *Config, n int) (trials [][]any, err error) {
	v, err := c.settings()
	if err != nil {
		return nil, err
	}
	trials = make([][]any, n)
	for i, r := range c.Search {
		own, random := v.Get(r.Key), rand.New(rand.NewPCG(c.Seed, uint64(i)))
		if err := c.checkRange(i, v); err != nil {
			return nil, fmt.Errorf("search: %s: %w", r.Key, err)
		}
		_, whole := own.(int)
		for t := range trials {
			if trials[t] = append(trials[t], own); t > 0 {
				trials[t][i] = r.draw(random, whole)
			}
		}
	}
	return trials, nil
}

// checkRange tries the ends of range i, which a draw may miss.
func (c *Config) checkRange(i int, v *viper.Viper) error {
	r := c.Search[i]
	key := strings.ToLower(r.Key)
	kind, values := reflect.ValueOf(v.Get(key)).Kind(), r.Values
	switch {
	case !slices.Contains(v.AllKeys(), key):
		return errors.New("no such key: `reqsift init -` prints the keys that there are")
	case slices.ContainsFunc(c.Search[:i], func(other Range) bool { return strings.EqualFold(other.Key, key) }):
		return errors.New("it is listed twice: keep one")
	case !searchable(key):
		return errors.New("it changes the data or how they are scored, so trials could not be compared: search the settings of a learner")
	case len(values) > 0 && (r.From != 0 || r.To != 0 || r.Log):
		return errors.New("it has both values and a range: keep one")
	case len(values) > 0:
	case kind != reflect.Int && kind != reflect.Float64:
		return errors.New("it is no number: list its values")
	case !(r.From < r.To) || r.Log && r.From <= 0:
		return errors.New("give values, or from and a greater to; with log, from must be above 0")
	default:
		values = []any{r.From, r.To}
	}
	for _, value := range values {
		if _, err := With(c, append(make([]any, i), value)); err != nil {
			return err
		}
	}
	return nil
}

// searchable reports whether a key leaves the scored elements and their folds as they are.
func searchable(key string) bool {
	section, _, _ := strings.Cut(key, ".")
	sections := []string{"model", "miss_cost", "augment", "reweigh", "embedding", "cnn", "features", "hybrid", "forest"}
	return slices.Contains(sections, section) && key != "embedding.vectors" || key == "prepare.lower_case" || key == "prepare.stop_words"
}

func (r Range) draw(random *rand.Rand, whole bool) any {
	if len(r.Values) > 0 {
		return r.Values[random.IntN(len(r.Values))]
	}
	to := r.To
	if whole {
		to++ // so that rounding down can reach it
	}
	u := random.Float64()
	x := r.From + u*(to-r.From)
	if r.Log {
		x = r.From * math.Pow(to/r.From, u)
	}
	if whole {
		return int(min(x, r.To))
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return min(max(x, r.From), r.To)
}

// Marshal returns c as a recipe that is to be saved at path: its paths are
// relative to that file.
func (c *Config) Marshal(path string) ([]byte, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	out := *c
	out.Data, out.Extra, out.Unlabelled = slices.Clone(c.Data), slices.Clone(c.Extra), slices.Clone(c.Unlabelled)
	paths := []*string{&out.Output, &out.Prepare.Template, &out.Embedding.Vectors}
	if !isStartWord(c.Start) {
		paths = append(paths, &out.Start)
	}
	for _, list := range [][]string{out.Data, out.Extra, out.Unlabelled} {
		for i := range list {
			paths = append(paths, &list[i])
		}
	}
	for _, p := range paths {
		if *p == "" || *p == "-" || filepath.IsAbs(*p) {
			continue
		}
		if *p, err = filepath.Abs(*p); err != nil {
			return nil, err
		}
		if relative, err := filepath.Rel(dir, *p); err == nil { // there is none to another drive
			*p = filepath.ToSlash(relative)
		}
	}
	return yaml.Marshal(out)
}
