// Calls C from several threads, and C calls the old system's libc.
package main

// #include <math.h>
// #include <stdlib.h>
// #cgo LDFLAGS: -lm
import "C"

import "unsafe"

func main() {
	roots := make(chan C.double)
	for range 4 {
		go func() {
			text := C.CString("27")
			defer C.free(unsafe.Pointer(text))
			roots <- C.cbrt(C.atof(text))
		}()
	}
	for range 4 {
		if root := <-roots; root < 2.999 || root > 3.001 {
			panic(root)
		}
	}
	println("ok")
}
