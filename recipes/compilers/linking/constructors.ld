/* Takes an object's constructors and destructors out of the loader's sight, for start-once.c. */
SECTIONS {
  .data.rel.ro.rootsmith 0 : ALIGN(8) {
    rs_constructors_@ID@ = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    rs_destructors_@ID@ = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    rs_end_@ID@ = .;
  }
}
