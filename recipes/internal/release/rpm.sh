#!/bin/bash
set -euo pipefail
# shellcheck source=recipes/release/package-root.sh
source /recipe/package-root.sh
name=$PACKAGE

tag() { [[ -z $2 ]] || echo "$1: ${2//%/%%}"; }

# As rpm's own scanner writes them: libc.so.6(GLIBC_2.17)(64bit).
libraries_for() {
  facts "$2" | awk -v tag="$1" '{
    version = $3 == "-" ? "" : $3
    print tag ": " $1 ($2 == 64 ? "(" version ")(64bit)" : version == "" ? "" : "(" version ")") }'
}

# A package owns no folder of the system's. rpm reads each name as a pattern with macros, and has no escape that
# always works, so '?' stands for each such character.
list_files() {
  find . -mindepth 1 -printf '%y/%P\0' | sort -zk1.2 | perl -0ne '
    chomp;
    my ($kind, $path) = /^(.)(.*)/s;
    my $of_lib = qr{cmake|debug(/\.build-id(/..)?)?|pkgconfig|systemd(/system|/user)?|udev(/rules\.d)?|[a-z]+\.d};
    my $of_share = qr{aclocal|applications|bash-completion(/completions)?|doc|icons(/hicolor.*)?|info|licenses|locale.*|man.*|pkgconfig};
    next if $kind eq "d" && $path =~ m{^/([^/]+|(usr(/local)?|var)/[^/]+|etc/([a-z_]+\.d|default|sysconfig|systemd(/system)?))$
      | ^(/usr(/local)?)?/(lib(64)?/($of_lib)|share/($of_share))$}x;
    my $mark = $kind eq "d" ? "%dir " : $path =~ /$ENV{is_configuration}/ ? "%config(noreplace) "
      : $path =~ m{^/usr/share/licenses/} ? "%license " : $path =~ m{/share/(doc|man|info)/} ? "%doc " : "";
    $path =~ s/[][*?{}\\"%\s\x27]/?/g;
    print "$mark$path\n"'
}

copy_part
if [[ $PART == main ]]; then
  summary=${SUMMARY:?} group=Applications/System details="This package has version $VERSION of $PACKAGE."
  compress_manuals
  add_licences_at "usr/share/licenses/$name"
  rmdir -p --ignore-fail-on-non-empty "usr/share/licenses/$name"
else
  name=$PACKAGE-debuginfo summary="Debug information for package $PACKAGE" group=Development/Debug
  details="This package lets a debugger name the functions and lines of $PACKAGE."
fi
fix_times

{
  tag Name "$name"
  tag Version "$VERSION"
  tag Release 1
  tag Summary "$summary"
  tag Group "$group"
  tag License "${LICENCE:-Unspecified}"
  tag URL "${HOMEPAGE-}"
  tag Packager "${MAINTAINER-}"
  tag AutoReqProv no
  libraries_for Requires needs
  libraries_for Provides offers
  facts runs | sed 's/%/%%/g; s/^/Requires: /'
  printf '%s\n' %description "$details"
  [[ -z $(facts offers) ]] || printf '%s -p /sbin/ldconfig\n' %post %postun
  printf '%s\n' %files '%defattr(-,root,root,-)'
  list_files
  maintainer=${MAINTAINER:-unknown}
  printf '%s\n' %changelog "* $(date -d "@$SOURCE_DATE_EPOCH" '+%a %b %d %Y') ${maintainer//%/%%} - $VERSION-1" "- Version $VERSION."
} >/build/release.spec

# gzip and SHA-256 are what RHEL 7's rpm reads.
settings=('_topdir /build/rpm' '_tmppath /tmp' '_dbpath /tmp/rpm' '_rpmdir /out' '_rpmfilename release.rpm' '_buildhost rootsmith'
  '_binary_payload w6.gzdio' '_binary_filedigest_algorithm 8' '_build_id_links none' 'use_source_date_epoch_as_buildtime 1'
  'clamp_mtime_to_source_date_epoch 1' '__check_files %{nil}' '_invalid_encoding_terminates_build 0' '_smp_build_nthreads 1')
# Guessing the type of each file would take longer than compressing it, and nothing here uses the answer.
: >/tmp/no-magic
MAGIC=/tmp/no-magic rpmbuild --quiet -bb --noclean --target "$MACHINE-linux" --buildroot /build/root "${settings[@]/#/--define=}" /build/release.spec
