//go:build unix

package tui

import "golang.org/x/sys/unix"

// canSuspend reports whether a shell with job control started the program.
// Without one, as under ssh -t, nothing would ever wake it again.
func canSuspend() bool {
	session, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return err == nil && session != group
}
