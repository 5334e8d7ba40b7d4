package source

import (
	"errors"
	"os"
	"strings"
	"testing"
)

// Locate makes no request, so these hosts are never reached.
func TestLocate(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("site", 0o755), os.Mkdir("example.org", 0o755), os.Mkdir("empty", 0o755),
		os.WriteFile("site/robots.txt", nil, 0o644), os.WriteFile("example.net", nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	for argument, want := range map[string]string{
		"site/robots.txt":                  "site/robots.txt",
		"site":                             "site/robots.txt",
		"example.net":                      "example.net",
		"example.com":                      "https://example.com/robots.txt",
		"Example.com/robots.txt?v=2":       "https://example.com/robots.txt?v=2",
		"example.com:8443":                 "https://example.com:8443/robots.txt",
		"bücher.example":                   "https://xn--bcher-kva.example/robots.txt",
		"robots.example.com":               "https://robots.example.com/robots.txt",
		"localhost:3000":                   "http://localhost:3000/robots.txt",
		"127.0.0.2":                        "http://127.0.0.2/robots.txt",
		"[::1]:8080":                       "http://[::1]:8080/robots.txt",
		"https://localhost":                "https://localhost/robots.txt",
		"https://example.org":              "https://example.org/robots.txt",
		"example.com/shop?a=1":             "https://example.com/robots.txt /shop?a=1",
		"http://me:secret@example.com/a b": "http://me:secret@example.com/robots.txt /a b",
		"example.com/new/robots.txt":       "https://example.com/new/robots.txt",
		"robots.txt":                       "robots.txt: no such file",
		"robots.prod":                      "robots.prod: no such file",
		"robots.txt.new":                   "robots.txt.new: no such file",
		"new.txt":                          "new.txt: no such file",
		"./x":                              "./x: no such file",
		".robots":                          ".robots: no such file",
		"public/robots.txt":                "public/robots.txt: no such file",
		"empty":                            "empty/robots.txt: no such file",
		"me:secret/x@intranet/a":           "intranet/a: no such file",
		"me:secret@intranet":               "intranet: no such file",
		"example.org":                      "example.org is both a host and a folder here; write ./example.org or https://example.org",
		"ftp://me:secret@example.com":      "ftp://example.com: only http and https can be fetched",
	} {
		a, err := Locate(argument)
		got := strings.TrimSpace(a.Path + a.url + " " + a.Page)
		if err != nil {
			got = err.Error()
		}
		if got != want || strings.Contains(a.Name, "secret") {
			t.Errorf("%s: got %q, named %q; want %q", argument, got, a.Name, want)
		}
	}
}

func TestAFolderWithAnAtSignIsNoSite(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{`C:\Users\me@corp.com`, `Users\me@corp.com`, `\\server\me@corp.com`} {
		if a, err := Locate(name); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: got %+v, %v", name, a, err)
		}
	}
	if err := os.Mkdir("me@corp.com", 0o755); err != nil {
		t.Fatal(err)
	}
	if a, err := Locate("me@corp.com"); err == nil {
		t.Errorf("got %+v", a)
	}
}
