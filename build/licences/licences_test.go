package licences

import (
	"strings"
	"testing"
)

func TestLicencesOfBundledCodeAreGathered(t *testing.T) {
	text := string(Of(nil, "beholder/tools/beholder"))
	for _, want := range []string{
		"==== Go: LICENSE ====",
		"==== beholder/internal/photo/hevc: LICENSE.txt ====",
		"GNU LESSER GENERAL PUBLIC LICENSE",
		"==== github.com/gen2brain/avif: lib/LICENSE.libavif ====",
		"==== gonum.org/v1/gonum: THIRD_PARTY_LICENSES/Cephes-LICENSE ====",
		"SIL OPEN FONT LICENSE",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing", want)
		}
	}
	if strings.Contains(strings.ToUpper(text), "GNU AFFERO GENERAL PUBLIC LICENSE\n") {
		t.Error("something under the AGPL is linked")
	}
}
