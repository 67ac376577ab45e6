#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "tree/attributes.hpp"

struct archive;

namespace rootsmith::archives {

struct Member {
  enum class Type { directory, file, link, hard_link, special };

  // As the archive spells it.
  std::string path;
  Type type = Type::file;
  std::uint32_t mode = 0;
  std::uint32_t uid = 0;
  std::uint32_t gid = 0;
  std::uint64_t size = 0;
  std::string target;
  tree::Attributes attributes;
};

enum class Reading {
  exact,
  // As revision 1 of the built-ins does. It leaves a stream's end and gzip's sums unchecked, empties a sparse
  // file that is all hole, and composes Unicode names.
  lenient,
};

struct File {
  fs::path path;
  Reading reading = Reading::exact;
};

// Reads tar, ar, cpio, zip and the payload of an RPM, with any usual compression.
class Reader {
 public:
  enum class Format {
    archive,
    // One member: the decompressed bytes of whatever it is.
    compressed_stream,
  };

  explicit Reader(const File& file, Format format = Format::archive);
  explicit Reader(const fs::path& file, Format format = Format::archive) : Reader(File{file}, format) {}
  // The archive inside `outer`'s current member, as in .deb and .conda files.
  static Reader nested(Reader& outer, Format format = Format::archive);
  // The bytes must outlive the reader.
  static Reader from_memory(std::string_view bytes, const std::string& name, Format format = Format::archive);

  std::optional<Member> next();
  // The current member's content.
  void read(const Sink& sink);
  std::string read_all();
  // The next piece of the current member. It is empty at the end.
  std::string_view read_some();
  const std::string& name() const { return name_; }

  // If false, members have no extended attributes, as when tar or dpkg unpacks them.
  bool keeps_attributes = false;

 private:
  struct Upstream;
  using Opener = std::function<void(Reader&)>;

  Reader(std::string name, Format format, Reading reading, bool expands_gzip = true);
  void open_seekable(const Opener& opener, Format format);
  void open_stream(const Opener& opener, Format format);
  void pull_from(Pull stream);
  void check(long status) const;

  std::string name_;
  Reading reading_;
  std::shared_ptr<Upstream> upstream_;
  std::unique_ptr<::archive, int (*)(::archive*)> handle_;
  std::string buffer_;
};

}  // namespace rootsmith::archives
