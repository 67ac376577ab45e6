# shellcheck shell=bash
# Shared by the recipes that compile. They start in /build and install under /out.
# BUILD, HOST and TARGET are GNU triples; PREFIX is where the result believes it lives.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh

# Makes the compilers under the given folder, named FROM-gcc and so on, callable as ALIASgcc.
alias_tools() {
  local folder=$1 from=$2 alias=$3 tool
  for tool in "$folder/bin/$from"-*; do
    ln -s "$tool" "/tmp/bin/$alias${tool#"$folder/bin/$from"-}"
  done
}

mkdir /tmp/bin
PATH=/tmp/bin:/opt/build-compiler/bin:$PATH
alias_tools /opt/build-compiler "$BUILD" ''
if [[ $HOST == "$BUILD" ]]; then
  PATH=$PATH:$PREFIX/bin
else
  alias_tools /opt/host-compiler "$HOST_COMPILER" "$HOST-"
  PATH=$PATH:/opt/host-compiler/bin
fi

export CFLAGS=-O2 CFLAGS_FOR_BUILD=-O1 CXXFLAGS_FOR_BUILD=-O1
# The compiler collects no garbage in its first 512 MB, whatever memory the machine has.
export CXXFLAGS='-O2 --param=ggc-min-heapsize=524288'
export LDFLAGS='-s -static-libstdc++ -static-libgcc' LDFLAGS_FOR_BUILD='-static-libstdc++ -static-libgcc'
export MAKEINFO=true CONFIG_SHELL=/bin/dash

# Removes what records the install folder, and points run paths at $ORIGIN.
make_relocatable() {
  rm -rf "/out$PREFIX/share/info" "/out$PREFIX/share/man"
  find "/out$PREFIX" \( -name '*.la' -o -name '*-gdb.py' \) -delete
  local file run_path folder folders relative
  while IFS= read -r -d '' file; do
    run_path=$(patchelf --print-rpath "$file" 2>/dev/null) || continue
    [[ -n $run_path ]] || continue
    relative=
    IFS=: read -ra folders <<<"$run_path"
    for folder in "${folders[@]}"; do
      [[ $folder == "$PREFIX"/* ]] || continue
      relative+=:\$ORIGIN/$(realpath -m --relative-to="${file%/*}" "/out$folder")
    done
    # Patch a copy, because hard links to one file at different depths need different run paths.
    cp -p "$file" /tmp/relocated
    patchelf --remove-rpath /tmp/relocated
    [[ -z $relative ]] || patchelf --set-rpath "${relative#:}" /tmp/relocated
    mv -f /tmp/relocated "$file"
  done < <(find "/out$PREFIX" -type f -perm -u+x -print0)
}
