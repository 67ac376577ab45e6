schema: 1
description: libcurl, with TLS and HTTP/2
extends: library
licence: curl
cpe: [haxx:libcurl, haxx:curl]
versions:
  8.14.1:
    package: curl
    suite: trixie
without_patches:
  ZZZgnutls-build.patch: It gives Debian's second libcurl its file name and symbol versions
library:
  build: cmake
  needs: [openssl, zlib]
  # curl gets no CA bundle of its own, so it finds certificates where OpenSSL does.
  flags: [-DCURL_USE_OPENSSL=ON, -DCURL_CA_BUNDLE=none, -DCURL_CA_PATH=none, -DCURL_CA_FALLBACK=ON, -DCURL_ZLIB=ON,
          -DBUILD_CURL_EXE=OFF, -DBUILD_TESTING=OFF, -DBUILD_EXAMPLES=OFF, -DBUILD_LIBCURL_DOCS=OFF,
          -DBUILD_MISC_DOCS=OFF, -DCURL_USE_LIBPSL=OFF, -DCURL_USE_LIBSSH2=OFF, -DCURL_BROTLI=OFF, -DCURL_ZSTD=OFF,
          -DUSE_LIBIDN2=OFF, -DUSE_NGHTTP2=OFF, -DCURL_DISABLE_LDAP=ON, -DPICKY_COMPILER=OFF]
  recommends: {brotli: [-DCURL_BROTLI=ON], nghttp2: [-DUSE_NGHTTP2=ON], zstd: [-DCURL_ZSTD=ON]}
  lacks:
    GSS-API and Kerberos: They must be the system's own, to read its tickets and settings
    HTTP/3: It needs nghttp3, and curl calls its use with OpenSSL experimental
    international domain names: They need libidn2, whose LGPL would bind each program that links it statically
    LDAP, RTMP, SCP and SFTP: Each adds a library and a way in, and a redirect or a user's URL can reach it
    the public suffix list, for cookies: A list in a shipped program goes stale, and old systems have none
  links: [curl]
  proof: proof.c
  tests: tests.sh
steps:
  tests: {root+: [build-perl]}
