//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner does what it may: only root can give a file away, but anyone can
// keep a group that they are in.
func copyOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

// hasOtherNames reports whether a file has hard links.
func hasOtherNames(file *os.File) bool {
	var stat syscall.Stat_t
	return syscall.Fstat(int(file.Fd()), &stat) == nil && stat.Nlink > 1
}
