#include "net/mirrors.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "net/crate_registry.hpp"
#include "net/machine.hpp"
#include "net/url.hpp"

namespace rootsmith::net {
namespace {

fs::path config_file() {
  const auto home = environment("HOME").value_or("/nonexistent");
  return fs::path(environment("XDG_CONFIG_HOME").value_or(home + "/.config")) / "rootsmith/config.yaml";
}

// The text, or list of texts, below some keys of a YAML file.
Strings yaml_texts(const fs::path& file, const Strings& keys) {
  try {
    auto node = YAML::Load(read_file(file));
    for (const auto& key : keys) {
      if (node.IsNull()) return {};
      if (!node.IsMap())
        throw YAML::Exception(node.Mark(), "expected a map, with keys such as '" + key + "'");
      const auto child = std::as_const(node)[key];
      if (!child) return {};
      node.reset(child);
    }
    if (node.IsNull()) return {};
    return node.IsScalar() ? Strings{node.Scalar()} : node.as<Strings>();
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format("{}:{}: {}", file.string(), error.mark.line + 1, error.msg),
                     "Mirrors are written as 'mirrors: {NAME: URL}' or 'mirrors: {NAME: [URL, URL]}'.");
  }
}

Strings built_in(const std::string& name, const std::string& key) {
  return yaml_texts(shipped_data() / "specs/common/mirrors.yaml", {"mirrors", name, key});
}

Strings from_config(const std::string& name) {
  const auto file = config_file();
  std::error_code unreadable;
  if (!fs::exists(file, unreadable)) return {};
  if (const auto schema = yaml_texts(file, {"schema"}); !schema.empty() && schema != Strings{"1"}) {
    throw UsageError(file.string() + ": this rootsmith reads only schema 1", "Upgrade rootsmith.");
  }
  return yaml_texts(file, {"mirrors", name});
}

}  // namespace

std::string mirror_variable(const std::string& name) {
  std::string variable = "ROOTSMITH_MIRROR_";
  for (const unsigned char c : name)
    variable += std::isalnum(c) != 0 ? static_cast<char>(std::toupper(c)) : '_';
  return variable;
}

std::string public_address(const std::string& name) {
  const auto all = built_in(name, "public");
  return all.empty() ? "" : all[0];
}

std::string how_to_set_mirror(const std::string& name) {
  Strings remedies{
      fmt::format("Say where the mirror '{0}' is: pass --mirror {0}=URL, set {1}=URL, or add it to {2}.",
                  name, mirror_variable(name), config_file().string())};
  append(remedies, built_in(name, "instead"));
  return join(remedies, " ");
}

Strings Mirrors::from_options(const std::string& name) const {
  Strings urls;
  for (auto [next, last] = settings_.mirrors.equal_range(name); next != last; ++next)
    urls.push_back(next->second);
  append(urls, split(environment(mirror_variable(name)).value_or(""), ' '));
  return urls;
}

Strings Mirrors::from_machine(const std::string& name) const {
  Strings urls;
  if (const auto suites = built_in(name, "apt-suites"); !suites.empty()) {
    urls = apt_addresses(settings_.apt_folder, suites);
    // Vendors name their suites after Debian's too, so an address that ends in the name comes first.
    std::stable_partition(urls.begin(), urls.end(),
                          [&](const std::string& url) { return join_url(url, "").ends_with("/" + name); });
  }
  for (const auto& channel : built_in(name, "conda-channel")) append(urls, conda_addresses(channel));
  for (const auto& variable : built_in(name, "proxy-variable")) append(urls, proxy_addresses(variable));
  if (name == crates_mirror) append(urls, cargo_addresses());
  return urls;
}

bool Mirrors::find(const std::string& name, const std::string& date,
                   const std::function<bool(const std::string&)>& accept) {
  const std::array<std::function<Strings()>, 4> sources{
      [&] { return from_options(name); }, [&] { return from_config(name); },
      [&] { return from_machine(name); },
      [&] {
        return environment("ROOTSMITH_PUBLIC_MIRRORS") == "off" ? Strings{} : built_in(name, "public");
      }};
  std::set<std::string> offered;
  for (std::size_t rank = 0; rank < sources.size(); ++rank) {
    std::unique_lock lock(mutex_);
    const std::pair key(name, rank);
    if (!found_.contains(key)) found_.emplace(key, sources[rank]());
    const auto urls = found_.at(key);
    lock.unlock();
    for (auto url : urls) {
      if (date.empty() && url.find("{date}") != std::string::npos) continue;
      url = replace_all(url, "{date}", replace_all(date, "-", ""));
      if (url.find(":/") == std::string::npos) url = "file://" + join_url("", fs::absolute(url).string());
      url = join_url(url, "");
      if (offered.insert(url).second && accept(url)) return true;
    }
  }
  return false;
}

}  // namespace rootsmith::net
