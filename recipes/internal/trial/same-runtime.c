// With PART, a library. Without, its program. Both must find the function FUNCTION of a runtime in one place.
#include <stdio.h>

void function(void) __asm__(FUNCTION);
void* in_library(void);

#ifdef PART
void* in_library(void) { return (void*)function; }
#else
int main(void) { return puts(in_library() == (void*)function ? "ok" : "wrong") < 0; }
#endif
