//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go -C ../internal/asmgen run ./units -out ../../kernel/units_amd64.s

var unitsHaveVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
