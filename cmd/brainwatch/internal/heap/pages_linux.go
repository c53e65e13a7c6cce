package heap

import (
	"runtime"
	"strings"
	"syscall"
	"unsafe"
)

// preferHugePages advises the kernel about the addresses that the heap will fill next, which spares it
// a fault for every 4 KB. The advice outlives the block, and Go hands a freed block out again.
func preferHugePages(size int) {
	var block strings.Builder // unlike make, it never clears its memory, so no page is touched
	block.Grow(size)
	block.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(block.String()), size), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
