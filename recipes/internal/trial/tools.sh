# shellcheck shell=bash
# A small job for each program of a toolchain, by its name without the triple or "llvm-". $tool is the program.

says() { [[ $("$tool" "${@:2}" 2>&1) == *"$1"* ]]; }
links_with() { "$CC" -fuse-ld="$1" basics.c -lm -o "by-$1" && run "by-$1"; }
in_bitcode() { "$CC" -c -emit-llvm basics.c -o basics.bc; }

job_addr2line() { says basics.c: -e sample "0x$("$NM" sample | awk '$3 == "main" { print $1 }')"; }
job_ar() { "$tool" rc sample.a sample.o && says sample.o t sample.a; }
job_as() {
  if [[ $tool == llvm-* ]]; then
    "$CC" -S -emit-llvm basics.c && "$tool" basics.ll -o assembled.bc
  else
    "$CC" -S -x c - -o one.s <<<'int one = 1;' && "$tool" one.s -o one.o && [[ $("$NM" one.o) == *' one'* ]]
  fi
}
job_cxxfilt() { says 'f(int)' _Z1fi; }
job_cpp() { says 42 -DANSWER=42 <<<ANSWER; }
job_dis() { in_bitcode && says '@main(' basics.bc -o -; }
job_dwarfdump() { says DW_TAG_subprogram sample; }
job_dwp() { "$CC" -gdwarf-4 -gsplit-dwarf -c basics.c -o split.o && "$tool" split.dwo -o split.dwp && [[ -s split.dwp ]]; }
job_elfedit() { cp sample edited && "$tool" --output-osabi GNU edited && ! cmp -s sample edited; }
job_gcov_dump() { says FUNCTION counted.gcda; }
job_gcov_tool() { mkdir counts && cp counted.gcda counts && "$tool" merge counts counts -o twice && [[ -s twice/counted.gcda ]]; }
job_gprof() { "$CC" -pg -no-pie basics.c -lm -o timed && run timed && says 'Flat profile' timed; }
job_ld() { "$tool" -r sample.o -o relinked.o; }
job_ld_bfd() { job_ld; }
job_ld_gold() { links_with gold; }
job_ld_lld() { job_ld; }
job_link() { in_bitcode && says '@main(' -S basics.bc; }
job_llc() { in_bitcode && says main: basics.bc -o -; }
job_nm() { says ' T main' sample; }
job_objcopy() { "$tool" --strip-debug sample copied && run copied; }
job_objdump() { says '<main>:' -d sample; }
job_opt() { in_bitcode && says '@main(' -O2 -S basics.bc; }
job_ranlib() { "$AR" rcS index.a sample.o && "$tool" index.a && [[ $("$NM" --print-armap index.a) == *'main in '* ]]; }
job_readelf() { says NEEDED -d sample; }
job_readobj() { says NEEDED --dynamic-table sample; }
job_size() { says text sample; }
job_strings() { says basics.c sample; }
job_strip() { "$tool" sample -o stripped && run stripped; }
job_symbolizer() { job_addr2line; }
job_compiler() { "$tool" -fsyntax-only -x c - <<<'int one;'; }

# Fails unless each program that has a job does it. The checks of trial.sh use the rest.
check_tools() {
  local file tool job failed=0
  "$CC" -g -c basics.c -o sample.o && "$CC" sample.o -lm -o sample || return
  for file in "$PREFIX/bin/$TARGET"-* "$PREFIX"/bin/{llvm-*,ld.lld,llc,opt}; do
    tool=${file##*/}
    job=${tool#"$TARGET"-}
    job=${job#llvm-}
    case $job in
    cc | c++ | f95 | gcc-[0-9]*) job=compiler ;;
    gcc-*) job=${job#gcc-} ;;
    c++filt) job=cxxfilt ;;
    esac
    job=job_${job//[-.]/_}
    [[ -e $file && $(type -t "$job") == function ]] || continue
    (ulimit -t 120 && "$job") || { echo "error: $tool did not do its job." && failed=1; }
  done
  return $failed
}
