package draft

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// unmentioned marks, by a twin file, a rescued file that the user has not
// been told of.
const unmentioned = ".new"

// recoveryFolder is not the cache folder, which may be emptied at any time.
func recoveryFolder() string {
	state := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); state == "" && err == nil {
		state = filepath.Join(home, ".local", "state")
	} else if state == "" {
		state = os.TempDir()
	}
	return filepath.Join(state, "robotsview")
}

// Rescue writes unsaved work to a new recovery file with a name like the one
// given, and returns its path. About says what it is, for [Rescued].
func Rescue(name, about, text string) (string, error) {
	if err := os.MkdirAll(recoveryFolder(), 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(recoveryFolder(), time.Now().Format("20060102-1504")+"-*-"+name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if _, err := file.WriteString(text); err != nil {
		return "", err
	}
	return file.Name(), os.WriteFile(file.Name()+unmentioned, []byte(about), 0o600)
}

// A Recovery is a file that [Rescue] wrote.
type Recovery struct{ Path, About string }

// Rescued returns the recovery files that it has not returned before. The
// files themselves stay until the user removes them.
func Rescued() []Recovery {
	var recoveries []Recovery
	entries, _ := os.ReadDir(recoveryFolder()) // most often there is no such folder
	for _, entry := range entries {
		marker := filepath.Join(recoveryFolder(), entry.Name())
		if path, ok := strings.CutSuffix(marker, unmentioned); ok {
			about, _ := os.ReadFile(marker)
			os.Remove(marker)
			recoveries = append(recoveries, Recovery{path, string(about)})
		}
	}
	return recoveries
}
