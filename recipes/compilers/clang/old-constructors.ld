/* GCC before 4.7 put constructors in .ctors. GNU ld runs those with the rest, and lld by itself does not. */
OVERWRITE_SECTIONS {
  .init_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*))) KEEP(*(.init_array EXCLUDE_FILE(*crtbegin*.o *crtend*.o) .ctors)) }
  .fini_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) SORT_BY_INIT_PRIORITY(.dtors.*))) KEEP(*(.fini_array EXCLUDE_FILE(*crtbegin*.o *crtend*.o) .dtors)) }
}
