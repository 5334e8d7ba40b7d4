package match

import (
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
)

func TestTheQuickTestPassesOnlyNormalPaths(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 50_000 {
		path := "/" + random.Join(20, "a", "b", "c", "/", "/", ".", "-", "~", "!", random.Pick("#", "%", " ", "\x7f", "é", "$", "0"))
		odd := strings.Contains(path, "/.") || strings.ContainsAny(path, "#% \x7fé")
		if odd && isNormal(path) || !odd && Normalize(path) != path {
			t.Fatalf("%q is taken for normal: %v", path, isNormal(path))
		}
	}
}
