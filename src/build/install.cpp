#include "build/install.hpp"

#include "tree/difference.hpp"
#include "tree/folder.hpp"

namespace rootsmith::build {
namespace {

// Holds the installed tree, so that a later installation can tell what is its own to replace.
constexpr auto installed_record = ".rootsmith-installed";

// Keeps no content.
class DigestsOnly : public tree::Contents {
 public:
  tree::Blob add(const Producer& producer) override {
    Hasher hasher;
    producer([&](std::string_view piece) { hasher.update(piece); });
    return {hasher.finish(), hasher.size()};
  }
  void read(const Digest&, const Sink&) const override {
    throw std::logic_error("DigestsOnly holds no contents");
  }
};

void require_replaceable(const fs::path& folder) {
  if (!fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder))) return;
  if (!fs::is_regular_file(folder / installed_record))
    throw UsageError(folder.string() + " exists, and is not a toolchain that rootsmith installed",
                     "Choose a new or empty folder.");
  DigestsOnly digests;
  auto present = tree::read_folder(folder, digests);
  present.erase(installed_record);
  for (const auto& [path, change] :
       differences(tree::Tree::parse(read_file(folder / installed_record)), present)) {
    if (change != tree::Difference::Change::added && change != tree::Difference::Change::content) continue;
    throw UsageError((folder / path).string() +
                         " was added or changed after the toolchain was installed, and would be lost",
                     "Move it out, or choose another folder.");
  }
}

// Written beside the folder first, so that a failure leaves the old toolchain whole.
void replace_folder(const fs::path& folder, const tree::Tree& files, const store::Store& store) {
  fs::create_directories(folder);
  const TempDir beside(fs::canonical(folder).parent_path());
  tree::write_folder(files, store, beside / "new");
  write_file(beside / "new" / installed_record, files.serialize());
  // The folder itself stays, as it may be someone's working folder.
  for (const auto& [from, to] : {std::pair(folder, beside / "old"), std::pair(beside / "new", folder)}) {
    fs::create_directories(to);
    const fs::directory_iterator listing(from);
    for (const auto& item : std::vector<fs::path>(begin(listing), end(listing)))
      fs::rename(item, to / item.filename());
  }
}

}  // namespace

void install(const Job& job, const fs::path& folder, const BuildOptions& options, store::Store& store,
             store::Downloads& downloads) {
  if (!job.spec.has_toolchain())
    throw spec::Location{job.spec.file, 1}.error("this spec has no toolchain to install",
                                                 recipe::spellings::how_to_get_a_compiler);
  require_replaceable(folder);
  action::Graph graph;
  const auto plan_it = [&] {
    const auto local = read_local_files(job.spec, store).trees;
    graph = {{plan::plan_installation(job.spec, job.lock, local)}};
    store_local_trees(graph.targets(), local, store);
    return graph.targets();
  };
  const auto write_it = [&](const execute::Outcome& outcome) {
    require_built(job.spec.name, graph.targets(), outcome);
    // Again, as a build may take an hour.
    require_replaceable(folder);
    replace_folder(folder, store.read_tree(outcome.results.at(graph.outputs[0].step.get())), store);
  };
  run_targets(plan_it, write_it, options, store, downloads);
}

}  // namespace rootsmith::build
