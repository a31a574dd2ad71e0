//go:build !linux

package desk

import (
	"errors"
	"net"
)

func peerUID(*net.UnixConn) (uint32, error) { return 0, errors.New("the desk needs Linux") }
