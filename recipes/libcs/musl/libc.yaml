schema: 1
system: musl
sonames: [libc.so, "libc.musl-*"]
own_names: ["libc.*", "libm.*", "libdl.*", "librt.*", "libpthread.*", "libutil.*", "libxnet.*", "ld-musl-*"]
loader: [searches-library-path-first, hands-down-each-run-path, always-searches-system, ignores-sonames,
         ignores-filters, knows-only-origin, takes-first-file, lacks-ifunc, lacks-static-tls]
version: {mark: "1.", pattern: "^(1\\.[0-9]\\.[0-9]+)$"}
variables:
  LIBC_LACKS: [ifunc, sanitizers]
