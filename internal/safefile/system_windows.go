package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner has nothing to do where files take their rights from the folder.
func copyOwner(*os.File, fs.FileInfo) {}

// hasOtherNames reports whether a file has hard links.
func hasOtherNames(file *os.File) bool {
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}
