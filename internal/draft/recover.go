package draft

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// A Recovery is unsaved work in a recovery file.
type Recovery struct {
	Path     string    `json:"-"`
	About    string    `json:"about"`              // what it is, such as "Pins"
	Original *Original `json:"original,omitempty"` // nil unless it is a draft
}

// An Original is the document that a recovered draft was made from.
type Original struct {
	Name   string        `json:"name"`
	Source string        `json:"source"` // a path or a URL; empty if there is neither
	Site   weburl.Origin `json:"site"`
	Status int           `json:"status"`
	Text   []byte        `json:"text"`
}

// unmentioned ends the name of a twin file that holds a Recovery, until the
// user has been told of it.
const unmentioned = ".new"

// recoveryFolders returns the state folder and then its stand-in. The cache
// folder will not do, as it may be emptied at any time.
func recoveryFolders() []string {
	standIn := filepath.Join(os.TempDir(), "robotsview-"+strconv.Itoa(os.Getuid()))
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return []string{filepath.Join(state, "robotsview"), standIn}
	}
	if home, err := os.UserHomeDir(); err == nil {
		return []string{filepath.Join(home, ".local", "state", "robotsview"), standIn}
	}
	return []string{standIn}
}

// isPrivate guards the stand-in, which another user may have made first.
func isPrivate(folder string) bool {
	info, err := os.Stat(folder)
	return err == nil && (info.Mode().Perm()&0o022 == 0 || runtime.GOOS == "windows")
}

// Rescue writes the draft to a new recovery file, and returns its path.
func (d *Draft) Rescue() (string, error) {
	stored := d.stored
	return rescue("robots.txt", d.current.File.Text(), Recovery{About: "Edits to " + stored.Address.Name, Original: &Original{
		Name: stored.Address.Name, Source: stored.Address.Argument(), Site: stored.Site,
		Status: stored.File.Status(), Text: []byte(stored.File.Text()),
	}})
}

// Rescue writes other unsaved work to a new recovery file with a name like the
// one given, and returns its path. About says what it is, for [Rescued].
func Rescue(name, about, text string) (string, error) {
	return rescue(name, text, Recovery{About: about})
}

func rescue(name, text string, recovery Recovery) (string, error) {
	var failures error
	for _, folder := range recoveryFolders() {
		path := filepath.Join(folder, time.Now().Format("20060102-1504")+"-"+rand.Text()[:6]+"-"+name)
		err := os.MkdirAll(folder, 0o700)
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err == nil {
			twin, _ := json.Marshal(recovery)               // it has only strings, bytes and numbers
			_ = os.WriteFile(path+unmentioned, twin, 0o600) // the work itself is safe, and its path is printed
			return path, nil
		}
		failures = errors.Join(failures, err)
	}
	return "", fmt.Errorf("unsaved work could not be kept: %w", failures)
}

// Rescued returns the recovery files that it has not returned before. The
// files themselves stay until the user removes them.
func Rescued() []Recovery {
	var recoveries []Recovery
	for _, folder := range recoveryFolders() {
		entries, _ := os.ReadDir(folder) // most often there is no such folder
		for _, entry := range entries {
			twin := filepath.Join(folder, entry.Name())
			path, isTwin := strings.CutSuffix(twin, unmentioned)
			if !isTwin {
				continue
			}
			recovery := Recovery{Path: path, About: "Some changes"}
			data, _ := os.ReadFile(twin)
			if json.Unmarshal(data, &recovery) != nil || !isPrivate(folder) {
				recovery.Original = nil // it is then opened as a file of its own
			}
			os.Remove(twin)
			recoveries = append(recoveries, recovery)
		}
	}
	return recoveries
}

// Open returns a recovered draft as an edit of its original, so that it is
// compared with that and saved there.
func (r Recovery) Open() (*Draft, error) {
	text, err := safefile.Read(r.Path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	if r.Original == nil {
		return New(&source.Document{Address: source.Address{Name: r.Path, Path: r.Path}, File: robots.Parse(text)}), nil
	}
	o := r.Original
	address, err := source.Locate(o.Source)
	if err != nil {
		address = source.Address{Name: cmp.Or(o.Source, o.Name), Path: o.Source} // the file may be gone
	}
	d := New(&source.Document{Address: address, Site: o.Site, File: robots.ParseAnswer(o.Status, string(o.Text))})
	d.Set(text)
	return d, nil
}
