#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "packages/conda/package_file.hpp"
#include "packages/deb/cross.hpp"
#include "packages/deb/package_file.hpp"
#include "packages/install.hpp"
#include "tree/path.hpp"

namespace rootsmith::packages {
namespace {

using tree::Entry;
using tree::Kind;
using tree::Tree;

struct Contribution {
  const Unpacked* package;
  Tree data;
};

// One package's entry for one path of the result. Several packages may claim the same path.
struct Claim {
  const Unpacked* package;
  const std::string* shipped_as;
  const Entry* entry;
};

Tree data_of(const Unpacked& unpacked, tree::Contents& contents, const std::string& prefix) {
  const auto& package = unpacked.package;
  if (package.format == lock::Format::conda) return conda::relocated_data(unpacked.tree, contents, prefix);
  const auto data = unpacked.tree.subtree("data");
  return deb::is_cross_package(package.name, package.architecture) ? deb::native_layout(data, contents)
                                                                   : data;
}

// The links of all packages, each where it ends up. A link may itself lie behind other links,
// so they are laid out again until nothing moves.
Tree settle_links(const std::vector<Contribution>& contributions) {
  std::multimap<std::string_view, const Entry*> links;
  for (const auto& contribution : contributions) {
    for (const auto& [path, entry] : contribution.data.entries()) {
      if (entry.kind == Kind::link) links.emplace(path, &entry);
    }
  }
  Tree settled;
  for (int round = 0; round < 16; ++round) {
    Tree next;
    for (const auto& [path, entry] : links) {
      const auto known = settled.resolve(path, false);
      const auto place = known ? next.resolve(*known, false) : std::nullopt;
      if (!place) continue;
      if (const auto* old = next.find(*place); old == nullptr || old->kind != Kind::link)
        next.put(*place, *entry);
    }
    if (next == settled) break;
    settled = std::move(next);
  }
  return settled;
}

using Claims = std::map<std::string, std::vector<Claim>>;

void stake_claims(const Contribution& contribution, const Tree& links, Claims& claims) {
  std::map<std::string, std::string> folders{{"", ""}};
  for (const auto& [path, entry] : contribution.data.entries()) {
    auto place = tree::join_path(folders.at(tree::parent_of(path)), tree::name_of(path));
    if (entry.kind == Kind::directory) {
      const auto behind = links.resolve(place);
      if (!behind) {
        throw Error(
            fmt::format("{} ships the folder '{}', where another package has a link that loops or "
                        "leaves the tree",
                        contribution.package->package.name, path));
      }
      place = folders[path] = *behind;
    }
    claims[place].push_back({contribution.package, &path, &entry});
  }
}

bool same_content(const Entry& left, const Entry& right) {
  return left.kind == right.kind && left.content == right.content && left.target == right.target;
}

// Null if they conflict.
const Entry* decide(const std::string& place, std::vector<Claim>& claims, const Tree& links,
                    const tree::Contents& contents) {
  if (claims.size() == 1) return claims[0].entry;
  // With a merged /usr, the link bin/x -> /usr/bin/x lands on the very file that it points to.
  const auto is_real = [&](const Claim& claim) {
    const auto& target = claim.entry->target;
    if (claim.entry->kind != Kind::link) return true;
    const auto from = target.starts_with('/') ? "" : tree::parent_of(*claim.shipped_as);
    return links.resolve((fs::path("/" + from) / target).lexically_normal().string(), false) != place;
  };
  if (std::any_of(claims.begin(), claims.end(), is_real)) std::erase_if(claims, std::not_fn(is_real));
  // Many packages list a folder only because their files are in it. One that gives it a special mode or owner
  // wins.
  std::stable_partition(claims.begin(), claims.end(),
                        [](const Claim& claim) { return *claim.entry != Entry(); });

  for (const auto& claim : claims) {
    const auto gives_way = [&](const Claim& other) {
      return same_content(*claim.entry, *other.entry) ||
             (claim.package->package.format == lock::Format::deb && other.entry->kind != Kind::directory &&
              deb::takes_over(*claim.package, *other.package, place, contents));
    };
    if (std::all_of(claims.begin(), claims.end(), gives_way)) return claim.entry;
  }
  return nullptr;
}

[[noreturn]] void refuse_conflict(const std::string& place, const std::vector<Claim>& claims) {
  const auto rival = std::find_if(claims.begin(), claims.end(), [&](const Claim& claim) {
    return !same_content(*claim.entry, *claims[0].entry);
  });
  throw Error(fmt::format("{} and {} both ship '{}', with different content, and neither replaces the other",
                          claims[0].package->package.name, rival->package->package.name, place),
              "Take one of them out, or exclude the path.");
}

}  // namespace

tree::Tree merge(const std::vector<Unpacked>& packages, tree::Contents& contents, const std::string& prefix,
                 const std::function<bool(const std::string&)>& will_go) {
  std::vector<Contribution> contributions;
  for (const auto& unpacked : packages) {
    contributions.push_back({&unpacked, with_context(unpacked.package.name,
                                                     [&] { return data_of(unpacked, contents, prefix); })});
  }
  std::sort(contributions.begin(), contributions.end(),
            [](const Contribution& left, const Contribution& right) {
              const auto key = [](const lock::Package& package) {
                return std::tie(package.name, package.architecture, package.version, package.download.sha256);
              };
              return key(left.package->package) < key(right.package->package);
            });

  const auto links = settle_links(contributions);
  Claims claims;
  for (const auto& contribution : contributions) stake_claims(contribution, links, claims);
  Tree merged;
  for (auto& [place, rivals] : claims) {
    if (const auto* winner = decide(place, rivals, links, contents)) {
      merged.put(place, *winner);
    } else if (!will_go || !will_go(place)) {
      refuse_conflict(place, rivals);
    }
  }
  return merged;
}

}  // namespace rootsmith::packages
