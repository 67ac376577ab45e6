#include "support/repositories.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/json.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {
namespace {

void run_tool(Strings command, const Strings& more = {}) {
  append(command, more);
  shell(R"("$@")", {}, command);
}

std::string as_lines(const Strings& lines) { return lines.empty() ? "" : join(lines, "\n") + "\n"; }

std::string control_of(const Deb& deb) {
  return fmt::format("Package: {}\nVersion: {}\nArchitecture: {}\nMaintainer: none\nDescription: none\n{}",
                     deb.name, deb.version, deb.architecture, as_lines(deb.fields));
}

}  // namespace

SigningKey::SigningKey(const Strings& options) : options_{"--batch", "--yes", "--homedir", home_.path()} {
  append(options_, options);
  fingerprint_ = trim(shell(R"(
    gpg "$@" --passphrase '' --quick-generate-key signer rsa2048 sign 1y
    gpg "$@" --export >public.gpg
    gpg "$@" --export --armor >public.asc
    gpg "$@" --list-keys --with-colons | awk -F: '$1 == "fpr" { print $10 }')",
                            home_.path(), options_));
}

SigningKey::~SigningKey() {
  run_process({.arguments = {"gpgconf", "--homedir", home_.path(), "--kill", "gpg-agent"}});
}

const SigningKey& SigningKey::current() {
  static const SigningKey key(Strings{});
  return key;
}

const SigningKey& SigningKey::stranger() {
  static const SigningKey key(Strings{});
  return key;
}

const SigningKey& SigningKey::expired() {
  static const SigningKey key(Strings{"--faked-system-time", "20120101T000000!"});
  return key;
}

void SigningKey::sign(const fs::path& file, const fs::path& signature, const Strings& how) const {
  Strings command{"gpg", "--armor", "--output", signature};
  append(command, options_);
  append(command, how);
  run_tool(command, {file});
}

void write_files(const Files& files, const fs::path& folder) {
  fs::create_directories(folder);
  for (const auto& [path, text] : files) {
    fs::create_directories(text == "/" ? folder / path : (folder / path).parent_path());
    if (text.starts_with("-> ")) {
      fs::create_symlink(text.substr(3), folder / path);
    } else if (text.starts_with("=> ")) {
      fs::create_hard_link(folder / text.substr(3), folder / path);
    } else if (text != "/") {
      write_file(folder / path, text);
    }
  }
}

fs::path make_deb(const Deb& deb, const fs::path& folder) {
  const TempDir root;
  write_files(deb.files, root.path());
  write_file(root / "DEBIAN/control", control_of(deb));
  fs::create_directories(folder);
  auto file = folder / fmt::format("{}_{}_{}.deb", deb.name, deb.version.substr(deb.version.find(':') + 1),
                                   deb.architecture);
  shell(
      R"(chmod -R u=rwX,go=rX .; SOURCE_DATE_EPOCH=1 dpkg-deb --root-owner-group -z1 -Z"$1" --build . "$2")",
      root.path(), {deb.compression, file});
  return file;
}

void DebRepository::add(const std::vector<Deb>& debs) {
  for (const auto& deb : debs) {
    const auto file = make_deb(deb, root / "pool");
    const auto checksums = shell(R"(
      for kind in SHA512:sha512 MD5sum:md5 SHA1:sha1 SHA256:sha256; do
        sum=$("${kind#*:}sum" "$1")
        echo "${kind%:*}: ${sum%% *}"
      done)",
                                 {}, {file});
    stanzas.push_back(fmt::format("{}Filename: pool/{}\nSize: {}\n{}", control_of(deb),
                                  file.filename().string(), fs::file_size(file), checksums));
  }
}

