#include "build/last_build.hpp"

#include "action/key.hpp"
#include "archive/compress.hpp"
#include "base/secrets.hpp"
#include "build/export.hpp"
#include "build/file_stamp.hpp"
#include "execute/forecast.hpp"

namespace rootsmith::build {
namespace {

const std::time_t program_start = std::time(nullptr);

bool must_be_planned(const std::vector<PlanInputs>& inputs, const BuildOptions& options) {
  const auto& shared = options.shared;
  if (options.run.rebuild || options.run.afresh || options.remote || !shared.from.empty() ||
      !shared.to.empty() || !shared.trusted.empty())
    return true;
  // Only a plan knows which steps a secret goes to, and where the paths and links in a user's data lead.
  return secrets::any_known() || std::ranges::any_of(inputs, [](const PlanInputs& each) {
           const auto& spec = each.job.spec.document;
           return spec.contains("recipes") || spec.contains("targets") || spec.contains("systems");
         });
}

// Nothing if a file is so new that this process may have read it before it changed.
std::optional<Json> stamps_of_rootsmith() {
  std::vector<fs::path> files;
  for (const auto* folder : {"images", "patches", "recipes", "specs", "systems", "targets"}) {
    std::error_code unreadable;
    fs::recursive_directory_iterator item(files.emplace_back(shipped_data() / folder),
                                          fs::directory_options::follow_directory_symlink, unreadable);
    for (; !unreadable && item != end(item); item.increment(unreadable)) files.push_back(item->path());
    if (unreadable) return std::nullopt;
  }
  Json stamps{{"program", FileStamp("/proc/self/exe").text},
              {"zstd", archives::compressor_version(archives::Compression::zstd)}};
  for (const auto& file : files) {
    const FileStamp stamp(file);
    if (stamp.changed >= program_start) return std::nullopt;
    stamps[file.string()] = stamp.text;
  }
  return stamps;
}

Json describe_inputs(const PlanInputs& inputs) {
  const auto& trees = inputs.local.trees;
  return {inputs.only,
          inputs.job.spec.file.string(),
          inputs.job.spec.document,
          lock::serialize(inputs.job.lock),
          inputs.local.document,
          inputs.local.build_root,
          sha256(trees.embedded.serialize()).hex(),
          sha256(trees.packed.serialize()).hex(),
          trees.version,
          trees.commit,
          trees.wheels_version};
}

}  // namespace

LastBuild::LastBuild(const std::vector<PlanInputs>& inputs, const BuildOptions& options, store::Store& store)
    : store_(store), folder_(options.folder), name_("last build in " + fs::absolute(folder_).string()) {
  for (const auto& each : inputs) name_ += "\n" + each.job.spec.name;
  if (must_be_planned(inputs, options)) return;
  auto stamps = stamps_of_rootsmith();
  if (!stamps) return;
  auto all = Json::array({std::move(*stamps)});
  for (const auto& each : inputs) all.push_back(describe_inputs(each));
  inputs_ = action::key_of(all).hex();
}

std::optional<std::vector<Built>> LastBuild::if_current() const try {
  const auto noted = store_.read_note(name_);
  if (inputs_.empty() || !noted.is_object() || noted.at("inputs") != inputs_) return std::nullopt;
  for (const auto& [file, stamp] : noted.at("stamps").items()) {
    if (stamp != FileStamp(folder_ / file).text) return std::nullopt;
  }
  // Looking a result up also marks it as used, which keeps it from being cleaned up.
  for (const auto& [key, result] : noted.at("results").items()) {
    const auto digest = Digest::parse(key);
    const auto found = digest ? store_.find_result(*digest) : std::nullopt;
    if (!found || result != found->hex()) return std::nullopt;
  }
  std::vector<Built> all;
  for (const auto& each : noted.at("built")) {
    auto& built = all.emplace_back(Built{.name = each.at("name"), .warnings = each.at("warnings")});
    for (const auto& file : each.at("files")) built.files.push_back(folder_ / file.get<std::string>());
  }
  return all;
} catch (const Json::exception&) {
  return std::nullopt;
}

void LastBuild::note(const std::vector<StepPtr>& targets, const std::vector<Built>& built) {
  if (inputs_.empty()) return;
  Json noted{{"inputs", inputs_}, {"results", Json::object()}};
  for (const auto& each : built) {
    if (!each.failure.empty()) return;
    Strings files;
    for (const auto& file : each.files) files.push_back(file.filename());
    noted["built"].push_back({{"name", each.name}, {"files", files}, {"warnings", each.warnings}});
    // Stamp the records that this build did not write too, so that it is noticed if one appears.
    append(files, record_names(each.name));
    for (const auto& file : files) noted["stamps"][file] = FileStamp(folder_ / file).text;
  }
  const auto imported_keys = action::recipe_keys(targets);
  for (const auto& planned : execute::forecast(targets, store_)) {
    const auto key = planned.key.value_or(imported_keys.at(planned.step));
    const auto result = store_.find_result(key);
    if (!result) return;
    noted["results"][key.hex()] = result->hex();
  }
  store_.write_note(name_, noted);
}

}  // namespace rootsmith::build
