// libFuzzer's entry into the project's own parsers. ROOTSMITH_FUZZ names the target.
// An Error is a parser's right answer to bad input. Any other exception is a finding, as a crash is.
#include <cstdlib>
#include <map>

#include "action/graph_json.hpp"
#include "archive/unpack.hpp"
#include "attest/spdx_licences.hpp"
#include "audit/audit.hpp"
#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/relocation.hpp"
#include "dependencies/needs.hpp"
#include "derive/declarations.hpp"
#include "derive/objects.hpp"
#include "derive/stub.hpp"
#include "elf/file.hpp"
#include "execute/log_excerpt.hpp"
#include "explain/content.hpp"
#include "lock/lock.hpp"
#include "net/challenge.hpp"
#include "net/machine.hpp"
#include "net/url.hpp"
#include "oci/reference.hpp"
#include "packages/conda/package_file.hpp"
#include "packages/deb/control.hpp"
#include "packages/deb/release.hpp"
#include "packages/openpgp.hpp"
#include "packages/resolving.hpp"
#include "packages/rpm/database.hpp"
#include "packages/rpm/package_signature.hpp"
#include "packages/rpm/payload.hpp"
#include "spec/requirements.hpp"
#include "spec/spec.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith {
namespace {

using Parser = void (*)(std::string_view);

fs::path saved_as(const fs::path& name, std::string_view bytes) {
  static const TempDir folder;
  write_file(folder / name, bytes);
  return folder / name;
}

void audit_binary(std::string_view bytes) {
  tree::MemoryContents contents;
  tree::Tree files;
  files.put("binary", tree::Entry::file(contents.add_text(bytes)));
  for (const auto* name : {"aarch64", "armv7", "x86_64", "i686", "ppc64le", "riscv64", "s390x",
                           "arm64-apple-macos11", "x86_64-apple-macos"})
    audit::audit_tree(files, contents, {.target = audit::parse_any_target(name), .hardening = true}, 1);
}

void derive_library(std::string_view bytes) {
  const auto library = derive::interface_of(elf::read(bytes, elf::Detail::linking));
  for (const auto& [name, lowered] : derive::at_floor({{"libc.so.6", library}}, "2.17"))
    derive::write_stub(lowered);
}

void derive_archive(std::string_view bytes) {
  derive::Names gone{"getrandom", "memcpy"};
  derive::without_newer_members(bytes, "archive", gone);
}

void derive_header(std::string_view text) {
  derive::without_gone_names(std::string(text), {"getrandom", "fcntl64", "__fdelt_chk", "reallocarray"});
}

void relocate_files(std::string_view text) {
  tree::MemoryContents contents;
  tree::Tree sysroot;
  for (const auto* path : {"usr/lib/libc.so", "usr/lib/pkgconfig/a.pc"})
    sysroot.put(path, tree::Entry::file(contents.add_text(text)));
  builtins::relocate_pkg_config(sysroot, contents);
  builtins::relocate_sysroot(sysroot, contents);
}

void read_copyright(std::string_view text) {
  tree::MemoryContents contents;
  builtins::Context context{
      .parameters =
          Json::parse(R"({"packages": [{"format": "deb", "name": "a", "version": "1", "arch": "all"}]})"),
      .contents = contents};
  context.inputs["a all"] = context.only_file("data/usr/share/doc/a/copyright", std::string(text));
  builtins::licences(context);
}

void read_graph(std::string_view text) {
  try {
    to_json(action::graph_from_json(Json::parse(text)));
  } catch (const Json::exception&) {
    // This is no finding, because the real callers turn the exception into an Error.
  }
}

void read_log(std::string_view text) { execute::log_excerpt(text); }

void read_openpgp(std::string_view text) {
  packages::read_reports(std::string(text));
  packages::without_armor(text);
}

void read_file_name(std::string_view text) { packages::package_from_file_name({.url = std::string(text)}); }

void explain_change(std::string_view bytes) { explain::explain_content(bytes, std::string(bytes) + "!"); }

void load_spec(std::string_view text) { spec::load_all(saved_as("fuzzed.yaml", text)); }

void read_lock(std::string_view text) {
  const auto parsed = lock::parse(text, "fuzzed.lock");
  if (lock::parse(lock::serialize(parsed), "again.lock") != parsed) std::abort();
}

void read_tree(std::string_view text) { tree::Tree::parse(text); }

void unpack_archive(std::string_view bytes) {
  tree::MemoryContents contents;
  auto reader = archives::Reader::from_memory(bytes, "archive");
  const auto files = archives::unpack(reader, contents);
  if (tree::Tree::parse(files.serialize()) != files) std::abort();
}

void read_debian_index(std::string_view text) {
  audit::describe_deb(text);
  namespace deb = packages::deb;
  for (const auto paragraph : deb::split_stanzas(text)) {
    const deb::Stanza stanza(paragraph);
    deb::compare_versions(stanza["Version"], stanza["Source"]);
    deb::relation_names(stanza["Replaces"], stanza["Package"], stanza["Version"]);
    deb::listed_files(stanza["SHA256"]);
  }
}

void read_rpm_headers(std::string_view bytes) {
  packages::rpm::verify_package(bytes, [](std::string_view, std::string_view) {});
}

void record_rpm(std::string_view bytes) {
  tree::Tree system;
  packages::rpm::set_capabilities(system, std::string(bytes));
  packages::rpm::database_of({std::string(bytes)});
}

void unpack_rpm(std::string_view bytes) {
  audit::describe_rpm(bytes);
  tree::MemoryContents contents;
  packages::rpm::unpack({saved_as("fuzzed.rpm", bytes)}, contents, {});
}

void relocate_conda_package(std::string_view bytes) {
  tree::MemoryContents contents;
  const auto file = tree::Entry::file(contents.add_text(bytes));
  tree::Tree package;
  package.put("data/file", file);
  package.put(bytes.starts_with('{') ? "control/paths.json" : "control/has_prefix", file);
  packages::conda::relocated_data(package, contents, "/opt/prefix");
}

void read_apt_sources(std::string_view text) {
  saved_as("apt/sources.list.d/debian.sources", text);
  net::apt_addresses(saved_as("apt/sources.list", text).parent_path(), {"bookworm"});
}

void read_url(std::string_view text) {
  net::resolve_url(net::without_credentials(std::string(text)), net::join_url(text, text));
}

void read_capabilities(std::string_view text) { tree::capability_bytes(std::string(text)); }

void read_challenge(std::string_view text) { net::challenge_parameter(std::string(text), "realm"); }

void read_reference(std::string_view text) { oci::Reference::parse(std::string(text)).url(); }

void read_licence(std::string_view text) {
  static const attest::SpdxLicences fresh;
  attest::SpdxLicences(fresh).expression({std::string(text)});
}

void read_lock_of_project(std::string_view bytes) {
  tree::MemoryContents contents;
  tree::Tree files;
  for (const auto* name : {"Cargo.toml", "Cargo.lock", ".cargo/config.toml", "go.work", "go.sum"})
    files.put(name, tree::Entry::file(contents.add_text(bytes)));
  dependencies::read_needs(bytes.starts_with('[') ? "cargo" : "go", {files, contents}, {});
}

void read_requirement(std::string_view bytes) {
  spec::parse_requirement(std::string(bytes), {{"os_name", "posix"}});
}

const std::map<std::string, std::vector<Parser>> targets{
    {"binaries", {audit_binary, derive_library, derive_archive, explain_change}},
    {"texts", {derive_header, relocate_files, read_copyright, read_log, read_openpgp}},
    {"specs", {load_spec}},
    {"records", {read_lock, read_tree, read_graph, read_lock_of_project}},
    {"packages",
     {unpack_archive, read_debian_index, read_rpm_headers, record_rpm, unpack_rpm, relocate_conda_package}},
    {"names",
     {read_apt_sources, read_url, read_challenge, read_capabilities, read_reference, read_licence,
      read_file_name, read_requirement}},
};

}  // namespace
}  // namespace rootsmith

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const auto* name = std::getenv("ROOTSMITH_FUZZ");
  static const auto& parsers = rootsmith::targets.at(name != nullptr ? name : "");
  for (const auto parse : parsers) {
    try {
      parse({bytes, size});
    } catch (const rootsmith::Error&) {
      continue;
    }
  }
  return 0;
}
