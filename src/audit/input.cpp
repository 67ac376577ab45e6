#include "audit/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>

#include "archive/unpack.hpp"
#include "audit/bytes.hpp"

namespace rootsmith::audit {
namespace {

constexpr std::size_t magic_size = 8;

// Passes a stream on only if it starts as a binary does.
void copy_if_binary(const Producer& producer, const Sink& sink) {
  std::string head;
  bool is_binary = false;
  producer([&](std::string_view piece) {
    if (is_binary) return sink(piece);
    if (head.size() >= magic_size) return;
    head += piece;
    is_binary = format_of(head) != Format::other;
    if (is_binary) sink(head);
  });
}

// Keeps a tarball's binaries on disk. Nothing checks their digests, so a serial number stands in.
class SpooledBinaries : public tree::Contents {
 public:
  tree::Blob add(const Producer& producer) override {
    tree::Blob blob{sha256(std::to_string(count_++))};
    const auto path = folder_ / blob.digest.hex();
    Descriptor file;
    copy_if_binary(producer, [&](std::string_view piece) {
      if (file.get() < 0) file = Descriptor::open(path, O_WRONLY | O_CREAT);
      write_all(file.get(), piece, path);
      blob.size += piece.size();
    });
    return blob;
  }

  void read(const Digest& digest, const Sink& sink) const override {
    if (fs::exists(folder_ / digest.hex())) stream_file(folder_ / digest.hex(), sink);
  }

 private:
  TempDir folder_;
  std::atomic<std::uint64_t> count_ = 0;
};

bool is_binary_file(const fs::path& path) {
  char head[magic_size];
  const auto size = ::read(Descriptor::open(path, O_RDONLY).get(), head, sizeof head);
  if (size < 0) throw_system_error(path.string());
  return format_of({head, static_cast<std::size_t>(size)}) != Format::other;
}

}  // namespace

Format format_of(std::string_view bytes) {
  if (bytes.starts_with("\177ELF")) return Format::elf;
  if (bytes.starts_with("!<arch>\n")) return Format::archive;
  if (bytes.starts_with("!<thin>\n")) return Format::thin_archive;
  if (bytes.starts_with("\xcf\xfa\xed\xfe") || bytes.starts_with("\xce\xfa\xed\xfe")) return Format::mach_o;
  if (bytes.starts_with("BC\xc0\xde") || bytes.starts_with("\xde\xc0\x17\x0b")) return Format::bitcode;
  // Java's classes start the same way, with a version of 45 or more where the count of slices is.
  const bool is_fat = bytes.starts_with("\xca\xfe\xba\xbe") || bytes.starts_with("\xca\xfe\xba\xbf");
  return is_fat && bytes.size() >= 8 && Cursor(bytes.substr(4), true).number(4) < 45 ? Format::universal
                                                                                     : Format::other;
}

Input::Input(const fs::path& path) : label_(path.string()) {
  if (fs::is_directory(path)) {
    folder_ = path;
    if (!label_.ends_with('/')) label_ += '/';
    list_folder();
  } else if (!fs::is_regular_file(path)) {
    throw UsageError(label_ + ": no such file or folder",
                     "Name a binary, a static archive, a folder or a tarball.");
  } else if (is_binary_file(path)) {
    // $ORIGIN is where the file really is.
    const auto real = fs::canonical(path);
    folder_ = real.parent_path();
    tree_.put(real.filename().string(), tree::Entry::file({.size = fs::file_size(real)}));
    single_file_ = true;
  } else {
    unpacked_ = std::make_shared<SpooledBinaries>();
    contents_ = unpacked_.get();
    archives::Reader reader(path);
    tree_ = archives::unpack(reader, *unpacked_);
    label_ += ':';
  }
}

// Not tree::read_folder, which would read every file.
void Input::list_folder() {
  for (const auto& item : fs::recursive_directory_iterator(folder_)) {
    const auto path = item.path().lexically_relative(folder_).string();
    if (item.is_symlink()) {
      tree_.put(path, tree::Entry::link(fs::read_symlink(item).string()));
    } else if (item.is_regular_file()) {
      tree_.put(path, tree::Entry::file({.size = item.file_size()}));
    }
  }
}

std::string Input::display(const std::string& path) const {
  if (!single_file_) return label_ + path;
  return tree_.find(path) != nullptr ? label_ : (folder_ / path).lexically_normal().string();
}

std::string Input::read_binary(const std::string& path) const {
  if (contents_ == nullptr) return is_binary_file(folder_ / path) ? read_file(folder_ / path) : "";
  const auto& content = tree_.find(path)->content;
  std::string bytes;
  bytes.reserve(content.size);
  copy_if_binary([&](const Sink& all) { contents_->read(content.digest, all); },
                 [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::optional<std::string> Input::locate(const std::string& path) const {
  const auto resolved = tree_.resolve(path);
  const auto* entry = resolved ? tree_.find(*resolved) : nullptr;
  if (entry != nullptr && entry->kind == tree::Kind::file) return resolved;
  std::error_code absent;
  const bool is_outside = contents_ == nullptr && (single_file_ || !resolved);
  return is_outside && fs::is_regular_file(folder_ / path, absent) ? std::optional(path) : std::nullopt;
}

}  // namespace rootsmith::audit
