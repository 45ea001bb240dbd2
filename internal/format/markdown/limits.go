package markdown

func checkShape(source []byte) error { return nil }
