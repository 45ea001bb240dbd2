package train

import "github.com/reqsift/reqsift/dataset"

func (t *trainer) prepare(docs, _ []*dataset.Document) []*dataset.Document { return docs }
