package pages

import (
	"strings"
	"syscall"
	"unsafe"
)

// preferHugePages advises the kernel about the addresses that the heap will fill next, which spares it
// a fault for every 4 KB. The advice outlives the block that is returned, and Go hands a freed block out again.
func preferHugePages(size int) string {
	// Go dies when a cap on memory refuses it addresses, so they are asked for here first, with room to spare.
	probe, err := syscall.Mmap(-1, 0, 4*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Munmap(probe) != nil {
		return ""
	}
	var block strings.Builder // unlike make, it never clears its memory, so no page is touched
	block.Grow(size)
	block.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(block.String()), size), syscall.MADV_HUGEPAGE) // it is only advice
	return block.String()
}
