package table

import (
	"flag"
	"log"
	"testing"
)

// TestMain seeds the property tests. -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
