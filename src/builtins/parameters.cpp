#include "builtins/parameters.hpp"

#include "base/error.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

Selection Selection::in(const Context& context) {
  return {context.word("subdirectory"), context.words("include"), context.words("exclude")};
}

tree::Tree Selection::apply(const tree::Tree& whole) const {
  const auto* top = whole.follow(subdirectory);
  if (top == nullptr || top->kind != tree::Kind::directory) {
    throw Error("there is no folder '" + subdirectory + "'", "Correct 'subdirectory' in the spec.");
  }
  const tree::Patterns included(include);
  const tree::Patterns excluded(exclude);
  return whole.subtree(*whole.resolve(subdirectory)).filter([&](const std::string& path, const tree::Entry&) {
    return (include.empty() || included.match(path)) && !excluded.match(path);
  });
}

bool Selection::drops(const std::string& path) const {
  const auto inside = fs::path("/" + path).lexically_relative("/" + tree::normalize(subdirectory)).string();
  if (inside.starts_with("../")) return false;
  return tree::Patterns(exclude).match(inside) || !(include.empty() || tree::Patterns(include).match(inside));
}

Json target_json(const target::Target& target) {
  const auto& machine = *target.architecture;
  Json json{{"triple", target.triple},
            {"cpu", target.cpu},
            {"fpu", target.fpu},
            {"glibc", target.glibc},
            {"architecture", machine.port_name()},
            {"elf_machine", machine.elf_machine},
            {"bits", machine.bits},
            {"big_endian", machine.big_endian},
            {"loader", machine.loader},
            {"page_size", machine.page_size},
            {"oldest_derived_glibc", machine.oldest_derived_glibc}};
  if (!machine.libc.is_usual) json["libc"] = machine.libc;
  return json;
}

target::Target target_from(const Json& json) {
  const std::string port = json.at("architecture");
  const auto libc = json.contains("libc") ? json["libc"].get<target::Libc>() : target::usual_libc();
  const auto* machine =
      target::intern({.name = libc.is_usual ? port : port.substr(0, port.size() - libc.name.size() - 1),
                      .triple = json.at("triple"),
                      .libc = libc,
                      .multiarch = json.value("multiarch", ""),
                      .elf_machine = json.at("elf_machine"),
                      .bits = json.at("bits"),
                      .big_endian = json.at("big_endian"),
                      .loader = json.at("loader"),
                      .page_size = json.at("page_size"),
                      .cpu_levels = {json.at("cpu").get<std::string>()},
                      .oldest_derived_glibc = json.at("oldest_derived_glibc")});
  return {machine, json.at("triple"), json.at("cpu"), json.at("fpu"), json.at("glibc")};
}

Json config_json(const oci::Config& config) {
  return {{"architecture", config.platform.architecture},
          {"variant", config.platform.variant},
          {"env", config.env},
          {"labels", config.labels},
          {"entrypoint", config.entrypoint},
          {"cmd", config.cmd},
          {"user", config.user},
          {"workdir", config.workdir},
          {"path_prefix", config.path_prefix}};
}

oci::Config config_from(const Json& json) {
  return {{json.at("architecture"), json.at("variant")},
          json.at("env"),
          json.at("labels"),
          json.at("entrypoint"),
          json.at("cmd"),
          json.at("user"),
          json.at("workdir"),
          json.at("path_prefix")};
}

Json package_json(const lock::Package& package) {
  return {{"format", name_of(package.format)},
          {"name", package.name},
          {"version", package.version},
          {"arch", package.architecture}};
}

std::string package_input(const lock::Package& package) { return package.name + " " + package.architecture; }

std::vector<packages::Unpacked> take_packages(Context& context) {
  std::vector<packages::Unpacked> all;
  for (const auto& json : context.parameters.at("packages")) {
    const lock::Package package{lock::parse_format(json.at("format").get<std::string>()), json.at("name"),
                                json.at("version"), json.at("arch")};
    all.push_back({package, context.take(package_input(package))});
  }
  return all;
}

std::string compression_name(archives::Compression compression) {
  return compression == archives::Compression::zstd ? "zstd" : "gzip";
}

archives::Compression compression_from(const Json& name) {
  return name == "zstd" ? archives::Compression::zstd : archives::Compression::gzip;
}

}  // namespace rootsmith::builtins
