#include "packages/deb/release.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "base/progress.hpp"
#include "net/url.hpp"
#include "packages/deb/control.hpp"
#include "packages/signature.hpp"
#include "tree/path.hpp"

namespace rootsmith::packages::deb {
namespace {

constexpr std::array index_suffixes{".xz", ".zst", ".gz", ".bz2", ""};

// As apt has it: with no components, the suite is a folder that holds the indexes.
bool is_flat(const spec::Repository& repository) {
  return repository.components.empty() || repository.suite.ends_with('/');
}

std::string suite_folder(const spec::Repository& repository) {
  return is_flat(repository) ? repository.suite : "dists/" + repository.suite;
}

std::optional<std::tm> time_in(std::string_view field) {
  std::tm time{};
  if (::strptime(std::string(field).c_str(), "%a, %d %b %Y %H:%M:%S", &time) == nullptr) return std::nullopt;
  return time;
}

// A good signature does not show that a mirror sent the suite that was asked for, or today's state of it.
void check_release(const Stanza& release, const spec::Repository& repository) {
  const auto wanted = repository.suite.substr(0, repository.suite.find('/'));
  const auto is_wanted = [&](std::string_view name) { return name.substr(0, name.find('/')) == wanted; };
  const auto codename = release["Codename"];
  if (!is_flat(repository) && !codename.empty() && !is_wanted(codename) && !is_wanted(release["Suite"])) {
    throw Error(fmt::format("its Release file is that of '{}', not of '{}'", codename, repository.suite));
  }
  const std::string limit(release["Valid-Until"]);
  if (auto time = time_in(limit); !repository.archived && time && ::timegm(&*time) < std::time(nullptr)) {
    throw Error("its Release file expired on " + limit,
                "If the repository's life has ended, give it 'archived: true'. If not, the mirror is stale.");
  }
}

std::string signed_release(const std::string& url, const Verifier& verifier, net::Fetcher& fetcher) {
  if (const auto message = fetcher.get(net::join_url(url, "InRelease"))) {
    return with_context("InRelease", [&] { return verifier.verify_inline(*message); });
  }
  const auto release = fetcher.get(net::join_url(url, "Release"));
  if (!release) throw Error("it has neither InRelease nor Release");
  const auto signature = fetcher.get(net::join_url(url, "Release.gpg"));
  if (!signature)
    throw Error("its Release file is not signed", "To take it unsigned, give it 'trusted: true'.");
  with_context("Release", [&] { verifier.verify_detached(*release, *signature); });
  return *release;
}

std::string identity_of(const spec::Repository& repository) {
  const auto place = locate(repository, suite_folder(repository));
  Strings identity{place.mirror, place.path, place.url, repository.keyring,
                   fmt::format("{} {}", repository.trusted, repository.archived)};
  for (const auto& key : repository.keys) identity.push_back(key.fingerprint);
  return join(identity, "\n");
}

// Empty for a trusted repository that has none.
const std::string& release_of(const spec::Repository& repository, Context& context) {
  const auto place = locate(repository, suite_folder(repository));
  const auto key = identity_of(repository);
  if (context.verified_indexes.contains(key)) return context.verified_indexes.at(key);

  auto& fetcher = context.downloads.fetcher();
  std::optional<Verifier> verifier;
  if (!repository.trusted) verifier.emplace(repository, context);
  std::string text;
  fetcher.try_each(place, [&](const std::string& url) {
    text = verifier ? signed_release(url, *verifier, fetcher)
                    : fetcher.get(net::join_url(url, "Release")).value_or("");
    check_release(Stanza(text), repository);
  });
  return context.verified_indexes[key] = text;
}

std::string read_unlisted_index(const spec::Repository& repository, const std::string& path,
                                Context& context) {
  auto& fetcher = context.downloads.fetcher();
  std::optional<std::string> bytes;
  fetcher.try_each(locate(repository, suite_folder(repository) + "/" + path), [&](const std::string& url) {
    for (const auto* suffix : index_suffixes) {
      if ((bytes = fetcher.get(url + suffix))) return;
    }
    throw Error("not found, plain or compressed");
  });
  return decompress(*bytes, path);
}

std::string read_listed_index(const spec::Repository& repository, const Stanza& release,
                              const std::string& path, Context& context) {
  const auto files = listed_files(release["SHA256"]);
  std::exception_ptr first_failure;
  for (const auto* suffix : index_suffixes) {
    const auto listed = files.find(path + suffix);
    if (listed == files.end()) continue;
    Strings places{listed->first};
    // The name by hash still serves while the mirror is being updated.
    if (release["Acquire-By-Hash"] == "yes") {
      places.push_back(tree::parent_of(path) + "/by-hash/SHA256/" + listed->second.sha256.hex());
    }
    for (const auto& place : places) {
      auto index = locate(repository, suite_folder(repository) + "/" + place);
      index.sha256 = listed->second.sha256;
      index.size = listed->second.size;
      try {
        return read_index(index, context);
      } catch (const Error&) {
        if (!first_failure) first_failure = std::current_exception();
      }
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
  throw Error(fmt::format("the Release file of '{}' gives no SHA-256 for {}", repository.suite, path),
              fmt::format("Its components are '{}', and its architectures '{}'.", release["Components"],
                          release["Architectures"]));
}

}  // namespace

std::map<std::string, ListedFile> listed_files(std::string_view field) {
  std::map<std::string, ListedFile> files;
  for (const auto& line : split(field, '\n')) {
    const auto words = split(trim(line), ' ');
    const auto digest = words.size() == 3 ? Digest::parse(words[0]) : std::nullopt;
    if (digest) files[tree::normalize(words[2])] = {*digest, std::strtoull(words[1].c_str(), nullptr, 10)};
  }
  return files;
}

Strings architectures_of(const spec::Repository& repository, Context& context) {
  return split(Stanza(release_of(repository, context))["Architectures"], ' ');
}

std::string date_of(const spec::Repository& repository, Context& context) {
  const auto time = time_in(Stanza(release_of(repository, context))["Date"]);
  return time ? fmt::format("{:%Y-%m-%d}", *time) : "";
}

Strings read_indexes(const spec::Repository& repository, const std::string& name, Context& context) {
  const auto& release = release_of(repository, context);
  Strings texts;
  for (const auto& component : is_flat(repository) ? Strings{""} : repository.components) {
    const auto path = component.empty() ? tree::name_of(name) : component + "/" + name;
    texts.push_back(repository.trusted && release.empty()
                        ? read_unlisted_index(repository, path, context)
                        : read_listed_index(repository, Stanza(release), path, context));
  }
  return texts;
}

const Strings& source_indexes(const spec::Repository& repository, Context& context) {
  auto& texts = context.source_indexes[identity_of(repository) + "\n" + join(repository.components, " ")];
  if (texts.empty()) texts = read_indexes(repository, "source/Sources", context);
  return texts;
}

bool has_suite(const spec::Repository& repository, Context& context) {
  const auto key = identity_of(repository);
  if (context.verified_indexes.contains(key)) return true;
  if (context.absent_suites.contains(key)) return false;
  // S3 answers 403 for a file that it lacks, so a failure counts only if the other file is not served either.
  std::exception_ptr failure;
  for (const auto* name : {"/InRelease", "/Release"}) {
    try {
      if (is_served(locate(repository, suite_folder(repository) + name), context)) return true;
    } catch (const Error&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  progress::warn(fmt::format("no mirror has '{}', so its updates are left out", repository.suite));
  context.absent_suites.insert(key);
  return false;
}

}  // namespace rootsmith::packages::deb
