#include "packages/deb/alternatives.hpp"

#include <algorithm>
#include <charconv>

namespace rootsmith::packages::deb {
namespace {

// One call of update-alternatives --install.
struct Alternative {
  int priority = 0;
  // Each link and its target, the main one first.
  std::vector<std::pair<std::string, std::string>> links;
};

// The words of each command, without quotes, and with the script's own plain variables filled in.
std::vector<Strings> commands_of(std::string script) {
  script = replace_all(script, "\\\n", " ");
  std::erase_if(script, [](char each) { return each == '"' || each == '\''; });
  std::ranges::replace(script, '\t', ' ');
  // Backwards, so that $libdir is tried before $lib.
  std::map<std::string, std::string, std::greater<>> variables;
  std::vector<Strings> commands;
  for (auto line : split(script, '\n')) {
    for (const auto& [name, value] : variables)
      line = replace_all(replace_all(line, "${" + name + "}", value), "$" + name, value);
    for (const auto& command : split(line.substr(0, line.find('#')), ';')) {
      const auto& words = commands.emplace_back(split(command, ' '));
      if (const auto equals = words.size() == 1 ? words[0].find('=') : std::string::npos;
          equals != std::string::npos)
        variables[words[0].substr(0, equals)] = words[0].substr(equals + 1);
    }
  }
  return commands;
}

// Both --install and --slave are followed by a link, a name and a target. The first has a priority too.
Alternative alternative_in(const Strings& words) {
  Alternative found;
  if (std::ranges::none_of(words, [](const auto& word) { return word.ends_with("update-alternatives"); }))
    return found;
  for (std::size_t at = 0; at + 3 < words.size(); ++at) {
    if (words[at] == "--install" && at + 4 < words.size()) {
      std::from_chars(words[at + 4].data(), words[at + 4].data() + words[at + 4].size(), found.priority);
    } else if (words[at] != "--slave" || found.links.empty()) {
      continue;
    }
    found.links.emplace_back(words[at + 1], words[at + 3]);
  }
  return found;
}

}  // namespace

void add_alternatives(tree::Tree& merged, const std::vector<Unpacked>& packages,
                      const tree::Contents& contents) {
  std::map<std::string, Alternative> best;
  for (const auto& package : packages) {
    const auto* script = package.tree.find("control/postinst");
    if (script == nullptr || script->kind != tree::Kind::file) continue;
    for (const auto& words : commands_of(contents.read_text(script->content.digest))) {
      const auto offer = alternative_in(words);
      if (offer.links.empty() || merged.follow(offer.links[0].second) == nullptr) continue;
      auto& chosen = best.try_emplace(offer.links[0].first, offer).first->second;
      if (offer.priority > chosen.priority) chosen = offer;
    }
  }
  for (const auto& [main, chosen] : best) {
    for (const auto& [link, target] : chosen.links) {
      const bool is_plain = link.starts_with('/') && link.find_first_of("$`") == std::string::npos;
      const auto place = merged.resolve(link, false);
      if (is_plain && place && merged.find(*place) == nullptr && merged.follow(target) != nullptr)
        merged.put(*place, tree::Entry::link(target));
    }
  }
}

}  // namespace rootsmith::packages::deb
