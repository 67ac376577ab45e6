#include <elf.h>
#include <fmt/format.h>
#include <catch2/catch.hpp>
#include <cstring>

#include "archive/ar.hpp"
#include "archive/tar_writer.hpp"
#include "builtins/parameters.hpp"
#include "support/programs.hpp"
#include "target/table.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::builtins {
namespace {

using Files = std::map<std::string, std::string>;

// Small inputs, with something in them for each rule of a built-in to act on.
struct Samples {
  tree::MemoryContents contents;
  TempDir folder;

  // Each value is a file's text, or "-> TARGET" for a link. Files in a folder named "bin" are executable.
  tree::Tree files(const Files& texts) {
    tree::Tree made;
    for (const auto& [path, text] : texts) {
      made.put(path, text.starts_with("-> ")
                         ? tree::Entry::link(text.substr(3))
                         : tree::Entry::file(contents.add_text(text),
                                             path.find("bin/") != path.npos ? 0750 : 0640));
    }
    return made;
  }

  std::string tar(const Files& texts) {
    return rootsmith::collect([&](const Sink& sink) { archives::write_tar(files(texts), contents, sink); });
  }

  fs::path saved(const std::string& bytes) const {
    auto path = folder / sha256(bytes).hex();
    write_file(path, bytes);
    return path;
  }

  fs::path deb() {
    std::string bytes = "!<arch>\n";
    for (const auto& [name, data] :
         Files{{"control.tar", tar({{"control", "Package: a\n"}})}, {"data.tar", tar(system)}})
      bytes += archives::ar_header(name, data.size()) + data;
    return saved(bytes);
  }

  const Files system{{"etc/passwd", "root:x:0:0::/root:/bin/sh\n"},
                     {"etc/shadow", "root:*:::::::\n"},
                     {"lib/libc.so.6", "c"},
                     {"usr/bin/tool", "tool"},
                     {"usr/include/features.h", "#define\t__GLIBC__\t2\n#define\t__GLIBC_MINOR__\t17\n"},
                     {"usr/include/zlib.h", "z"},
                     {"usr/lib/libc.so", "GROUP ( /lib/libc.so.6 )"},
                     {"usr/lib/libdl.so", "-> /lib/libc.so.6"},
                     {"usr/lib/libz.la", "la"},
                     {"usr/lib/pkgconfig/z.pc", "prefix=/usr\n"}};
  const Files tools{
      {"bin/a-gcc", "gcc"},       {"bin/a-run", "run"},         {"lib/gone", "x"},
      {"lib/to-gone", "-> gone"}, {"libexec/1/plugin.so", "p"}, {"a/runtime/libgcc_s.so.1", "s"}};

  std::map<std::string, tree::Tree> packages() {
    return {{"dpkg all", files({{"control/control", "Package: dpkg\nEssential: yes\nDepends: base\n"},
                                {"data/usr/bin/dpkg", "d"},
                                {"data/usr/share/doc/dpkg/copyright", "Format: 1\n\nLicense: GPL-2+\n"}})},
            {"base all", files({{"control/control", "Package: base\n"},
                                {"data/bin/sh", "s"},
                                {"data/usr/share/doc/base/copyright", "/usr/share/common-licenses/BSD."}})},
            {"more all", files({{"control/control", "Package: more\nPre-Depends: base\n"},
                                {"data/usr/bin/tool", "tool"}})}};
  }

  static Json with_packages(const char* parameters) {
    auto json = Json::parse(parameters);
    for (const auto* name : {"base", "dpkg", "more"})
      json["packages"].push_back(package_json({.name = name, .version = "1", .architecture = "all"}));
    return json;
  }

  static Json with_target(Json json = Json::object()) {
    auto target = target::Table::shipped().parse("aarch64");
    target.glibc = "2.17";
    json["target"] = target_json(target);
    return json;
  }

