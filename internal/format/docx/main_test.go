package docx

import (
	"testing"

	"github.com/reqsift/reqsift/internal/format/flow/flowtest"
)

func TestMain(m *testing.M) { flowtest.Main(m) }
