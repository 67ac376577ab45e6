schema: 1
description: libcurl, with OpenSSL and zlib
extends: library
licence: curl
cpe: [haxx:libcurl, haxx:curl]
versions:
  8.14.1:
    package: curl
    suite: trixie
    exclude: [tests/data]
without_patches:
  ZZZgnutls-build.patch: It gives Debian's second libcurl its file name and symbol versions
library:
  build: cmake
  needs: [openssl, zlib]
  # With no bundle of its own, it finds certificates where OpenSSL does.
  flags: [-DCURL_USE_OPENSSL=ON, -DCURL_CA_BUNDLE=none, -DCURL_CA_PATH=none, -DCURL_CA_FALLBACK=ON, -DCURL_ZLIB=ON,
          -DBUILD_CURL_EXE=OFF, -DBUILD_TESTING=OFF, -DBUILD_EXAMPLES=OFF, -DBUILD_LIBCURL_DOCS=OFF,
          -DBUILD_MISC_DOCS=OFF, -DCURL_USE_LIBPSL=OFF, -DCURL_USE_LIBSSH2=OFF, -DCURL_BROTLI=OFF, -DCURL_ZSTD=OFF,
          -DUSE_LIBIDN2=OFF, -DUSE_NGHTTP2=OFF, -DCURL_DISABLE_LDAP=ON, -DPICKY_COMPILER=OFF]
  links: [curl]
  proof: proof.c
