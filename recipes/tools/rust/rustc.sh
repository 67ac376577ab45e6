#!/bin/sh
# Called as rustc or rustdoc. It adds the flags for @TRIPLE@ here, as a user's RUSTFLAGS would replace them in Cargo.
rs_top=$(readlink -f -- "$0")
rs_top=${rs_top%/bin/*}
rs_real=$rs_top/libexec/rust/bin/${0##*/}
rs_linker=@TRIPLE@-@C_DRIVER@

# Cargo builds again when this text changes, and does not look at the compilers or the sysroot.
if [ "$*" = -vV ]; then
  "$rs_real" -vV | sed "1s/\$/ (rootsmith $("$rs_top/libexec/@TRIPLE@-identity" | cksum | cut -d' ' -f1))/"
  exit
fi

rs_line='
'
rs_before='' rs_target='' rs_has_other_linker='' rs_crate='' rs_suffix='' rs_externs='' rs_kinds=''
note_word() {
  case $rs_before=$1 in
  --target=*) rs_target=$1 ;;
  *=--target=*) rs_target=${1#*=} ;;
  -C=linker=*"$rs_linker") ;;
  -C=linker=* | *=-Clinker=*) rs_has_other_linker=true ;;
  -C=extra-filename=*) rs_suffix=${1#*=} ;;
  --crate-name=*) rs_crate=$1 ;;
  --crate-type=*) rs_kinds="$rs_kinds $1" ;;
  --extern=*/lib*) rs_externs=$rs_externs${1##*/lib}$rs_line ;;
  esac
  rs_before=$1
}
for rs_word in "$@"; do
  case $rs_word in
  @*) while IFS= read -r rs_word || [ -n "$rs_word" ]; do note_word "$rs_word"; done <"${rs_word#@}" ;;
  *) note_word "$rs_word" ;;
  esac
done

if [ "$rs_target" != @RUST_TRIPLE@ ]; then
  # Build scripts and macros run on this machine. Cargo names our linker for them if the target has the host's name.
  if [ -z "$rs_target" ] && [ -z "$rs_has_other_linker" ]; then
    set -- "$@" -C "linker=$(command -v "${CC_FOR_BUILD:-cc}" || echo cc)"
  fi
  unset ROOTSMITH_LINK_RECORDS
  exec "$rs_real" "$@"
fi

rs_flags='@FLAGS@' rs_cpu='@LLVM_CPU@' rs_features='@FEATURES:,@' rs_unwinder='@UNWINDER@'
# The user's CPU flags come later, and so win. rs_flags comes last, because it turns off Rust's own start-up files and
# linker, which the toolchain lacks.
# shellcheck disable=SC2086
set -- -C "linker=$rs_top/bin/$rs_linker" ${rs_cpu:+-C target-cpu=$rs_cpu} ${rs_features:+-C target-feature=$rs_features} \
  "$@" $rs_flags
# rustc leaves out the compiler's own routines, and its library lacks some that C code calls, such as __clear_cache.
set -- "$@" -C link-arg=-lgcc -C link-arg=-lc
[ -z "$rs_unwinder" ] || set -- "$@" -C "link-arg=-L$rs_top/libexec/rust/unwinder"
# A library with C++ code finds the shared runtime beside it.
# shellcheck disable=SC2016
case $rs_kinds in *cdylib*) set -- "$@" -C 'link-arg=-Wl,-rpath,$ORIGIN' ;; esac
if [ -z "${CARGO_PKG_NAME-}" ] || [ "${0##*/}" != rustc ]; then exec "$rs_real" "$@"; fi

rs_scratch=$(mktemp -d) || exit
trap 'rm -rf "$rs_scratch"' EXIT
# rustc warns about the feature -d32 for each crate and no flag silences that, so the warning is filtered out.
compile() {
  if [ "$rs_features" != -d32 ]; then
    "$rs_real" "$@" || exit
    return
  fi
  mkfifo "$rs_scratch/said"
  grep --line-buffered -v '^{.*"message":"unstable feature specified[^"]*d32' <"$rs_scratch/said" >&2 &
  "$rs_real" "$@" 2>"$rs_scratch/said"
  rs_status=$?
  wait
  [ $rs_status = 0 ] || exit $rs_status
}
[ -n "${ROOTSMITH_LINK_RECORDS-}" ] || { compile "$@" && exit; }

# For a release's SBOM, each crate gets a list of itself and all that it links. It is written first, as Cargo starts
# the next crate before this one ends.
rs_lists=/tmp/rootsmith-crates
mkdir -p $rs_lists
rs_facts=$({
  echo "$CARGO_PKG_NAME@$CARGO_PKG_VERSION"
  printf %s "$rs_externs" | while read -r rs_file; do cat "$rs_lists/${rs_file%.*}" 2>/dev/null; done
} | sort -u)
case $rs_kinds in *lib*) echo "$rs_facts" >"$rs_lists/$rs_crate$rs_suffix" ;; esac

rs_records=$ROOTSMITH_LINK_RECORDS
ROOTSMITH_LINK_RECORDS=$rs_scratch/records
mkdir "$ROOTSMITH_LINK_RECORDS"
case $rs_kinds in *staticlib*) mkdir "$ROOTSMITH_LINK_RECORDS/partial" ;; esac
compile "$@"
for rs_record in "$ROOTSMITH_LINK_RECORDS"/*; do
  [ -d "$rs_record" ] || continue
  for rs_fact in $rs_facts; do : >"$rs_record/$rs_fact"; done
  cp -r "$rs_record" "$rs_records"
done
