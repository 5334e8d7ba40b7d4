package main

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The test binary stands in for robotsview, so the tests run whole processes.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"robotsview": main}) }

// site serves the files under www in a folder, with $SITE and $OTHER replaced. A
// file may start with header lines, such as "@Status: 503".
func site(folder string) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, err := os.ReadFile(filepath.Join(folder, "www", filepath.FromSlash(r.URL.Path)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		other, _ := os.ReadFile(filepath.Join(folder, "other-url"))
		body, status := strings.NewReplacer("$SITE", "http://"+r.Host, "$OTHER", string(other)).Replace(string(data)), http.StatusOK
		for strings.HasPrefix(body, "@") {
			var header string
			header, body, _ = strings.Cut(body[1:], "\n")
			switch name, value, _ := strings.Cut(header, ": "); name {
			case "Status":
				status, _ = strconv.Atoi(value)
			case "Need":
				if _, password, _ := r.BasicAuth(); password+r.Header.Get("X-Token")+"|"+r.UserAgent() != value {
					status = http.StatusForbidden
				}
			default:
				w.Header().Set(name, value)
			}
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}))
}

var update = flag.Bool("update", false, "write the expected output in the scripts again")

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:             "internal/cli/testdata",
		ContinueOnError: true,
		UpdateScripts:   *update,
		Setup: func(env *testscript.Env) error {
			server := site(env.WorkDir)
			env.Defer(server.Close)
			env.Setenv("SITE", server.URL)
			other := site(filepath.Join(env.WorkDir, "other"))
			env.Defer(other.Close)
			env.Setenv("OTHER", other.URL)
			env.Setenv("HOST", strings.TrimPrefix(server.URL, "http://"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.WriteFile(filepath.Join(env.WorkDir, "other-url"), []byte(other.URL), 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "exits N ARGS..." runs robotsview and wants a status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec("robotsview", args[1:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("%s, want %s", got, args[0])
				}
			},
			// "write FILE TEXT" takes Go escapes, for bytes that a script cannot hold.
			"write": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
			},
		},
	})
}
