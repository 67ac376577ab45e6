# shellcheck shell=bash
# Certificates that an administrator adds on Debian or SUSE are in this folder.
sed -i 's,OPENSSLDIR "/certs","/etc/ssl/certs",' include/internal/common.h
sed -i -e 's,^#include <stdio.h>,&\n#include "/recipe/system-bundle.h",' -e 's,return X509_CERT_FILE;,return system_bundle();,' \
  crypto/x509/x509_def.c
grep -q 'return system_bundle' crypto/x509/x509_def.c || { echo 'error: this OpenSSL cannot be told where the certificates are.' && exit 1; }
[[ $LINKAGE == shared ]] || set -- no-shared "$@"
# The system's openssl.cnf is written for its own OpenSSL, and RHEL's breaks any other. So --openssldir is not /etc/ssl.
perl Configure "${PLATFORM:-linux-generic$(($("$CC" -E -P - <<<__SIZEOF_POINTER__) * 8))}" -fPIC --prefix=/usr \
  --libdir="$LIBDIR" --openssldir=/usr/local/ssl no-apps no-docs no-module no-tests "$@"
make install_dev DESTDIR="$DESTDIR"
