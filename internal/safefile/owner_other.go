//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where files take their rights from the folder.
func copyOwner(*os.File, fs.FileInfo) {}
