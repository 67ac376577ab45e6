#include "explain/compare.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "base/documents.hpp"
#include "base/error.hpp"
#include "explain/content.hpp"
#include "explain/joined_contents.hpp"
#include "explain/trees.hpp"
#include "oci/image.hpp"
#include "oci/whiteouts.hpp"
#include "tree/folder.hpp"

namespace rootsmith::explain {
namespace {

// One side of a comparison.
struct Side {
  enum class Kind { file, folder, tarball, image, lock, manifest };

  fs::path path;
  Kind kind = Kind::file;
  // The lock or manifest itself, or an image's configuration.
  Json document;
  tree::Tree files;

  const char* kind_name() const {
    return std::array{"file", "folder", "tarball", "image", "lock", "manifest"}.at(
        static_cast<std::size_t>(kind));
  }
};

// Returns a scratch file with that content. The next call replaces it.
fs::path saved(const Digest& digest, const JoinedContents& contents) {
  AtomicFile file(contents.scratch());
  contents.read(digest, [&](std::string_view piece) { file.write(piece); });
  file.commit(contents.scratch() / "member");
  return contents.scratch() / "member";
}

void flatten_image(Side& side, JoinedContents& contents) {
  const auto layout = std::exchange(side.files, {});
  const auto read = [&](const Json& descriptor) {
    return parse_json(contents.read_text(oci::described_blob(descriptor).digest));
  };
  auto manifest = read(oci::image_in_layout(layout, contents));
  if (manifest.contains("manifests"))
    throw Error("it holds an index of images", "Take one out with 'skopeo copy'.");
  side.kind = Side::Kind::image;
  side.document = read(manifest.at("config"));
  for (const auto& layer : manifest.at("layers"))
    oci::apply_layer(side.files, {saved(oci::described_blob(layer).digest, contents)}, contents);
}

// A .deb's files go to the top, and those of its control archive to DEBIAN, as with dpkg-deb --raw-extract.
void flatten_deb(Side& side, JoinedContents& contents) {
  const auto members = std::exchange(side.files, {});
  for (const auto& [name, member] : members.entries()) {
    if (!name.starts_with("data.tar") && !name.starts_with("control.tar")) continue;
    archives::Reader reader(saved(member.content.digest, contents));
    side.files.overlay(archives::unpack(reader, contents), name.starts_with("data") ? "" : "DEBIAN");
  }
}

// Null unless the file is a lock or a manifest.
Json lock_or_manifest(const fs::path& path) {
  constexpr std::uintmax_t largest = 64 << 20;
  auto json = fs::file_size(path) > largest ? Json() : try_parse_json(read_document(path));
  return json.contains("sections") || (json.contains("outputs") && json.contains("lock")) ? json : Json();
}

bool is_archive(const fs::path& path) {
  try {
    return archives::Reader(path).next().has_value();
  } catch (const Error&) {
    return false;
  }
}

Side open_side(const fs::path& path, JoinedContents& contents) {
  Side side{path};
  if (fs::is_directory(path)) {
    side.kind = Side::Kind::folder;
    side.files = tree::read_folder(path, contents, tree::Modes::exact);
  } else if (is_archive(path)) {
    side.kind = Side::Kind::tarball;
    archives::Reader reader(path);
    side.files = archives::unpack(reader, contents);
    if (side.files.find("oci-layout") != nullptr && side.files.find("index.json") != nullptr) {
      with_context(path.string(), [&] { flatten_image(side, contents); });
    } else if (side.files.find("debian-binary") != nullptr) {
      with_context(path.string(), [&] { flatten_deb(side, contents); });
    }
  } else if (side.document = lock_or_manifest(path); !side.document.is_null()) {
    side.kind = side.document.contains("sections") ? Side::Kind::lock : Side::Kind::manifest;
  }
  return side;
}

Digest uncompressed_digest(const fs::path& path) {
  Hasher hasher;
  archives::Reader reader(path, archives::Reader::Format::compressed_stream);
  if (reader.next()) reader.read([&](std::string_view piece) { hasher.update(piece); });
  return hasher.finish();
}

Finding compression_alone(const std::string& subject) {
  return {"compression", subject, {"the same bytes once uncompressed"}};
}

Findings compare_outputs(const Side& before, const Side& after, const fs::path& scratch) {
  std::map<std::string, std::pair<Json, Json>> by_kind;
  for (const auto& output : before.document["outputs"]) by_kind[output.at("kind")].first = output;
  for (const auto& output : after.document["outputs"]) by_kind[output.at("kind")].second = output;
  Findings findings;
  for (const auto& [kind, pair] : by_kind) {
    const auto& [old, now] = pair;
    if (old.is_null() || now.is_null()) {
      findings.push_back({"output", kind, {old.is_null() ? "added" : "removed"}});
    } else if (old.at("uncompressed_sha256") != now.at("uncompressed_sha256")) {
      findings.push_back({"output", kind});
      const auto at_hand = [](const Side& side, const Json& output) {
        const auto file = side.path.parent_path() / output.at("file").get<std::string>();
        return fs::is_regular_file(file) && output.at("sha256") == sha256_file(file).hex() ? file
                                                                                           : fs::path();
      };
      if (const auto first = at_hand(before, old), second = at_hand(after, now);
          !first.empty() && !second.empty()) {
        add_findings(findings, compare(first, second, scratch));
      } else if (old.contains("files") && now.contains("files")) {
        add_findings(findings, compare_listings(old["files"], now["files"]));
      }
    } else if (old.at("sha256") != now.at("sha256")) {
      findings.push_back(compression_alone(kind));
    }
  }
  return findings;
}

Findings compare_packed(Side before, Side after, const JoinedContents& contents) {
  const bool images = before.kind == Side::Kind::image;
  if (images ? before.document == after.document
             : before.files == after.files && before.kind == Side::Kind::tarball &&
                   after.kind == Side::Kind::tarball &&
                   uncompressed_digest(before.path) == uncompressed_digest(after.path)) {
    return {compression_alone(before.path.filename())};
  }
  Findings findings;
  if (images) {
    for (const auto* key : {"rootfs", "history"}) {
      before.document.erase(key);
      after.document.erase(key);
    }
    findings = compare_settings(before.document, after.document);
  }
  add_findings(findings, compare_trees(before.files, after.files, contents));
  if (findings.empty() && before.kind != Side::Kind::folder && after.kind != Side::Kind::folder) {
    findings.push_back(
        {"packing",
         before.path.filename(),
         {images ? "the same files; their times, their layers or the history differ"
                 : "the same files; their times, their order or the archive's format differ"}});
  }
  return findings;
}

// The differences inside a tarball are listed after it, as ARCHIVE:SUBJECT.
Findings compare_folders(const Side& before, const Side& after, const JoinedContents& contents) {
  Findings findings;
  for (const auto& finding : compare_trees(before.files, after.files, contents)) {
    findings.push_back(finding);
    const auto& name = finding.subject;
    const auto is_tarball = [&](const Side& side) {
      return side.files.find(name)->kind == tree::Kind::file && is_archive(side.path / name);
    };
    if (finding.kind != "content" || name.find(".tar") == name.npos || !is_tarball(before) ||
        !is_tarball(after))
      continue;
    findings.back().details.clear();
    for (auto& inner : compare(before.path / name, after.path / name, contents.scratch()))
      findings.push_back({inner.kind, name + ":" + inner.subject, std::move(inner.details)});
  }
  return findings;
}

Findings compare_sides(const Side& before, const Side& after, const JoinedContents& contents) {
  const auto holds_files = [](const Side& side) {
    return side.kind == Side::Kind::tarball || side.kind == Side::Kind::folder;
  };
  if (before.kind != after.kind && !(holds_files(before) && holds_files(after))) {
    throw UsageError(fmt::format("{} ({}) and {} ({}) are not of one kind", before.path.string(),
                                 before.kind_name(), after.path.string(), after.kind_name()),
                     "Give two tarballs, images, folders, manifests or locks.");
  }
  if (before.kind == Side::Kind::folder && after.kind == Side::Kind::folder)
    return compare_folders(before, after, contents);
  if (holds_files(before) || before.kind == Side::Kind::image) return compare_packed(before, after, contents);
  Findings findings;
  if (before.kind == Side::Kind::lock) {
    findings = compare_locks(lock::parse(read_document(before.path), before.path),
                             lock::parse(read_document(after.path), after.path));
  } else if (before.kind == Side::Kind::manifest) {
    findings = compare_manifest_inputs(before.document, after.document);
    add_findings(findings, compare_outputs(before, after, contents.scratch()));
  }
  if (!findings.empty()) return findings;
  const bool fits = std::max(fs::file_size(before.path), fs::file_size(after.path)) <= largest_explained_file;
  findings.push_back({"content", before.path.filename(),
                      fits ? explain_content(read_file(before.path), read_file(after.path))
                           : Strings{"too large to look into"}});
  return findings;
}

}  // namespace

Findings compare(const fs::path& before, const fs::path& after, const fs::path& scratch) {
  for (const auto& path : {before, after}) {
    if (!fs::is_regular_file(path) && !fs::is_directory(path))
      throw UsageError(path.string() + ": there is no such file or folder");
  }
  if (fs::is_regular_file(before) && fs::is_regular_file(after) && sha256_file(before) == sha256_file(after))
    return {};
  JoinedContents contents(scratch);
  try {
    return compare_sides(open_side(before, contents), open_side(after, contents), contents);
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{} or {} is damaged: {}", before.string(), after.string(), error.what()));
  }
}

}  // namespace rootsmith::explain
