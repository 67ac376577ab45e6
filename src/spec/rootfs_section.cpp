#include "spec/rootfs_section.hpp"

#include <fmt/format.h>

#include "net/mirrors.hpp"
#include "net/url.hpp"
#include "spec/package_set.hpp"
#include "tree/attributes.hpp"

namespace rootsmith::spec {
namespace {

std::uint32_t number_or(const Value& value, std::uint32_t fallback) {
  return value ? static_cast<std::uint32_t>(std::stoul(value.text)) : fallback;
}

Rootfs::File read_added_file(const Value& value, std::size_t index) {
  const int origins = int{bool(value["text"])} + int{bool(value["from"])} + int{bool(value["link"])};
  const bool has_attributes = value["capabilities"] || value["attributes"];
  if (origins > 1 || (origins == 0 && (!has_attributes || value["mode"] || value["uid"] || value["gid"])))
    throw value.where.error("a file needs exactly one of 'text', 'from' and 'link'");
  if (value["link"] && has_attributes)
    throw value.where.error("a link has no attributes", "Give them to its target.");
  Rootfs::File file{.path = value["path"].text,
                    .link = value["link"].text,
                    .uid = number_or(value["uid"], 0),
                    .gid = number_or(value["gid"], 0),
                    .attributes = value["attributes"].text_map(),
                    .key = fmt::format("rootfs.files.{}.from", index)};
  if (const auto& capabilities = value["capabilities"]) {
    try {
      file.attributes[tree::capability_name] = tree::capability_bytes(capabilities.text);
    } catch (const Error& error) {
      throw capabilities.where.error(error.what(), error.remedy());
    }
  }
  if (value["text"]) file.text = value["text"].text;
  if (value["from"]) file.from = regular_file(value["from"]);
  if (value["mode"]) file.mode = std::stoul(replace_all(value["mode"].text, "o", ""), nullptr, 8);
  return file;
}

Rootfs::User read_user(const Value& value) {
  const auto uid = number_or(value["uid"], 0);
  return {.name = value["name"].text,
          .uid = uid,
          .gid = number_or(value["gid"], uid),
          .home = value["home"].text_or("/home/" + value["name"].text),
          .shell = value["shell"].text_or("/bin/sh")};
}

// A named mirror gets its first public address, so that the system is the same wherever it is built.
void add_apt_sources(const PackageSet& set, Rootfs& rootfs) {
  std::string lines;
  for (std::size_t i = 0; i < set.repositories.size(); ++i) {
    const auto& repository = set.repositories[i];
    const auto address = repository.mirror.empty() ? repository.url : net::public_address(repository.mirror);
    if (repository.type != Repository::Type::deb || address.empty() || !repository.keys.empty()) {
      throw repository.where.error(
          "apt_sources needs a deb repository with a 'url' or a public mirror, and no 'key' to fetch",
          "Write the sources yourself, under 'files'.");
    }
    const auto keyring = fmt::format("usr/share/keyrings/rootsmith-{}{}", i + 1,
                                     repository.keyring.extension() == ".asc" ? ".asc" : ".gpg");
    if (!repository.trusted) {
      rootfs.files.push_back({.path = keyring,
                              .from = repository.keyring,
                              .mode = 0644,
                              .key = fmt::format("rootfs.repositories.{}.keyring", i)});
    }
    lines += fmt::format(
        "deb [{}{}] {} {} {}\n", repository.trusted ? "trusted=yes" : "signed-by=/" + keyring,
        repository.archived ? " check-valid-until=no" : "",
        replace_all(net::join_url(net::without_credentials(address), repository.path), " ", "%20"),
        repository.suite, join(repository.components, " "));
  }
  rootfs.files.push_back({.path = "etc/apt/sources.list.d/rootsmith.list", .text = lines});
}

}  // namespace

void read_rootfs(const Value& section, const Value& image, const target::Table& targets, Spec& spec) {
  const auto& base = image["base"];
  Rootfs rootfs{.architecture = section["arch"] ? targets.find(section["arch"].text) : spec.host.architecture,
                .commands = section["commands"].texts(),
                .where = section.where};
  auto set = read_package_set(section, *rootfs.architecture);
  // Only Debian's packages have scripts that can be run, and they take the Essential ones for granted.
  const bool debian = !set.repositories.empty() && set.repositories.front().type == Repository::Type::deb;
  rootfs.configure = section["configure"].flag_or(debian);
  set.essential = section["essential"].flag_or(debian && rootfs.configure && !base);
  if (rootfs.configure) set.base = base.text;

  for (const auto& file : section["files"].items)
    rootfs.files.push_back(read_added_file(file, rootfs.files.size()));
  if (section["apt_sources"].flag_or(false)) add_apt_sources(set, rootfs);
  for (const auto& value : section["users"].items) {
    auto user = read_user(value);
    if (std::ranges::count(rootfs.users, user.name, &Rootfs::User::name) > 0) {
      throw value.where.error(fmt::format("the user '{}' is given twice", user.name));
    }
    rootfs.users.push_back(std::move(user));
  }
  if (base)
    spec.base = {base.text, rootfs.architecture, image["base_key"] ? regular_file(image["base_key"]) : "",
                 base.where};
  if (!base && installs_nothing(set) && rootfs.files.empty()) {
    throw section.where.error("rootfs would be empty", "Give it 'packages', 'package_files' or 'files'.");
  }
  spec.package_sets["rootfs"] = std::move(set);
  spec.rootfs = std::move(rootfs);
}

}  // namespace rootsmith::spec
