package main

// #cgo pkg-config: zlib
// #include <zlib.h>
import "C"

import (
	"fmt"

	"github.com/BurntSushi/toml"
)

func sum(settings string) string {
	var said struct{ Text string }
	if _, err := toml.Decode(settings, &said); err != nil {
		panic(err)
	}
	return fmt.Sprintf("%x", C.crc32(0, (*C.Bytef)(C.CBytes([]byte(said.Text))), C.uInt(len(said.Text))))
}

func main() { fmt.Println(sum(`text = "123456789"`)) }
