#include "build/export.hpp"

#include "attest/provenance.hpp"
#include "attest/sbom.hpp"
#include "attest/vex.hpp"
#include "build/file_stamp.hpp"

namespace rootsmith::build {
namespace {

std::string stamp_of(const fs::path& file, const Digest& content) {
  return content.hex() + " " + FileStamp(file).text;
}

std::string note_for(const fs::path& file) {
  return "export " + fs::absolute(file).lexically_normal().string();
}

}  // namespace

bool was_exported(const fs::path& file, const store::Store& store) {
  const auto stamp = store.read_note(note_for(file));
  return stamp.is_string() &&
         stamp == stamp_of(file, Digest::from_hex(stamp.get<std::string>().substr(0, 64)));
}

void export_blob(const Digest& content, const fs::path& file, store::Store& store) {
  const auto note = note_for(file);
  if (store.read_note(note) == stamp_of(file, content)) return;
  AtomicFile copy(file.parent_path());
  store.read(content, [&](std::string_view piece) { copy.write(piece); });
  copy.commit(file);
  store.write_note(note, stamp_of(file, content));
}

Strings record_names(const std::string& spec_name) {
  return {spec_name + ".manifest.json", spec_name + ".spdx.json", spec_name + ".provenance.json",
          spec_name + ".vex.json", spec_name + ".sha256"};
}

std::vector<fs::path> export_outputs(const PlannedBuild& build, const Json& manifest,
                                     const action::Results& results, const fs::path& folder,
                                     store::Store& store) {
  AtomicFile::remove_abandoned(folder);
  std::vector<fs::path> files;
  std::string checksums;
  const auto add = [&](const std::string& name, const Digest& content) {
    export_blob(content, files.emplace_back(folder / name), store);
    checksums += content.hex() + "  " + name + "\n";
  };
  for (const auto& output : manifest["outputs"])
    add(output["file"], Digest::from_hex(output["sha256"].get<std::string>()));
  const auto records = record_names(build.spec.name);
  add(records[0], store.add_text(pretty(manifest)).digest);
  add(records[1], store.add_text(pretty(make_sbom(build, manifest, results, store))).digest);
  add(records[2], store.add_text(pretty(make_provenance(build, manifest))).digest);
  if (const auto vex = make_vex(build, manifest, results, store); !vex.is_null()) {
    add(records[3], store.add_text(pretty(vex)).digest);
  } else {
    // A VEX file from an earlier build would claim fixes that this build may lack.
    fs::remove(folder / records[3]);
  }
  // The checksums are written last, so that they never exist before the files that they vouch for.
  write_file(files.emplace_back(folder / records[4]), checksums);
  return files;
}

}  // namespace rootsmith::build
