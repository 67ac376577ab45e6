#include "spec/package_set.hpp"

#include <fmt/format.h>

namespace rootsmith::spec {
namespace {

void check_file_address(const Value& value) {
  const bool by_url = value["url"] && !value["mirror"] && !value["path"];
  const bool by_mirror = !value["url"] && value["mirror"] && value["path"];
  if (!by_url && !by_mirror)
    throw value.where.error("a file to fetch needs either 'url', or 'mirror' and 'path'");
}

void refuse_keys(const Value& repository, const Strings& keys) {
  for (const auto& key : keys) {
    if (!repository[key]) continue;
    throw repository[key].where.error(
        fmt::format("a repository of type {} takes no '{}'", repository["type"].text, key), "Remove it.");
  }
}

void read_signers(const Value& value, Repository& repository) {
  if (value["keyring"]) repository.keyring = regular_file(value["keyring"]);
  for (const auto& key : value["key"].items) {
    check_file_address(key);
    repository.keys.push_back(
        {key["mirror"].text, key["path"].text, key["url"].text, key["fingerprint"].text});
  }
  if (int{!repository.keyring.empty()} + int{!repository.keys.empty()} + int{repository.trusted} != 1) {
    throw value.where.error("a repository needs exactly one of 'keyring', 'key' and 'trusted: true'",
                            "Debian's keys are shipped, such as 'keyring: common/keys/debian-12.gpg'.");
  }
}

}  // namespace

fs::path regular_file(const Value& value) {
  if (!fs::is_regular_file(value.file))
    throw value.where.error(fmt::format("'{}' is not a file", value.text));
  return value.file;
}

Download read_download(const Value& value) {
  check_file_address(value);
  return {.mirror = value["mirror"].text,
          .path = value["path"].text,
          .url = value["url"].text,
          .sha256 = value["sha256"] ? Digest::from_hex(value["sha256"].text) : Digest{}};
}

Checkout read_checkout(const Value& section, const std::string& key, std::string place) {
  const auto& folder = section[key];
  if (!fs::is_directory(folder.file))
    throw folder.where.error(fmt::format("{}.{}: '{}' is not a folder", section.key, key, folder.text));
  return {folder.file,      section["commit"].text, section["include"].texts(), section["exclude"].texts(),
          std::move(place), section.where};
}

Repository read_repository(const Value& value) {
  Repository repository{.mirror = value["mirror"].text,
                        .url = value["url"].text,
                        .path = value["path"].text,
                        .suite = value["suite"].text,
                        .components = value["components"].texts(),
                        .trusted = value["trusted"].flag_or(false),
                        .archived = value["archived"].flag_or(false),
                        .cross = value["cross"].flag_or(false),
                        .recommended = value["recommended"].flag_or(false),
                        .where = value.where};
  if (repository.mirror.empty() == repository.url.empty()) {
    throw value.where.error("a repository needs either 'mirror' or 'url'");
  }
  if (value["type"].text == "conda") {
    repository.type = Repository::Type::conda;
    refuse_keys(value, {"suite", "components", "keyring", "key", "cross", "recommended"});
    return repository;
  }
  if (value["type"].text == "rpm") {
    repository.type = Repository::Type::rpm;
    refuse_keys(value, {"suite", "components", "cross", "recommended"});
  } else if (repository.suite.empty()) {
    throw value.where.error("a repository of type deb lacks the key 'suite'", "For example: suite: bookworm");
  } else if (repository.components.empty() && !repository.suite.ends_with('/')) {
    repository.components = {"main"};
  }
  read_signers(value, repository);
  return repository;
}

PackageSet read_package_set(const Value& section, const target::Architecture& architecture) {
  PackageSet set{.architecture = &architecture,
                 .packages = section["packages"].texts(),
                 .recommended = section["recommended"].texts(),
                 .dependencies = section["dependencies"].flag_or(true),
                 .essential = section["essential"].flag_or(false),
                 .subdirectory = section["subdirectory"].text,
                 .include = section["include"].texts(),
                 .exclude = section["exclude"].texts(),
                 .where = section["packages"] ? section["packages"].where : section.where};
  for (const auto& file : section["package_files"].items) set.files.push_back(read_download(file));
  for (const auto& value : section["repositories"].items) {
    const auto repository = read_repository(value);
    if (!set.repositories.empty() && repository.type != set.repositories.front().type) {
      throw value.where.error(
          fmt::format("the repositories of {} must all be of one type", section.key),
          "'repositories:' replaces the inherited ones, and 'repositories+:' adds to them.");
    }
    if (repository.type == Repository::Type::conda && architecture.conda.empty()) {
      throw value.where.error(fmt::format("conda has no packages for {}", architecture.name));
    }
    set.repositories.push_back(repository);
  }
  if (set.repositories.empty() && (!set.packages.empty() || set.essential)) {
    throw set.where.error(section.key + " has packages but no 'repositories'");
  }
  return set;
}

}  // namespace rootsmith::spec
