#include "release/export.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "release/manifest.hpp"
#include "release/provenance.hpp"
#include "release/sbom.hpp"

namespace rootsmith::release {
namespace {

// Changes whenever the file does: nobody can set a ctime back.
std::string stamp_of(const fs::path& file, const Digest& content) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return "missing";
  return fmt::format("{} {} {} {}.{}", content.hex(), status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

}  // namespace

void export_blob(const Digest& content, const fs::path& file, store::Store& store) {
  const auto note = "export " + fs::absolute(file).lexically_normal().string();
  if (store.read_note(note) == stamp_of(file, content)) return;
  AtomicFile copy(file.parent_path());
  store.read(content, [&](std::string_view piece) { copy.write(piece); });
  copy.commit(file);
  store.write_note(note, stamp_of(file, content));
}

std::vector<fs::path> export_outputs(const Graph& graph, const steps::Results& results,
                                     const fs::path& folder, store::Store& store) {
  AtomicFile::remove_abandoned(folder);
  std::vector<fs::path> files;
  std::string checksums;
  const auto add = [&](const std::string& name, const Digest& content) {
    export_blob(content, files.emplace_back(folder / name), store);
    checksums += content.hex() + "  " + name + "\n";
  };
  const auto manifest = make_manifest(graph, results, store);
  for (const auto& output : manifest["outputs"])
    add(output["file"], Digest::from_hex(output["sha256"].get<std::string>()));
  const auto& name = graph.job->spec.name;
  add(name + ".manifest.json", store.add_text(pretty(manifest)).digest);
  add(name + ".spdx.json", store.add_text(pretty(make_sbom(graph, manifest, results, store))).digest);
  add(name + ".provenance.json", store.add_text(pretty(make_provenance(graph, manifest))).digest);
  // Last, so that it is never there before the files that it vouches for.
  write_file(files.emplace_back(folder / (name + ".sha256")), checksums);
  return files;
}

}  // namespace rootsmith::release
