// These cases compare the descriptions in systems/ with the real systems, where package mirrors have them.
#include <catch2/catch.hpp>

#include "real_loaders.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Workspace,
                 "Debian's files list only what its base image has, with the versions that it has") {
  // The base image has the packages of priority "required", and apt. Naming mawk keeps gawk out, and the
  // images need no usrmerge.
  const auto [release, more] = GENERATE(
      table<int, std::string>({{11, "e2fsprogs"}, {12, "e2fsprogs, usr-is-merged"}, {13, "sysvinit-utils"}}));
  CAPTURE(release);
  unpack_debian(
      *this, release,
      "apt, base-passwd, bash, bsdutils, coreutils, dpkg, grep, login, mawk, mount, ncurses-bin, passwd, "
      "perl-base, util-linux, " +
          more,
      "root");
  CHECK(sh(R"(rootsmith audit --describe root >real
    grep '^  lib' "$ROOTSMITH_DATA/systems/debian$1.yaml" | tee listed | grep -vxFf real || :)",
           {std::to_string(release)})
            .empty());
  CHECK(split(read_file(folder / "listed"), '\n').size() > 40);
}

TEST_CASE_METHOD(Workspace,
                 "the history of each libc dates no name later than a real release that exports it") {
  for (const auto& loader : all_loaders(*this)) {
    CAPTURE(loader.root);
    const auto unexpected = sh(R"(export LC_ALL=C
      awk '/^symbols:/ { on = 1 } /^bound_by/ { on = 1; release = 0 } /^#/ { next }
           /^  [0-9.]+:/ { release = $1; sub(":", "", release); next }
           on && /^  / { for (i = 1; i <= NF; i++) print release, $i }' "$ROOTSMITH_DATA/systems/libcs/$3.yaml" >all
      { cat all; echo $2 '~'; } | sort -sV -k1,1 | sed '/ ~$/,$d' | cut -d' ' -f2 | sort >expected
      find $1 -type f -size +8k -regextype egrep -regex '.*/(ld|lib(c|m|dl|rt|pthread))(-[^/]*)?\.so[.0-9]*' |
        xargs -n 1 nm -D --defined-only 2>/dev/null | awk '$2 != "A" && !/PRIVATE|placeholder/ { print $3 }' |
        sed 's/@.*//' | sort -u >real
      (($(wc -l <real) > 1500))
      comm -13 expected real | xargs)",
                               {loader.root, loader.version, loader.is_musl() ? "musl" : "glibc"});
    // Debian adds these functions to its own builds of musl.
    const std::string fts = "fts_children fts_close fts_open fts_read fts_set";
    const std::map<std::string, std::string> added{{"1.2.3", fts}, {"1.2.5", fts + " renameat2"}};
    CHECK(trim(unexpected) == (added.contains(loader.version) ? added.at(loader.version) : ""));
  }
}

}  // namespace
}  // namespace rootsmith::test
