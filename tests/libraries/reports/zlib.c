#include <stdio.h>
#include <zlib.h>

int main(void) { printf("flags=%lx\n", zlibCompileFlags()); }
