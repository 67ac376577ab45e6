#include "packages/conda/micromamba.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "archive/unpack.hpp"
#include "base/process.hpp"
#include "net/url.hpp"
#include "target/table.hpp"
#include "tree/folder.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::packages::conda {
namespace {

// Always the pinned one: another version might choose other packages.
fs::path fetch_micromamba(const fs::path& folder, Context& context) {
  auto program = folder / "bin/micromamba";
  if (fs::exists(program)) return program;
  static const std::map<std::string_view, std::string_view> digests{
      {"linux-64", "8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd"},
      {"linux-aarch64", "e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f"}};
  const auto platform = target::Table::shipped().parse(target::own_triple).architecture->conda;
  archives::Reader reader(
      context.downloads.fetch({.mirror = "conda-forge",
                               .path = fmt::format("{}/micromamba-2.9.0-0.tar.bz2", platform),
                               .sha256 = Digest::from_hex(digests.at(platform))}));
  tree::MemoryContents contents;
  const auto is_program = [](const std::string& path) { return path == "bin/micromamba"; };
  tree::write_folder(archives::unpack(reader, contents, is_program), contents, folder);
  return program;
}

// The log's first complaint names the packages; the rest, and "solver_problems", often do not.
std::string failure_text(const Json& answer, const Completed& result) {
  for (const auto& entry : answer.is_object() ? answer.value("log_history", Json::array()) : Json::array()) {
    const auto level = entry.value("level", "");
    if (level == "error" || level == "critical") return entry.value("message", "");
  }
  return std::string(trim(result.err));
}

}  // namespace

Micromamba::Micromamba(const spec::PackageSet& set, Context& context)
    : set_(set), folder_(context.store.scratch()) {
  if (set.architecture->conda.empty())
    throw Error(fmt::format("conda has no platform for {}", set.architecture->name));
  auto& fetcher = context.downloads.fetcher();
  for (const auto& repository : set.repositories) {
    fetcher.try_each(locate(repository), [&](const std::string& url) {
      // Every channel has this file.
      if (!fetcher.exists(net::join_url(url, "noarch/repodata.json")))
        throw Error("it has no noarch/repodata.json");
      channels_.push_back(url);
    });
  }
  program_ = fetch_micromamba(folder_.path().parent_path() / "micromamba-program", context);
}

Json Micromamba::ask(const Strings& arguments, const Strings& pins) const {
  // The channels go in a file and not in arguments, as a URL may hold credentials. JSON is valid YAML.
  const auto settings = folder_ / "settings.yaml";
  write_file(settings,
             pretty({{"channels", channels_}, {"pinned_packages", pins}, {"channel_priority", "strict"}}));
  // One root for the whole run, so that each channel's index is fetched once.
  const auto root = folder_.path().parent_path() / "micromamba";
  Process process{.arguments = {program_},
                  .environment = {{"CONDA_OVERRIDE_GLIBC", set_.glibc},
                                  {"CONDA_OVERRIDE_LINUX", "3.10"},
                                  {"CONDA_OVERRIDE_CUDA", ""},
                                  {"CONDA_OVERRIDE_ARCHSPEC", std::string(set_.architecture->name)},
                                  {"HOME", folder_.path()}}};
  append(process.arguments, arguments);
  append(process.arguments, {"--json", "--no-env", "--rc-file", settings, "--root-prefix", root, "--platform",
                             std::string(set_.architecture->conda)});
  if (const auto bundle =
          environment("CURL_CA_BUNDLE") ? environment("CURL_CA_BUNDLE") : environment("SSL_CERT_FILE")) {
    append(process.arguments, {"--cacert-path", *bundle});
  }
  const auto result = run_process(process);
  auto answer = Json::parse(result.out, nullptr, false);
  if (result.status == 0 && answer.is_object() && answer.value("success", true)) return answer;
  auto text = failure_text(answer, result);
  for (const auto& channel : channels_) text = replace_all(text, channel, net::without_credentials(channel));
  throw Error("micromamba could not choose the packages:\n  " + text,
              "Check the packages' names and versions.");
}

lock::Package Micromamba::package_of(const Json& record) const {
  const auto url = net::without_credentials(record.value("url", ""));
  const auto file = record.value("subdir", "") + "/" + record.value("fn", "");
  const auto channel = std::find_if(channels_.begin(), channels_.end(), [&](const std::string& address) {
    return channels_.size() == 1 ||
           url.starts_with(net::without_credentials(address + "/") + record.value("subdir", ""));
  });
  if (channel == channels_.end())
    throw Error("micromamba chose " + url + ", which is in none of the channels");
  const auto digest = Digest::parse(record.value("sha256", ""));
  if (!digest)
    throw Error("the channel gives no SHA-256 for " + file, "Pin the file by hash, under 'package_files'.");
  auto download = locate(set_.repositories.at(static_cast<std::size_t>(channel - channels_.begin())), file);
  download.sha256 = *digest;
  download.size = record.value("size", std::uint64_t{0});
  return {.format = lock::Format::conda,
          .name = record.at("name"),
          .version = record.at("version"),
          .architecture = record.value("subdir", ""),
          .license = record.value("license", ""),
          .download = download};
}

std::vector<lock::Package> Micromamba::solve(const Strings& requests, const Strings& pins) const {
  Strings arguments{"create", "--dry-run", "--yes", "--prefix", folder_ / "prefix"};
  append(arguments, requests);
  std::vector<lock::Package> packages;
  for (const auto& record : ask(arguments, pins).value(Json::json_pointer("/actions/LINK"), Json::array())) {
    packages.push_back(package_of(record));
  }
  return packages;
}

lock::Package Micromamba::find(const std::string& request) const {
  const auto records = ask({"search", request}, {}).value(Json::json_pointer("/result/pkgs"), Json::array());
  if (records.empty()) {
    throw Error(fmt::format("no channel has a package '{}' for {}", request, set_.architecture->conda),
                "Check its name and version.");
  }
  const auto build = [](const Json& record) {
    return std::tuple(record.value("build_number", 0), record.value("timestamp", 0LL),
                      record.value("fn", ""));
  };
  return package_of(
      *std::max_element(records.begin(), records.end(), [&](const Json& left, const Json& right) {
        const int order = compare_versions(left.at("version"), right.at("version"));
        return order != 0 ? order < 0 : build(left) < build(right);
      }));
}

}  // namespace rootsmith::packages::conda
