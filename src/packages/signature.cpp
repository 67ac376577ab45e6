#include "packages/signature.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/process.hpp"
#include "packages/openpgp.hpp"

namespace rootsmith::packages {

Verifier::Verifier(const spec::Repository& repository, Context& context)
    : archived_(repository.archived), folder_(context.store.scratch()) {
  if (!repository.keyring.empty()) {
    with_context(repository.keyring.string(), [&] { add_keyring(read_file(repository.keyring), ""); });
  }
  auto& fetcher = context.downloads.fetcher();
  for (const auto& key : repository.keys) {
    fetcher.try_each({.mirror = key.mirror, .path = key.path, .url = key.url}, [&](const std::string& url) {
      const auto keys = fetcher.get(url);
      if (!keys) throw Error("the key was not found");
      add_keyring(*keys, key.fingerprint);
    });
  }
}

void Verifier::add_keyring(std::string_view keys, const std::string& fingerprint) {
  const auto file = folder_ / fmt::format("keys-{}.gpg", keyrings_.size());
  write_file(file, without_armor(keys));
  keyrings_.push_back({file, fingerprint});
}

std::string Verifier::verify(std::string_view input, const Strings& arguments) const {
  constexpr auto archive_remedy = "If the repository's life has ended, give it 'archived: true'.";
  std::optional<Error> near_miss;
  std::set<std::string> strangers;
  for (const auto& keyring : keyrings_) {
    // gpgv writes its status to a separate file, so that no signed text or key name can pass for a status
    // line.
    const auto status_file = folder_ / "status";
    const auto status = Descriptor::open(status_file, O_WRONLY | O_CREAT | O_TRUNC);
    Process gpgv{.arguments = {bundled_program("gpgv"), "--homedir", folder_.path(), "--status-fd", "3",
                               "--keyring", keyring.file},
                 .descriptors = {{3, status.get()}}};
    append(gpgv.arguments, arguments);
    const auto result = run_process(gpgv, input);
    const auto reports = read_reports(read_file(status_file));
    if (std::any_of(reports.begin(), reports.end(),
                    [](const auto& report) { return report.verdict == "BADSIG"; })) {
      throw Error("bad signature: these are not the bytes that were signed");
    }
    for (const auto& report : reports) {
      const bool pinned = keyring.fingerprint.empty() || keyring.fingerprint == report.primary_key ||
                          keyring.fingerprint == report.key;
      if (report.verdict == "REVKEYSIG") {
        near_miss.emplace("it is signed by the revoked key " + report.key);
      } else if (report.primary_key.empty() || !pinned) {
        strangers.insert(report.key);
      } else if (report.verdict != "GOODSIG" && !archived_) {
        near_miss.emplace("the key " + report.primary_key + " or its signature has expired", archive_remedy);
      } else if (report.weak_hash && !archived_) {
        near_miss.emplace("its signature uses SHA-1 or a hash as weak", archive_remedy);
      } else {
        return result.out;
      }
    }
  }
  if (near_miss) throw Error(*near_miss);
  throw Error(strangers.empty() ? "it has no signature that gpgv can read"
                                : fmt::format("it is signed by none of the spec's keys, but by {}",
                                              fmt::join(strangers, ", ")),
              "Check the repository's 'keyring' or 'key'.");
}

std::string Verifier::verify_inline(std::string_view message) const {
  return verify(message, {"--output", "-", "-"});
}

void Verifier::verify_detached(std::string_view data, std::string_view signature) const {
  const auto file = folder_ / "signature";
  write_file(file, signature);
  verify(data, {file, "-"});
}

}  // namespace rootsmith::packages
