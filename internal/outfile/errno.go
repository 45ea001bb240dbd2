package outfile

import (
	"errors"
	"runtime"
	"slices"
	"syscall"
)

// Windows has its own numbers, which package syscall does not map to the usual names.
const (
	windowsHandleDiskFull syscall.Errno = 39
	windowsBrokenPipe     syscall.Errno = 109
	windowsDiskFull       syscall.Errno = 112
	windowsNoData         syscall.Errno = 232
)

// IsClosedPipe reports whether err says that the reader of a pipe has gone.
func IsClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		return isAny(err, windowsBrokenPipe, windowsNoData)
	}
	return isAny(err, syscall.EPIPE)
}

func isFull(err error) bool {
	if runtime.GOOS == "windows" {
		return isAny(err, windowsDiskFull, windowsHandleDiskFull)
	}
	return isAny(err, syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG)
}

func isAny(err error, errnos ...syscall.Errno) bool {
	return slices.ContainsFunc(errnos, func(errno syscall.Errno) bool { return errors.Is(err, errno) })
}
