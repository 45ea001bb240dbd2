package train

import (
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
)

// ReadData reads the files that a recipe names, through read.
func ReadData(cfg *config.Config, read func(paths ...string) ([]*dataset.Document, error)) (data Data, err error) {
	var template []string
	if cfg.Prepare.Template != "" {
		template = []string{cfg.Prepare.Template}
	}
	for _, set := range []struct {
		docs  *[]*dataset.Document
		paths []string
	}{{&data.Labelled, cfg.Data}, {&data.Extra, cfg.Extra}, {&data.Unlabelled, cfg.Unlabelled}, {&data.Template, template}} {
		if len(set.paths) > 0 {
			if *set.docs, err = read(set.paths...); err != nil {
				return Data{}, err
			}
		}
	}
	return data, nil
}
