/* For target.hardening. glibc checks buffers only in optimized code, and warns if asked to in any other. */
#if defined __OPTIMIZE__ && !defined _FORTIFY_SOURCE && !__has_feature(address_sanitizer)
#define _FORTIFY_SOURCE 2
#endif
