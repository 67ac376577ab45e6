#include <catch2/catch.hpp>
#include <random>

#include "archive/unpack.hpp"
#include "packages/install.hpp"
#include "support/programs.hpp"
#include "tree/difference.hpp"
#include "tree/folder.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::packages {
namespace {

struct Packer {
  // Turns the folder "in" into "archive".
  std::string pack;
  // This command unpacks "../archive" into the current folder.
  std::string unpack;
  std::optional<lock::Format> package;
  // This is false for zip, whose names our reader normalizes to composed Unicode, and for rpm, which takes
  // only UTF-8.
  bool keeps_any_name = true;
};

Packer tar_packer(const std::string& flags) {
  return {"tar -C in -cf archive " + flags + " .", "tar -xpf ../archive"};
}

Packer deb_packer(const std::string& compressor) {
  return {R"(cp -a in package; mkdir package/DEBIAN
    printf 'Package: a\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: a\n' >package/DEBIAN/control
    dpkg-deb --build -Z)" +
              compressor + " package archive",
          "dpkg-deb -x ../archive .", lock::Format::deb};
}

Packer rpm_packer(const std::string& payload) {
  return {
      R"(printf '%s\n' 'Name: a' 'Version: 1' 'Release: 1' 'Summary: a' 'License: MIT' 'BuildArch: noarch' 'AutoReqProv: no' \
      %description %install "cp -a $PWD/in/. %buildroot" %files '/*' >a.spec
    rpmbuild -bb a.spec -D "_topdir $PWD" -D '__os_install_post %nil' -D '_binary_payload )" +
          payload + "'; mv RPMS/*/* archive",
      "rpm2cpio ../archive | cpio --quiet -id", lock::Format::rpm, false};
}

class OtherReader {
 public:
  OtherReader(Packer packer, unsigned seed) : packer_(std::move(packer)), random_(seed) {
    fill_folder();
    test::shell("umask 022; " + packer_.pack, folder_.path());
    whole_ = read_file(folder_ / "archive");
  }

  // Returns copies that are cut short or have one byte changed, in the last few bytes or anywhere in the
  // second half.
  std::vector<std::string> damaged_copies() {
    std::vector<std::string> copies;
    for (const auto range : {std::size_t{12}, whole_.size() / 2}) {
      copies.push_back(whole_.substr(0, whole_.size() - 1 - random_() % range));
      copies.push_back(whole_);
      copies.back()[whole_.size() - 1 - random_() % range] ^= 0x10;
    }
    return copies;
  }

  const std::string& whole() const { return whole_; }

  // Returns the trees that the format's own tool and our reader unpack. A reader that refuses gives nullopt.
  std::pair<std::optional<tree::Tree>, std::optional<tree::Tree>> read(const std::string& bytes) {
    write_file(folder_ / "archive", bytes);
    std::pair<std::optional<tree::Tree>, std::optional<tree::Tree>> trees;
    if (test::shell("set -o pipefail; umask 022; rm -rf out; mkdir out; cd out; if " + packer_.unpack +
                        " >&2; then echo whole; fi",
                    folder_.path()) == "whole\n")
      trees.first = tree::read_folder(folder_ / "out", contents_, tree::Modes::exact);
    try {
      trees.second = ours();
    } catch (const Error& error) {
      UNSCOPED_INFO(error.what());
    }
    return trees;
  }

 private:
  tree::Tree ours() {
    tree::Tree owned;
    if (packer_.package) {
      owned = unpack({.format = *packer_.package}, {folder_ / "archive"}, contents_).subtree("data");
    } else {
      archives::Reader reader(folder_ / "archive");
      owned = archives::unpack(reader, contents_);
    }
    tree::Tree files;
    for (auto [path, entry] : owned.entries()) {
      entry.uid = entry.gid = 0;
      files.put(path, entry);
    }
    return files;
  }

  void fill_folder() {
    Strings names{"plain", "with space", "-dash", "caf\xc3\xa9", std::string(120, 'n')};
    if (packer_.keeps_any_name) names.insert(names.end(), {"cafe\xcc\x81", "caf\xe9", "back\\slash"});
    std::vector<fs::path> folders{folder_ / "in"};
    fs::path last_file;
    for (std::size_t count = 0; count < 40; ++count) {
      const auto parent = folders[random_() % folders.size()];
      const auto path = parent / (names[count % names.size()] + std::to_string(count));
      const auto kind = last_file.empty() ? 5 : random_() % 8;
      if (kind == 0) {
        fs::create_directory(folders.emplace_back(path));
        fs::permissions(path, fs::perms(0755));
      } else if (kind == 1) {
        fs::create_symlink(last_file.lexically_relative(parent), path);
      } else if (kind == 2) {
        fs::create_hard_link(last_file, path);
      } else {
        std::string content(kind == 3 ? 0 : random_() % 3000, '\0');
        for (auto& byte : content) byte = static_cast<char>('a' + random_() % 16);
        write_file(last_file = path, content);
        // Some files are sparse: they end in a hole, or are one hole.
        if (kind <= 4) fs::resize_file(path, random_() % 200'000 + content.size());
        fs::permissions(path, fs::perms(random_() % 2 == 0 ? 0644 : 0750));
      }
    }
  }

  Packer packer_;
  std::mt19937 random_;
  TempDir folder_;
  tree::MemoryContents contents_;
  std::string whole_;
};

TEST_CASE("an archive reads to the tree that its own tool gives, and is refused if that refuses it") {
  const auto packer =
      GENERATE(tar_packer("-SH gnu"), tar_packer("-SH pax"), tar_packer("-SH pax -z"), tar_packer("-J"),
               tar_packer("-j"), tar_packer("--zstd"), deb_packer("gzip"), deb_packer("xz"),
               deb_packer("zstd"), rpm_packer("w6.gzdio"), rpm_packer("w2.xzdio"),
               Packer{"cd in; zip -qry ../a.zip .; mv ../a.zip ../archive",
                      "LC_ALL=C.UTF-8 unzip -q ../archive",
                      {},
                      false});
  const unsigned seed = GENERATE(range(1U, 3U));
  CAPTURE(packer.pack, seed);
  OtherReader other(packer, seed);
  const auto [theirs, ours] = other.read(other.whole());
  REQUIRE((theirs && ours));
  CHECK(tree::summarize_differences(*theirs, *ours).empty());
  int number = 0;
  for (const auto& copy : other.damaged_copies()) {
    CAPTURE(++number);
    // Where the tool overlooks damage, we may still refuse.
    const auto [tolerated, accepted] = other.read(copy);
    if (!accepted) continue;
    CHECK(tolerated);
    if (tolerated) CHECK(tree::summarize_differences(*tolerated, *accepted).empty());
  }
}

}  // namespace
}  // namespace rootsmith::packages
