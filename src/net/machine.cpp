#include "net/machine.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "base/process.hpp"

namespace rootsmith::net {
namespace {

struct AptSource {
  Strings uris;
  Strings suites;
  Strings components;
};

Strings words_of(std::string_view text) {
  return split(replace_all(std::string(trim(text)), "\t", " "), ' ');
}

// Keeps blank lines, which end a stanza, and drops comment lines, which don't.
Strings lines_of(const fs::path& file) {
  if (::access(file.c_str(), R_OK) != 0 || fs::is_directory(file)) return {};
  auto lines = split(replace_all(read_file(file), "\n", " \n"), '\n');
  std::erase_if(lines, [](const std::string& line) { return trim(line).starts_with('#'); });
  return lines;
}

void read_one_line_sources(const fs::path& file, std::vector<AptSource>& sources) {
  for (auto line : lines_of(file)) {
    line = line.substr(0, line.find('#'));
    if (const auto open = line.find('['); open < line.find(":/")) line.erase(open, line.find(']') - open + 1);
    const auto words = words_of(line);
    if (words.size() >= 4) sources.push_back({{words[1]}, {words[2]}, {words.begin() + 3, words.end()}});
  }
}

void read_stanza_sources(const fs::path& file, std::vector<AptSource>& sources) {
  auto lines = lines_of(file);
  lines.emplace_back();
  std::map<std::string, Strings> fields;
  std::string name;
  for (auto& line : lines) {
    if (trim(line).empty()) {
      if (fields["enabled"] != Strings{"no"})
        sources.push_back({fields["uris"], fields["suites"], fields["components"]});
      fields.clear();
      continue;
    }
    if (line[0] != ' ' && line[0] != '\t') {
      name = lower_case(line.substr(0, line.find(':')));
      line.erase(0, name.size() + 1);
    }
    append(fields[name], words_of(line));
  }
}

void add_address(const std::string& uri, Strings& addresses) {
  if (uri.starts_with("http://") || uri.starts_with("https://") || uri.starts_with("file:/"))
    addresses.push_back(uri);
}

bool overlap(const Strings& left, const Strings& right) {
  return std::find_first_of(left.begin(), left.end(), right.begin(), right.end()) != left.end();
}

}  // namespace

Strings apt_addresses(const fs::path& apt_folder, const Strings& suites) {
  std::vector<AptSource> sources;
  read_one_line_sources(apt_folder / "sources.list", sources);
  std::error_code absent;
  const fs::directory_iterator listing(apt_folder / "sources.list.d", absent);
  for (const auto& file : std::set<fs::path>(begin(listing), end(listing))) {
    if (file.extension() == ".list") read_one_line_sources(file, sources);
    if (file.extension() == ".sources") read_stanza_sources(file, sources);
  }

  Strings addresses;
  for (const auto& source : sources) {
    if (!overlap(source.suites, suites) || !overlap(source.components, {"main"})) continue;
    for (const auto& uri : source.uris) {
      add_address(uri, addresses);
      // Cloud images keep their addresses in a list of their own.
      constexpr std::string_view listed = "mirror+file:";
      if (!uri.starts_with(listed)) continue;
      for (const auto& line : lines_of(uri.substr(listed.size()))) {
        if (const auto words = words_of(line); !words.empty()) add_address(words[0], addresses);
      }
    }
  }
  return addresses;
}

Strings proxy_addresses(const std::string& variable) {
  Strings addresses;
  for (const auto& url : split(replace_all(environment(variable).value_or(""), "|", ","), ','))
    add_address(url, addresses);
  return addresses;
}

Strings conda_addresses(const std::string& channel) {
  for (const auto* client : {"micromamba", "mamba", "conda"}) {
    if (!find_program(client)) continue;
    // A client reports only the channels that it is set to use.
    const auto result =
        run_process({.arguments = {client, "info", "--json"}, .environment = {{"CONDA_CHANNELS", channel}}});
    const auto info = Json::parse(result.out, nullptr, false);
    if (!info.is_object()) continue;
    Strings addresses;
    for (const auto& entry : info.value("channels", Json::array())) {
      const fs::path url = entry.is_string() ? entry.get<std::string>() : "";
      const auto address = url.parent_path();
      if (url.filename() == "noarch" && address.filename().string().find(channel) != std::string::npos) {
        add_address(address.string(), addresses);
      }
    }
    if (!addresses.empty()) return addresses;
  }
  return {};
}

}  // namespace rootsmith::net
