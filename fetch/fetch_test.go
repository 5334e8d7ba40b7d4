package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"robotsview/internal/input/limit"

	"github.com/andybalholm/brotli"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func get(t *testing.T, c *Client, address string) (*Response, string, error) {
	t.Helper()
	response, err := c.Get(t.Context(), address)
	if err != nil {
		return nil, "", err
	}
	defer response.Body.Close()
	text, err := limit.ReadRobots(response.Body)
	return response, text, err
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestRedirects(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch left, err := strconv.Atoi(r.URL.Path[1:]); {
		case r.URL.Path == "/file":
			http.Redirect(w, r, "file:///robots.txt", http.StatusFound)
		case err != nil:
			http.Redirect(w, r, r.URL.Path, http.StatusFound)
		case left > 0:
			http.Redirect(w, r, fmt.Sprint("/", left-1), http.StatusMovedPermanently)
		default:
			fmt.Fprint(w, "arrived")
		}
	})
	for path, want := range map[string]int{"/5": 200, "/6": 301, "/loop": 302} {
		response, text, err := get(t, &Client{}, site+path)
		if err != nil || response.Status != want || len(response.Redirects) != 5 || (text == "arrived") != (want == 200) || response.Public {
			t.Errorf("%s: got %+v, %q, %v", path, response, text, err)
		}
	}
	_, _, err := get(t, &Client{}, site+"/file")
	requireError(t, err, "not an http or https URL")
}

func TestBodies(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/gzip", "/bomb":
			w.Header().Set("Content-Encoding", "gzip")
			zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			defer zipped.Close()
			fmt.Fprint(zipped, r.UserAgent())
			if r.URL.Path == "/bomb" {
				_, _ = zipped.Write(make([]byte, limit.MaxRobots+1))
			}
		case "/endless":
			for chunk := make([]byte, 1<<16); r.Context().Err() == nil; {
				_, _ = w.Write(chunk)
			}
		case "/drip":
			for ; r.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
				fmt.Fprint(w, "#")
				_ = http.NewResponseController(w).Flush()
			}
		case "/silent":
			<-r.Context().Done()
		case "/short":
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "User-agent: *\nDisallow: /")
		}
	})
	if _, text, err := get(t, &Client{UserAgent: "robotsview/1"}, site+"/gzip"); err != nil || text != "robotsview/1" {
		t.Errorf("gzip: got %q, %v", text, err)
	}
	for path, want := range map[string]string{"/bomb": "16 MiB", "/endless": "16 MiB", "/short": "breaks off"} {
		_, _, err := get(t, &Client{Timeout: time.Minute}, site+path)
		requireError(t, err, want)
	}
	for _, path := range []string{"/drip", "/silent"} {
		_, _, err := get(t, &Client{Timeout: 100 * time.Millisecond}, site+path)
		requireError(t, err, "timed out after 100ms")
	}
}

func TestTLS(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "secure") }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	_, _, err := get(t, &Client{}, server.URL)
	requireError(t, err, "bad TLS certificate")

	trusting := &Client{}
	trusting.routes.init()
	trusting.routes.open.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig
	if _, text, err := get(t, trusting, server.URL); err != nil || text != "secure" {
		t.Errorf("got %q, %v", text, err)
	}
	_, _, err = get(t, &Client{}, strings.Replace(serve(t, http.NotFound), "http:", "https:", 1))
	requireError(t, err, "does not speak TLS")
}

func TestSecretsStayWithTheirOrigin(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		fmt.Fprint(w, password, "|", r.Header.Get("X-Token"))
	}
	other := serve(t, echo)
	home := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		echo(w, r)
	})
	c := &Client{Header: http.Header{"X-Token": {"token"}}, HeaderSite: home}
	for to, want := range map[string]string{"/here": "secret|token", home: "secret|token", other: "|"} {
		response, text, err := get(t, c, strings.Replace(home, "//", "//me:secret@", 1)+"/?to="+to)
		if err != nil || text != want || strings.Contains(fmt.Sprint(response.URL, response.Redirects), "secret") {
			t.Errorf("to %s: got %+v, %q, %v; want %q", to, response, text, err, want)
		}
	}
}

// Nothing here connects: the decisions are asked directly.
func TestPublicHostsCannotLeadInside(t *testing.T) {
	var r routes
	r.init()
	for host, private := range map[string]bool{
		"127.0.0.1": true, "[::1]": true, "10.1.2.3": true, "192.168.0.1": true, "169.254.0.1": true, "100.64.0.1": true,
		"0.0.0.0": true, "[fd00::1]": true, "[::ffff:10.0.0.1]": true, "192.0.2.1": false, "[2001:db8::1]": false,
	} {
		if err := refusePrivate("tcp", host+":80", nil); (err != nil) != private {
			t.Errorf("connecting to %s: %v", host, err)
		}
		if _, err := r.pick(&url.URL{Host: host}, true, true); (err != nil) != private {
			t.Errorf("through a proxy to %s: %v", host, err)
		}
	}
	if transport, _ := r.pick(&url.URL{Host: "example.com"}, false, true); transport != r.guarded {
		t.Error("a name is not judged when it resolves")
	}
	if _, err := r.pick(&url.URL{Host: "a.LOCALHOST:80"}, true, true); !errors.Is(err, errPrivate) {
		t.Errorf("localhost: %v", err)
	}
}

func TestEncodings(t *testing.T) {
	const rules = "User-agent: *\nDisallow: /\n"
	encoders := map[string]func(io.Writer) io.WriteCloser{
		"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"X-Gzip":  func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
		"Deflate": func(w io.Writer) io.WriteCloser { bare, _ := flate.NewWriter(w, 5); return bare },
		"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
	}
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body := []byte(rules + r.Header.Get("Accept"))
		for name := range strings.SplitSeq(r.URL.Path[1:], ",") {
			if encoder := encoders[name]; encoder != nil {
				var encoded bytes.Buffer
				writer := encoder(&encoded)
				_, _ = writer.Write(body)
				writer.Close()
				body = encoded.Bytes()
			}
		}
		w.Header().Set("Content-Encoding", r.URL.Path[1:])
		_, _ = w.Write(map[string][]byte{"": body, "cut": body[:len(body)-8]}[r.URL.RawQuery])
	})
	own := &Client{Header: http.Header{"Accept-Encoding": {"br"}}, HeaderSite: site}
	for _, name := range []string{"gzip", "X-Gzip", "deflate", "Deflate", "br", "gzip,br", "identity"} {
		for _, c := range []*Client{{}, own} {
			if _, text, err := get(t, c, site+"/"+name); err != nil || text != rules+"*/*" {
				t.Errorf("%s: got %q, %v", name, text, err)
			}
		}
		if _, text, err := get(t, own, site+"/"+name+"?empty"); err != nil || text != "" {
			t.Errorf("%s, empty: got %q, %v", name, text, err)
		}
		if _, text, err := get(t, own, site+"/"+name+"?cut"); err == nil && name != "identity" {
			t.Errorf("%s, cut short: got %q", name, text)
		}
	}
	_, _, err := get(t, own, site+"/zstd")
	requireError(t, err, `encoded as "zstd"`)
}
