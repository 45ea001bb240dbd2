package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v4"

	"github.com/reqsift/reqsift/internal/format/input"
)

// parse returns the YAML documents in data, with their values as they were typed.
func parse(data []byte) (documents []map[string]any, err error) {
	content, err := input.Options{}.String(data)
	if err != nil {
		return nil, errors.New("not UTF-8 text: save it as UTF-8")
	}
	for decoder := yaml.NewDecoder(strings.NewReader(content)); ; {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w: mend it, with plain spaces to indent and single quotes around a path with backslashes", err)
		}
		keepText(&node)
		var document map[string]any
		if err := node.Decode(&document); err != nil {
			return nil, fmt.Errorf(`%s: write each key once, as "key: value"`, strings.Join(strings.Fields(err.Error()), " "))
		}
		documents = append(documents, document)
	}
}

// keepText stops YAML from guessing types, by which the folder 1.10 would be 1.1,
// the label 01 would be 1, and 30.000 words would be 30. The key decides instead.
func keepText(n *yaml.Node) {
	if slices.Contains([]string{"!!int", "!!float", "!!bool", "!!timestamp"}, n.Tag) {
		n.Tag = "!!str"
	}
	if n.Kind == yaml.SequenceNode { // a dash with nothing behind it
		n.Content = slices.DeleteFunc(n.Content, func(item *yaml.Node) bool { return item.Tag == "!!null" })
	}
	for i, child := range n.Content {
		// The values of a search stay numbers, since they are written out again.
		if n.Kind != yaml.MappingNode || i%2 == 0 || n.Content[i-1].Value != "values" {
			keepText(child)
		}
	}
}

func decode(v *viper.Viper) (*Config, error) {
	c := new(Config)
	err := v.UnmarshalExact(c, func(d *mapstructure.DecoderConfig) { d.TagName, d.DecodeHook = "yaml", convert })
	if first, ok := errors.AsType[*mapstructure.DecodeError](err); ok {
		return nil, fmt.Errorf("%s %w", strings.ToLower(first.Name()), first.Unwrap())
	}
	return c, cmp.Or(err, c.Validate())
}

// convert gives a value the type of its key. It refuses what the decoder would
// quietly round or reinterpret.
func convert(from, to reflect.Type, value any) (any, error) {
	text := fmt.Sprint(value)
	if number, ok := value.(float64); ok {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	var err error
	var want string
	switch kind, word := to.Kind(), strings.ToLower(strings.TrimSpace(text)); {
	case kind == reflect.Slice && from.Kind() == reflect.String:
		return splitList(text), nil
	case kind == reflect.Struct && from.Kind() == reflect.String:
		return nil, fmt.Errorf("is %q: give it keys, as `reqsift init -` shows", text)
	case kind == reflect.Slice || kind == reflect.Struct || kind == reflect.Interface:
	case from.Kind() == reflect.Slice || from.Kind() == reflect.Map:
		return nil, fmt.Errorf("is %s: give one value, in quotes if it has a bracket or a colon", text)
	case kind == reflect.Int:
		value, err = strconv.Atoi(word)
		want = "a whole number, in digits alone"
	case kind == reflect.Uint64:
		value, err = strconv.ParseUint(word, 10, 64)
		want = "a whole number from 0, in digits alone"
	case kind == reflect.Float64:
		value, err = strconv.ParseFloat(word, 64)
		want = "a number such as 0.5"
	case kind == reflect.Bool:
		value, err = strconv.ParseBool(cmp.Or(map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}[word], word))
		want = "true or false"
	}
	if err != nil {
		return nil, fmt.Errorf("is %q: use %s", text, want)
	}
	return value, nil
}

// splitList reads a list that is written without brackets, as in a variable.
func splitList(text string) []string {
	items := []string{}
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
