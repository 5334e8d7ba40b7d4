package weburl_test

import (
	"fmt"
	"strings"
	"testing"

	"robotsview/internal/weburl"
	"robotsview/robots"
)

func TestResolve(t *testing.T) {
	resolver := weburl.Resolver{Site: "https://example.com"}
	for typed, want := range map[string]string{
		"/a/b?x=1#top":                      "/a/b?x=1",
		"https://example.com":               "https://example.com/",
		"https://example.com?q":             "https://example.com/?q",
		"https://example.com/x":             "https://example.com/x",
		"https://example.com.evil/x":        "https://example.com.evil/x",
		"https://example.com#a/b":           "https://example.com/",
		" HTTPS://Example.COM:443/A ":       "https://example.com/A",
		"http://bücher.example:81/":         "http://xn--bcher-kva.example:81/",
		"http://[0::1]:80/a":                "http://[::1]/a",
		"https://me:secret@example.com":     "https://example.com/",
		"https://me:secret/#@example.com/a": "https://example.com/a",
		"https://example.com:8/@me":         "https://example.com:8/@me",
		"www.example.com/shop":              "https://www.example.com/shop",
		"v1.2/shop":                         "/v1.2/shop",
		"guide.docx":                        "/guide.docx",
		"shop/hats":                         "/shop/hats",
		"example.com/shop":                  "https://example.com/shop",
		"index.php/shop":                    "/index.php/shop",
		"go?to=https://example.org/":        "/go?to=https://example.org/",
		"/café":                             "/caf%C3%A9",
		"/a b":                              "/a%20b",
		"/%c3%a9":                           "/%C3%A9",
		"/a\x1b\xff":                        "/a%1B%FF",
		"/a/../b":                           "/b",
		"/a/./b":                            "/a/b",
		"/a/b/..":                           "/a/",
		"/../a//./":                         "/a//",
		"/a/%2e%2E/b":                       "/b",
		"/.well-known/a?/../":               "/.well-known/a?/../",
		"/item?":                            "/item?",
		"//tmp/a":                           "//tmp/a",
		"/a%2Fb":                            "/a%2Fb",
		"/100%":                             "/100%",
		"/a|b":                              "/a|b",
		"/l?z=1&a=2":                        "/l?z=1&a=2",
	} {
		target, err := resolver.Resolve(typed)
		if got := string(target.Origin) + string(target.Path); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
		if strings.Contains(target.Given, "secret") {
			t.Errorf("%q keeps its password", typed)
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	for typed, want := range map[string]string{
		" ":                                    "empty",
		"https://":                             "no host",
		"https:/example.com":                   "needs //",
		"me:secret@intranet/a":                 "credentials",
		"https://a b/":                         "not a host name",
		"https://example.com:99999":            "port",
		strings.Repeat("/a", weburl.MaxLength): "64 KiB",
	} {
		if _, err := new(weburl.Resolver).Resolve(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", typed, err, want)
		}
	}
}

func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"/a/../%2e/b?c#d", "https://u:p@bücher.example:8/é %", "example.com/%%34"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		resolver := weburl.Resolver{Site: "https://example.com"}
		target, err := resolver.Resolve(typed)
		if err != nil {
			return
		}
		path := string(target.Path)
		if path[0] != '/' || strings.ContainsFunc(path, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' }) {
			t.Errorf("%q is not a path that can be requested", path)
		}
		if again := robots.NormalizePath(path); again != target.Path {
			t.Errorf("%q changes again, to %q", path, again)
		}
		if again, _ := resolver.Resolve(typed); again != target {
			t.Errorf("got %v, then from memory %v", target, again)
		}
	})
}

func ExampleResolver() {
	resolver := weburl.Resolver{Site: "https://example.com"}
	target, _ := resolver.Resolve("https://blog.example.com/a/../b c#top")
	fmt.Println(target.Path, target.GovernedBy(resolver.Site))
	// Output: /b%20c false
}
