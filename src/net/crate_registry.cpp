#include "net/crate_registry.hpp"

#include <algorithm>

#include "base/documents.hpp"
#include "base/error.hpp"
#include "base/toml.hpp"
#include "net/url.hpp"

namespace rootsmith::net {
namespace {

std::string prefix_of_crate(const std::string& name) {
  if (name.size() < 3) return std::to_string(name.size());
  return name.size() == 3 ? "3/" + name.substr(0, 1) : name.substr(0, 2) + "/" + name.substr(2, 2);
}

std::string origin_of(const std::string& url) { return url.substr(0, url.find('/', url.find("://") + 3)); }

std::string setting_of(const Json& settings, const std::string& table, const std::string& name,
                       const std::string& key) {
  const auto place = Json::json_pointer() / table / name / key;
  return settings.contains(place) && settings[place].is_string() ? settings[place].get<std::string>() : "";
}

}  // namespace

bool is_crate(const Download& download) {
  return download.file_name().ends_with(".crate") &&
         (download.mirror == crates_mirror || download.url.starts_with(sparse_scheme));
}

std::string index_above(const std::string& url) { return url.substr(0, url.rfind('/', url.rfind('/') - 1)); }

std::string address_of_crate(const std::string& index, const std::string& config, const Download& crate) {
  const auto said = try_parse_json(config);
  if (!said.is_object() || !said.value("dl", Json()).is_string())
    throw Error("its config.json does not say where the crates are");
  const fs::path path = crate.mirror.empty() ? crate.url : crate.path;
  const auto name = path.parent_path().filename().string();
  std::string url = said["dl"];
  if (url.find('{') == std::string::npos) url = join_url(url, "") + "/{crate}/{version}/download";
  const std::map<std::string, std::string> markers{
      {"{crate}", name},
      {"{version}", path.stem().string().substr(name.size() + 1)},
      {"{prefix}", prefix_of_crate(name)},
      {"{lowerprefix}", lower_case(prefix_of_crate(name))},
      {"{sha256-checksum}", crate.sha256.hex()}};
  for (const auto& [marker, text] : markers) url = replace_all(url, marker, text);
  // The index's credentials are sent only to the index's own host.
  if (origin_of(url) == origin_of(without_user(index)))
    url.replace(0, origin_of(url).size(), origin_of(index));
  return url;
}

Strings replacements_of_crates_io(const Json& settings) {
  Strings names;
  for (auto name = setting_of(settings, "source", "crates-io", "replace-with");
       !name.empty() && std::ranges::count(names, name) == 0;
       name = setting_of(settings, "source", name, "replace-with"))
    names.push_back(name);
  return names;
}

Strings cargo_addresses() {
  const fs::path home =
      environment("CARGO_HOME").value_or(environment("HOME").value_or("/nonexistent") + "/.cargo");
  std::error_code unreadable;
  for (const auto& file : {home / "config", home / "config.toml"}) {
    if (!fs::is_regular_file(file, unreadable)) continue;
    const auto settings = parse_toml(read_document(file), file);
    const auto names = replacements_of_crates_io(settings);
    if (names.empty()) return {};
    for (const auto& url : {setting_of(settings, "source", names.back(), "registry"),
                            setting_of(settings, "registries", names.back(), "index")}) {
      if (url.starts_with(sparse_scheme)) return {url};
    }
  }
  return {};
}

}  // namespace rootsmith::net
