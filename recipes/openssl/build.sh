# shellcheck shell=bash
# It looks in one file and one folder. RHEL has this file, and Debian and SUSE have this folder.
sed -i -e 's,OPENSSLDIR "/cert.pem","/etc/pki/tls/cert.pem",' -e 's,OPENSSLDIR "/certs","/etc/ssl/certs",' \
  include/internal/common.h
[[ $LINKAGE == shared ]] || set -- no-shared "$@"
# The system's openssl.cnf is for its own OpenSSL, and RHEL's stops any other, so the folder for that is not /etc/ssl.
perl Configure "${PLATFORM:-linux-generic$(($("$CC" -E -P - <<<__SIZEOF_POINTER__) * 8))}" -fPIC --prefix=/usr \
  --libdir="$LIBDIR" --openssldir=/usr/local/ssl no-apps no-docs no-module no-tests "$@"
make install_dev DESTDIR="$DESTDIR"
