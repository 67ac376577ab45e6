# shellcheck shell=bash
# What the catalogue's libraries have in common.

# The flags by which each build system makes only a static or only a shared library.
declare -A linkage_flags=(
  [cmake static]=-DBUILD_SHARED_LIBS=OFF [cmake shared]=-DBUILD_SHARED_LIBS=ON
  [autotools static]='--disable-shared --with-pic' [autotools shared]=--disable-static
  [meson static]=--default-library=static [meson shared]=--default-library=shared
)

flags_for_linkage() { echo "${linkage_flags[$1 $2]-}"; }

# These libraries read untrusted data, so they are always hardened. The spec's own flags come later, and so win.
harden() {
  local flags="-O2 -fstack-protector-strong $1"
  [[ "${CPPFLAGS-} ${CFLAGS-} ${CXXFLAGS-}" =~ _FORTIFY_SOURCE|-O0|-fsanitize ]] || flags+=' -D_FORTIFY_SOURCE=2'
  export CFLAGS="$flags ${CFLAGS-}" CXXFLAGS="$flags ${CXXFLAGS-}" LDFLAGS="-Wl,-z,relro,-z,now ${LDFLAGS-}"
}

# Prints the libraries of $2 that the folder $1 has. An older lock lacks some of those that a recipe recommends.
those_in() {
  local name
  for name in $2; do
    ! compgen -G "$1/lib$name.[as]*" >/dev/null || printf '%s ' "$name"
  done
}

# The linker cannot see code that is in headers. So, for the SBOM, these headers are changed to leave the library's name
# in the .comment section of each object that includes them.
mark_headers() {
  local guard=ROOTSMITH_HAS_${1//[.-]/_} pattern patterns headers=()
  read -ra patterns <<<"$2"
  for pattern in "${patterns[@]}"; do readarray -tO "${#headers[@]}" headers < <(compgen -G "/out/usr/include/$pattern"); done
  ((${#headers[@]} > 0)) || { echo "error: no header like '$2' was installed. Correct the recipe's 'marked_headers'." && exit 1; }
  tee -a "${headers[@]}" >/dev/null <<END

#if defined __cplusplus && defined __ELF__ && !defined __CUDA_ARCH__ && !defined $guard
#define $guard
__asm__(".ident \"rootsmith-headers:$1\"");
#endif
END
}

# A static library does not say what it needs. So libNAME.so becomes a linker script that does, and -lNAME or
# any build system's search is enough. Each of `links` may use those after it, and `others`.
keep_linkage() {
  local linkage=$1 folder=$2 links others name
  read -ra links <<<"$3"
  read -ra others <<<"$4"
  rm -rf /out/usr/{bin,share/doc,share/info,share/man}
  while ((${#links[@]} > 0)); do
    name=lib${links[0]} links=("${links[@]:1}")
    if [[ $linkage == shared ]]; then
      rm -f "$folder/$name.a"
    else
      rm -f "$folder/$name".so*
      echo "GROUP($name.a AS_NEEDED(${links[*]/#/-l} ${others[*]/#/-l} -lm -lpthread -ldl -lrt))" >"$folder/$name.so"
      # Tells the toolchain's linker that a shared library must not export this archive's symbols.
      install -Dm644 /dev/null "/out/usr/share/private-archives/$name"
    fi
  done
}