void DebRepository::publish() const {
  const auto folder = suite_folder();
  const auto index = "main/binary-" + architecture + "/Packages";
  remove_tree(folder);
  write_file(folder / index, join(stanzas, "\n"));
  write_file(folder / "Release", fmt::format("Codename: {}\nArchitectures: {}\nComponents: main\n{}", suite,
                                             architecture, as_lines(release_fields)));
  // As in Debian's archive, the plain index is listed and not served.
  shell(R"(
    "$1" -1 -k "$2"
    for kind in MD5Sum:md5 SHA1:sha1 SHA256:sha256; do
      echo "${kind%:*}:"
      "${kind#*:}sum" "$2"* | while read -r sum file; do echo " $sum $(stat -c %s "$file") $file"; done
    done >>Release
    rm "$2")",
        folder, {compressor, index});
  if (key == nullptr) return;
  key->sign(folder / "Release", folder / (detached ? "Release.gpg" : "InRelease"),
            {"--digest-algo", signature_hash, detached ? "--detach-sign" : "--clearsign"});
}

fs::path make_rpm(const Rpm& rpm, const fs::path& folder) {
  const TempDir work;
  write_files(rpm.files, work / "files");
  Strings listed;
  for (const auto& [path, text] : rpm.files) listed.push_back((text == "/" ? "%dir /" : "/") + path);
  write_file(work / "package.spec",
             fmt::format("Name: {}\nVersion: {}\nRelease: 1\nSummary: none\nLicense: MIT\nAutoReqProv: no\n{}"
                         "%description\n%install\ncp -a %{{_topdir}}/files/. %{{buildroot}}\n%files\n{}",
                         rpm.name, rpm.version, as_lines(rpm.tags), as_lines(listed)) +
                 rpm.end);
  const auto name = fmt::format("{}-{}-1.{}.rpm", rpm.name, rpm.version, rpm.architecture);
  fs::create_directories(folder);
  shell(R"(
    HOME=$PWD rpmbuild -bb --quiet --nodeps --target "$1" -D "_topdir $PWD" -D "_tmppath $PWD" \
      -D "_binary_payload $2" -D '__os_install_post %{nil}' package.spec
    mv RPMS/*/*.rpm "$3")",
        work.path(), {rpm.architecture, rpm.payload, folder / name});
  return folder / name;
}

void sign_rpm(const fs::path& file, const SigningKey& key, const Strings& options) {
  run_tool({"rpmsign", "--addsign", file, "-D", "_gpg_name signer", "-D",
            "__gpg " + find_program("gpg").value().string(), "-D",
            "_gpg_sign_cmd_extra_args " + shell_join(key.options())},
           options);
}

void publish_rpms(const fs::path& root, const SigningKey* key, const Strings& createrepo_options) {
  remove_tree(root / "repodata");
  run_tool({"createrepo_c", "--quiet", "--no-database", root}, createrepo_options);
  if (key != nullptr) key->sign(root / "repodata/repomd.xml", root / "repodata/repomd.xml.asc");
}

fs::path add_to_channel(const CondaPackage& package, const fs::path& channel) {
  Json record{{"name", package.name}, {"version", package.version}, {"build", "0"},
              {"build_number", 0},    {"depends", package.depends}, {"subdir", "noarch"},
              {"license", "MIT"},     {"noarch", "generic"}};
  const TempDir work;
  write_files(package.files, work / "files");
  write_file(work / "files/info/index.json", pretty(record));
  auto file = channel / "noarch" / fmt::format("{}-{}-0{}", package.name, package.version, package.extension);
  fs::create_directories(file.parent_path());
  const bool is_old = package.extension == ".tar.bz2";
  shell(is_old ? R"(tar -C files -cjf "$1" .)" : R"(
    echo '{"conda_pkg_format_version": 2}' >metadata.json
    tar -C files --zstd -cf info-package.tar.zst info
    tar -C files --zstd -cf pkg-package.tar.zst --exclude ./info .
    cmake -E tar cf "$1" --format=zip metadata.json *.tar.zst)",
        work.path(), {file});

  const auto index_file = channel / "noarch/repodata.json";
  auto index =
      fs::exists(index_file) ? Json::parse(read_file(index_file)) : Json{{"info", {{"subdir", "noarch"}}}};
  record["sha256"] = sha256_file(file).hex();
  record["size"] = fs::file_size(file);
  index[is_old ? "packages" : "packages.conda"][file.filename().string()] = record;
  write_file(index_file, pretty(index));
  return file;
}

}  // namespace rootsmith::test
