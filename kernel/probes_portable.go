//go:build !(amd64 || arm64) || purego

package kernel

func nextVector(*probes, *byte, int, int, int) (pos, rejected int) { panic("kernel: no vector unit") }
