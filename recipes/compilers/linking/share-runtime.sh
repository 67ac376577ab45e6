# shellcheck shell=bash
# Makes one static runtime into two forms that act as one in a process.
#
# A program links the archive, and exports what it took of it. A shared library needs the shared runtime, which
# has the same members. The loader looks in the program first, and that goes for the shared runtime's own calls too:
#
#     app:       ios_init.o  locale.o  eh_throw.o           used by all
#     runtime:   ios_init.o  locale.o  eh_throw.o  fs_ops.o only fs_ops.o is used
#
# So each member is live in one place, with its state. That holds while members meet only through exported names.
# A runtime whose members share hidden state is first merged into one.
#
# Each function takes the runtime's name, and works on the folder of that name. `cc` and `ld` are the target's.
: "${cc:?}" "${ld:?}" "${runtime_folder:?}"

edit_elf() { perl /recipe/edit-elf.pl "$@"; }

# Takes the named members of an archive, or all.
open_runtime() {
  local name=$1 archive=$2
  mkdir "$name"
  (cd "$name" && "$TARGET-ar" x "$archive" "${@:3}")
  if (($# == 2)) && [[ $("$TARGET-ar" t "$archive" | sort | uniq -d) ]]; then
    echo "error: $archive has two members of one name." && return 1
  fi
}

# Joins the given members into one, which keeps the first one's name.
join_members() {
  "$ld" -r -S "$@" -o joined.o
  rm "$@"
  mv joined.o "$1"
}

merge_members() {
  set -- "$1/$1.o" "$1"/*
  join_members "${@:2}"
  [[ -e $1 ]] || mv "$2" "$1"
}

# Wraps functions of these members with those of a C file, which calls each original as rs_realNAME.
stand_before() {
  local source=$1 member
  shift
  "$cc" -O2 -fPIC -fexceptions -I. -c "/recipe/$source" -o before.o
  "$TARGET-nm" -u before.o | sed -n 's/.* rs_real\(.*\)/\1 rs_real\1/p' >real-names
  for member in "$@"; do "$TARGET-objcopy" --redefine-syms=real-names "$member"; done
  join_members "$@" before.o
}

# The argument is the member that has __cxa_thread_atexit.
keep_libraries_loaded() {
  if [[ -e $1 && ${GLIBC-} ]] && printf '%s\n' "$GLIBC" 2.17 | sort -CV; then stand_before keep-loaded.c "$1"; fi
}

# A member's constructors must run once, in its live copy, and before those of any library that uses it.
# The loader would run both copies', and the program's last. So start-once.c takes them over.
start_once() {
  local name=$1 member id priority
  while read -r member priority; do
    id=${member#*/}
    [[ $id == "$name.o" ]] || id=${name}_$id
    id=${id%%.*} id=${id//[^a-zA-Z0-9]/_}
    sed "s/@ID@/$id/g" /recipe/constructors.ld >constructors.ld
    "$ld" -r -T constructors.ld "$member" -o gathered.o
    edit_elf retype gathered.o
    "$cc" -O2 -fPIC -fsemantic-interposition -w -DID="$id" -DPRIORITY="$priority" -c /recipe/start-once.c
    "$ld" -r gathered.o start-once.o -o "$member"
  done < <("$TARGET-objdump" -h "$name"/* | awk '
    /file format/ { member = $1; sub(/:$/, "", member) }
    $2 ~ /^\.(init|fini)_array/ {
      given = split($2, parts, ".") == 3 ? parts[3] + 0 : 100
      if (!(member in first)) first[member] = 100
      if (given < first[member]) first[member] = given
    }
    END { for (member in first) print member, first[member] }')
}

exported_names() { edit_elf list "$1"/* | sort -u; }

# Formats the names on standard input for a linker's --dynamic-list or --version-script.
as_list() { echo '{' && sed 's/$/;/' && echo '};'; }

write_archive() {
  mkdir -p "${2%/*}"
  "$TARGET-ar" rcD "$2" "$1"/*
}

# The shared runtime is never unloaded, as another library may hold its objects. Further arguments go to the link.
write_shared_runtime() {
  local soname=lib$1-rootsmith.so.$MAJOR
  mkdir -p "$runtime_folder"
  "$cc" -shared -s "$1"/* -L"$runtime_folder" -o "$runtime_folder/$soname" \
    -Wl,-soname,"$soname",-z,defs,-z,text,-z,nodelete,--as-needed "${@:2}"
}

# Makes -lNAME mean the shared runtime, where this folder is searched. The further arguments join the script.
link_to_shared_runtime() {
  local name=$1 folder=$2 runtime=$3
  mkdir -p "$folder"
  runtime=$(realpath -m --relative-to="$folder" "$runtime_folder/lib$runtime-rootsmith.so.$MAJOR")
  # Without the semicolon, mold would take AS_NEEDED for a file.
  echo "; INPUT(AS_NEEDED($runtime) ${*:4})" >"$folder/lib$name.so"
}