  // The program's second segment comes after the debug data, as it does after patchelf.
  static std::string program_with_debug_data() {
    std::string bytes(0x30000, 'x');
    const auto put = [&](std::size_t at, const auto& record) {
      std::memcpy(bytes.data() + at, &record, sizeof record);
    };
    put(0, Elf64_Ehdr{.e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS64},
                      .e_type = ET_DYN,
                      .e_machine = EM_X86_64,
                      .e_phoff = 64,
                      .e_shoff = 0x29000,
                      .e_phnum = 2,
                      .e_shnum = 2});
    put(64, std::array{Elf64_Phdr{.p_filesz = 0x1000}, Elf64_Phdr{.p_offset = 0x2a000, .p_filesz = 0x1000}});
    put(0x29000, std::array{Elf64_Shdr{.sh_type = SHT_PROGBITS, .sh_offset = 0x1010, .sh_size = 0x27000},
                            Elf64_Shdr{.sh_type = SHT_DYNAMIC, .sh_offset = 0x2a000, .sh_size = 16}});
    return bytes;
  }

  tree::Tree base_image() {
    const auto digest = "sha256:" + sha256("layer").hex();
    return files(
        {{"config",
          R"({"config": {"Env": ["A=base", "PATH=/bin"], "Cmd": ["sh"]}, "rootfs": {"diff_ids": [")" +
              digest + "\"]}}"},
         {"image", R"({"layers": [{"mediaType": "application/vnd.docker.image.rootfs.diff.tar.gzip"}]})"},
         {"layer-001", "layer"}});
  }

  Context sample_for(std::string_view name) {
    const auto on = [&](Json parameters, std::map<std::string, tree::Tree> inputs,
                        std::vector<fs::path> downloads = {}) {
      return Context{"sample",
                     parameters.is_string() ? Json::parse(parameters.get<std::string>()) : parameters,
                     std::move(inputs), std::move(downloads), contents};
    };
    const auto on_system = [&](const Json& parameters) { return on(parameters, {{"files", files(system)}}); };
    const auto config = config_json({.platform = {"arm", "v7"},
                                     .env = {{"B", "own"}},
                                     .labels = {{"l", "m"}},
                                     .path_prefix = "/opt/bin:"});
    auto to_cut = packages();
    to_cut.insert({{"rootfs", files(system)}, {"base", files({{"lib/libc.so.6", "c"}, {"gone", ""}})}});
    const std::map<std::string_view, std::function<Context()>> samples{
        {"add-to-system",
         [&] {
           return on(
               R"({"users": [{"name": "me", "uid": 7, "gid": 8, "home": "/home/me", "shell": "/bin/sh"}],
            "files": [{"path": "a", "text": "a", "mode": 256, "uid": 7, "gid": 0}, {"path": "b", "link": "a", "uid": 0, "gid": 0},
                      {"path": "c", "input": "2", "name": "bin/a-gcc", "uid": 0, "gid": 1}]})",
               {{"system", files(system)}, {"2", files(tools)}});
         }},
        {"adopt-tools",
         [&] {
           return on(R"({"built_as": "a", "triple": "b", "exclude": ["lib/gone"]})",
                     {{"files", files(tools)}});
         }},
        {"audit", [&] { return on_system(with_target()); }},
        {"check-libc", [&] { return on_system(with_target()); }},
        {"check-machine", [&] { return on_system(with_target()); }},
        {"check-packages", [&] { return on(with_packages(R"({"subdirectory": "usr"})"), packages()); }},
        {"cut-debug-data",
         [&] {
           return on("{}", {{"files", files({{"bin/program", program_with_debug_data()},
                                             {"bin/script", std::string(100'000, '#')}})}});
         }},
        {"collect", [&] { return on_system(R"({"patterns": ["etc/*"]})"); }},
        {"compose",
         [&] {
           return on(
               R"({"parts": [{"input": "a", "at": "x", "from": "usr"}, {"input": "b", "at": "x/bin/tool", "from": "bin/a-gcc"}]})",
               {{"a", files(system)}, {"b", files(tools)}});
         }},
        {"cut-layers", [&] { return on(with_packages(R"({"count": 4})"), to_cut); }},
        {"cut-libc",
         [&] {
           return on_system(
               R"({"header_folders": "usr/include", "headers": "features.h", "library_folders": ["lib", "usr/lib"], "libraries": "libc.*", "other_files": "etc/passwd"})");
         }},
        {"debian-archives",
         [&] {
           return on(with_packages(R"({"first": ["dpkg"]})"), packages(), {"", "", ""});
         }},
        {"debian-essentials",
         [&] { return on(with_packages(R"({"merged_folders": ["bin"]})"), packages()); }},
        {"debian-guess", [&] { return on(with_packages(R"({"merged_folders": ["bin"]})"), packages()); }},
        {"debian-repack",
         [&] {
           auto rounds = files({{"stages", "--force-depends 0.deb 1.deb\n"}, {"1.deb", "as it is shipped"}});
           rounds.overlay(packages().at("dpkg all"), "0.deb");
           return on(R"({"gzip_control": false})", {{"rounds", rounds}});
         }},
        {"debian-rounds",
         [&] {
           auto all = packages();
           auto owned = tree::Entry::directory();
           owned.gid = 42;
           all.at("base all").put("data/srv", owned);
           return on(with_packages(R"({"first": ["dpkg"], "essential": true})"), all,
                     {saved("base"), "", ""});
         }},
        // The end-to-end tests pin this built-in's output for a real glibc.
        {"derive", [&] { return on_system(with_target()); }},
        {"downloads",
         [&] {
           return on(R"({"names": ["a", "b"]})", {}, {saved("1"), saved("2")});
         }},
        {"embed-sysroot",
         [&] {
           auto compilers = files(tools);
           compilers.overlay(files({{"bin/a-g++", "\177ELF"}}));
           return on(R"({"triple": "a", "shared_runtimes": false, "drivers": "bin/*-g++"})",
                     {{"sysroot", files(system)}, {"compilers", compilers}});
         }},
        {"follow-links",
         [&] {
           auto linked = files({{"bin/real", "program"}});
           linked.put("bin/other", tree::Entry::link("real"));
           linked.put("folder", tree::Entry::link("bin"));
           return on("{}", {{"files", linked}});
         }},
        {"dependency-licences",
         [&] {
           return on(
               R"({"dependencies": {"a@1": {"input": "offered", "folder": "a"}, "b@2": {"input": "source", "folder": "b"}}})",
               {{"offered", files({{"a/Cargo.toml", "package.license = 'MIT/ISC'"},
                                   {"a/LICENSE-MIT", "m"},
                                   {"a/a.rs", ""}})},
                {"source", files({{"b/copying", "-> ../COPYING"}, {"COPYING", "c"}})}});
         }},
        {"go-module",
         [&] {
           return on(R"({"path": "proxy/a.zip", "top": "a@v1"})", {},
                     {saved(tar({{"a@v1/LICENSE", "l"}, {"a@v1/license.go", "g"}}))});
         }},
        {"wheel-policy",
         [&] {
           return on(R"({"policies": [{"name": "a", "tags": ["a", "b"], "libraries": {}}, {"name": "c"}]})",
                     {{"files", files(system)}});
         }},
        {"holdings",
         [&] {
           const auto used = files({{"lib/libused.a", "!<arch>\nused"}});
           return on(
               R"({"records": "r", "origins": [{"kind": "library", "section": "library-used", "name": "used"},
                   {"kind": "library", "section": "library-idle", "name": "idle"},
                   {"kind": "system", "section": "sysroot"}]})",
               {{"files", files({{"libcopied.a", "!<arch>\ncopied"}})},
                {"links", files({{"r/partial/" + sha256("!<arch>\nused").hex(), ""}})},
                {"0 files", used},
                {"0 licences", files({{"COPYING", "free"}})},
                {"1 files", files({{"lib/libidle.a", "!<arch>\nidle"}})},
                {"2 files", files({{"lib/liba.a", "!<arch>\ncopied"}})},
                {"2 packages",
                 files({{"a/files/liba.a", "!<arch>\ncopied"}, {"a/licences/copyright", "c"}})}});
         }},
        {"apply-changes",
         [&] {
           return on("{}", {{"files", files(system)},
                            {"changes", files({{"files/usr/bin/tool", "tool"}, {"files/lib/new", "n"}})}});
         }},
        {"artifacts",
         [&] { return on_system(R"({"patterns": ["etc/*", "usr/lib/libz.la"], "exclude": "etc/shadow"})"); }},
        {"linked-files",
         [&] {
           return on("{}",
                     {{"files", files({{"a/bin/p", "\177ELF"}, {"a/text", "t"}, {"a/link", "-> text"}})}});
         }},
        {"package-layout",
         [&] {
           return on(R"({"name": "a", "prefix": ""})",
                     {{"files", files({{"d/bin/run", "#!/usr/bin/env python3\n"},
                                       {"d/etc/a", "e"},
                                       {"d/README", "r"},
                                       {"d/share/e", "-> ../etc/a"}})},
                      {"held", files({{"beside/licences/z/COPYING", "z"}})},
                      {"source", files({{"LICENSE", "l"}, {"main.c", ""}})}});
         }},
        {"package-binaries",
         [&] {
           auto inputs = packages();
           inputs["common"] = files({{"usr/share/common-licenses/BSD", "text"}});
           return on(with_packages("{}"), inputs);
         }},
        {"image-environment",
         [&] {
           return on({{"config", config}}, {{"base", base_image()}});
         }},
        {"image-layout",
         [&] {
           return on({{"name", "My_image"}, {"config", config}, {"layers", "one"}, {"compression", "zstd"}},
                     {{"base", base_image()}, {"one", files({{sha256("").hex(), "packed"}})}});
         }},
        {"inventory",
         [&] {
           auto inputs = packages();
           inputs["system"] = files({{"etc/os-release", "ID=a\nVERSION_ID=1\n"},
                                     {"lib/apk/db/installed", "P:musl\nV:1\nA:x\no:musl\n"},
                                     {"var/lib/dpkg/status", "Package: b\nVersion: 1\nSource: c (2)\n"}});
           return on(with_packages("{}"), inputs);
         }},
        {"licences", [&] { return on(with_packages("{}"), packages()); }},
        {"link-tools",
         [&] {
           return on(
               R"({"links": ["lib/p.so=libexec/*/plugin.so"], "remove": "a/runtime", "also_without_prefix": "a-", "only_with_prefix": "run"})",
               {{"files", files(tools)}});
         }},
        {"merge-packages",
         [&] {
           auto inputs = packages();
           inputs["more all"].overlay(
               files({{"control/postinst", "update-alternatives --install /usr/bin/t t /usr/bin/tool 1"}}));
           return on(
               with_packages(
                   R"({"prefix": "/", "subdirectory": "usr", "exclude": "share/doc/base", "alternatives": true})"),
               inputs);
         }},
        {"over-base",
         [&] {
           return on("{}", {{"base", files(system)}, {"files", files(tools)}});
         }},
        {"pack", [&] { return on_system(R"({"compression": "zstd"})"); }},
        {"pack-image",
         [&] {
           return on("{}", {{"files", files({{"manifest.json", R"([{"Config": "c"}])"}, {"c", "{}"}})}});
         }},
        {"record-packages",
         [&] {
           auto inputs = packages();
           inputs["system"] = files(system);
           return on(with_packages(R"({"stand_ins": "all=etc/*", "exclude": "**/more.list"})"), inputs);
         }},
        {"relocate", [&] { return on_system("{}"); }},
        {"select",
         [&] { return on_system(R"({"subdirectory": "usr", "include": "lib", "exclude": "**/*.la"})"); }},
        {"survey", [&] { return on_system(R"({"c": "lib/libc.*", "m": "lib/libm.*"})"); }},
        {"unpack-layers",
         [&] {
           return on("{}", {}, {saved(tar(system)), saved(tar({{"usr/.wh.lib", ""}, {"new", "n"}}))});
         }},
        {"unpack-package",
         [&] { return on(R"({"format": "deb", "file": "a.deb", "only": "usr/lib"})", {}, {deb()}); }},
        {"unpack-source",
         [&] {
           return on(R"({"inner": "*/in.tar", "exclude": "doc"})", {},
                     {saved(tar({{"top/in.tar", tar({{"a-1/doc/x", "x"}, {"a-1/bin/configure", "c"}})}}))});
         }},
        {"unpack-tarball", [&] { return on(R"({"subdirectory": "usr"})", {}, {saved(tar(system))}); }},
        {"write",
         [&] {
           return on(
               R"({"files": {"a/b": {"text": "b", "executable": true}, "c": {"link": "a"}, "d": {"text": ""}}})",
               {});
         }},
    };
    return samples.at(name)();
  }
};

// Old manifests rely on these digests. If one changes, add a revision to the table of built-ins, and a line
// here.
const std::map<std::string, std::string> fixed_digests{
    {"add-to-system 1", "79b8e077aeb622c9"},
    {"add-to-system 2", "79b8e077aeb622c9"},
    {"adopt-tools 1", "c1870b97be45331b"},
    {"audit 1", "25f5c2e53a131d31"},
    {"check-libc 1", "25f5c2e53a131d31"},
    {"check-machine 1", "25f5c2e53a131d31"},
    {"check-packages 1", "25f5c2e53a131d31"},
    {"collect 1", "68339daef0d43333"},
    {"collect 2", "68339daef0d43333"},
    {"apply-changes 1", "6b631897ddfe76e6"},
    {"artifacts 1", "df8df04d44d00c0f"},
    {"linked-files 1", "1a8c5df005b97ba2"},
    {"package-layout 1", "e7742267ba712b99"},
    {"compose 1", "ea7bfbe17d821194"},
    {"cut-debug-data 1", "c0552557f1695bdd"},
    {"cut-layers 1", "4588db35ed26dc0c"},
    {"cut-libc 1", "7222535ee8fd5885"},
    {"debian-archives 1", "3984f90524aa1170"},
    {"debian-essentials 1", "6babd37dd96224cf"},
    {"debian-guess 1", "ebdf16d08856aca3"},
    {"debian-repack 1", "b5cf5a96b3c0a715"},
    {"debian-rounds 1", "4575ef8a6ccc7ce2"},
    {"dependency-licences 1", "7abbc2496dbce04d"},
    {"go-module 1", "d2c136efea8c3f08"},
    {"wheel-policy 1", "f65b8122559ba065"},
    {"derive 1", "d2cfba4440f4db7e"},
    {"derive 2", "d2cfba4440f4db7e"},
    {"downloads 1", "f46bac3e7158abe3"},
    {"embed-sysroot 1", "b9a358d16128c407"},
    {"embed-sysroot 2", "f6e8879c9e171e27"},
    {"embed-sysroot 3", "b6ffea81f8858554"},
    {"follow-links 1", "23b90d29a9cb3ebf"},
    {"image-environment 1", "a59137687b4faf98"},
    {"holdings 1", "15502da48ff673e7"},
    {"package-binaries 1", "a50f91e035c04cb0"},
    {"image-layout 1", "4e056b5d64b29a77"},
    {"inventory 1", "0752ef3c35eb65ef"},
    {"licences 1", "94e6dafcc1af1a31"},
    {"link-tools 1", "9149c89c2a9d042f"},
    {"merge-packages 1", "0d78a07719abb170"},
    {"merge-packages 2", "2d5b573e667aa022"},
    {"over-base 1", "01577cf99f023456"},
    {"pack 1", "9dd005bf0ddc51e5"},
    {"pack 2", "9dd005bf0ddc51e5"},
    {"pack 3", "9dd005bf0ddc51e5"},
    {"pack-image 1", "1963043e139df7ee"},
    {"record-packages 1", "7eb44b9860d6feae"},
    {"relocate 1", "d2cfba4440f4db7e"},
    {"select 1", "ea9e09630849c276"},
    {"survey 1", "853b4c5491c8ad22"},
    {"unpack-layers 1", "b8e88274ffd84f60"},
    {"unpack-layers 2", "b8e88274ffd84f60"},
    {"unpack-package 1", "913ac0bcb5931c34"},
    {"unpack-package 2", "913ac0bcb5931c34"},
    {"unpack-source 1", "f14d6faef95fcf86"},
    {"unpack-source 2", "f14d6faef95fcf86"},
    {"unpack-tarball 1", "79aabede1fb225ce"},
    {"unpack-tarball 2", "79aabede1fb225ce"},
    {"write 1", "48fbc1eee235ff5e"},
};

TEST_CASE_METHOD(Samples, "every revision of every built-in gives the result that it always has") {
  CHECK(definitions().size() == fixed_digests.size());
  for (const auto& definition : definitions()) {
    const auto name = fmt::format("{} {}", definition.name, definition.revision);
    auto context = sample_for(definition.name);
    const auto result = definition.run(context);
    // For "pack", only the file's name is checked, which is the digest of its contents. Its bytes depend on
    // the compressor's version, which is part of the step's key.
    const auto digest =
        sha256(definition.name == "pack" ? result.entries().begin()->first : result.serialize())
            .hex()
            .substr(0, 16);
    CHECK(name + " " + digest ==
          name + " " + (fixed_digests.contains(name) ? fixed_digests.at(name) : "is not listed"));
  }
}

TEST_CASE_METHOD(Samples, "a wheel gets no policy that refuses a symbol of it") {
  test::shell(
      "echo 'void uncompress2(void); void f(void) { uncompress2(); }' | gcc -xc - -shared -nostdlib "
      "-Wl,--no-as-needed -lz -o "
      "z.so",
      folder.path());
  const auto parameters = Json::parse(R"({"policies": [
      {"name": "old", "tags": [], "libraries": {"libz.so.1": []}, "refused_symbols": {"libz.so.1": ["uncompress2"]}},
      {"name": "later", "tags": [], "libraries": {"libz.so.1": []}, "refused_symbols": {"libz.so.1": ["zcalloc"]}},
      {"name": "last", "tags": []}]})");
  Context context{
      "sample", parameters, {{"files", files({{"z.so", read_file(folder / "z.so")}})}}, {}, contents};
  const auto result = definition_of({"wheel-policy", 1}).run(context);
  CHECK(contents.read_text(result.find("system")->content.digest) == "later");
}

TEST_CASE_METHOD(Samples, "a user joins a group that has an empty password") {
  const auto parameters = Json::parse(
      R"({"files": [], "users": [{"name": "me", "uid": 7, "gid": 100, "home": "/home/me", "shell": "/bin/sh"}]})");
  const auto groups_at = [&](int revision) {
    Context context{
        "sample", parameters, {{"system", files({{"etc/group", "users::100:\n"}})}}, {}, contents};
    const auto result = definition_of({"add-to-system", revision}).run(context);
    return contents.read_text(result.find("etc/group")->content.digest);
  };
  CHECK(groups_at(2) == "users::100:\n");
  CHECK(groups_at(1) == "users::100:\nme:x:100:\n");
}

TEST_CASE_METHOD(Samples, "a source is unpacked only up to the member that its recipe names") {
  const auto parameters = Json::parse(R"({"inner": "", "exclude": [], "until": "b/end"})");
  Context context{
      "sample", parameters, {}, {saved(tar({{"top/a", "a"}, {"top/b/end", "b"}, {"top/c", "c"}}))}, contents};
  const auto source = definition_of({"unpack-source", 2}).run(context);
  CHECK(source.find("a") != nullptr);
  CHECK(source.find("b/end") == nullptr);
  CHECK(source.find("c") == nullptr);
}

TEST_CASE("the keys of audits and tarballs follow the rules and the compressor") {
  CHECK(make("audit", {}).implementation.size() == 64);
  CHECK(make("check-libc", {}).implementation == make("audit", {}).implementation);
  CHECK(make("pack", {{"compression", "zstd"}}).implementation ==
        archives::compressor_version(archives::Compression::zstd));
  CHECK_THROWS_WITH(definition_of({"pack", 99}), Catch::Contains("lacks revision 99"));
}

}  // namespace
}  // namespace rootsmith::builtins
