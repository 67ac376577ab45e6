#include "archive/reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "archive/utf8_scope.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace rootsmith::archives {
namespace {

constexpr std::size_t block_size = 1 << 17;

Member::Type type_of(archive_entry* entry) {
  if (archive_entry_hardlink(entry) != nullptr) return Member::Type::hard_link;
  switch (archive_entry_filetype(entry)) {
    case AE_IFDIR:
      return Member::Type::directory;
    case AE_IFLNK:
      return Member::Type::link;
    case AE_IFREG:
    case 0:
      return Member::Type::file;
    default:
      return Member::Type::special;
  }
}

tree::Attributes attributes_of(archive_entry* entry) {
  tree::Attributes attributes;
  const char* name = nullptr;
  const void* value = nullptr;
  std::size_t size = 0;
  for (archive_entry_xattr_reset(entry);
       archive_entry_xattr_next(entry, &name, &value, &size) == ARCHIVE_OK;) {
    if (tree::is_kept_attribute(name)) attributes[name].assign(static_cast<const char*>(value), size);
  }
  return attributes;
}

}  // namespace

struct Reader::Upstream {
  Reader* outer = nullptr;
  std::string buffer;
  // An exception may not cross libarchive's frames.
  std::exception_ptr failure;
};

Reader::Reader(std::string name, Format format, int)
    : name_(std::move(name)), handle_(archive_read_new(), archive_read_free) {
  auto* handle = handle_.get();
  // Not archive_read_support_filter_all, which starts outside programs for some formats.
  for (const auto filter :
       {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_lzma, archive_read_support_filter_lzip, archive_read_support_filter_zstd,
        archive_read_support_filter_rpm}) {
    filter(handle);
  }
  if (format == Format::compressed_stream) {
    archive_read_support_format_raw(handle);
    archive_read_support_format_empty(handle);
    return;
  }
  for (const auto support : {archive_read_support_format_tar, archive_read_support_format_ar,
                             archive_read_support_format_cpio, archive_read_support_format_zip}) {
    support(handle);
  }
}

Reader::Reader(const fs::path& file, Format format) : Reader(file.string(), format, 0) {
  check(archive_read_open_filename(handle_.get(), file.c_str(), block_size));
}

Reader Reader::from_memory(std::string_view bytes, const std::string& name, Format format) {
  Reader reader(name, format, 0);
  reader.check(archive_read_open_memory(reader.handle_.get(), bytes.data(), bytes.size()));
  return reader;
}

Reader Reader::nested(Reader& outer, Format format) {
  Reader reader(outer.name_, format, 0);
  reader.upstream_ = std::make_shared<Upstream>(Upstream{.outer = &outer});
  const auto pull = [](::archive*, void* data, const void** block) -> la_ssize_t {
    auto& upstream = *static_cast<Upstream*>(data);
    try {
      const auto piece = upstream.outer->read_some(upstream.buffer);
      *block = piece.data();
      return static_cast<la_ssize_t>(piece.size());
    } catch (...) {
      upstream.failure = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  reader.check(archive_read_open(reader.handle_.get(), reader.upstream_.get(), nullptr, pull, nullptr));
  return reader;
}

void Reader::check(long status) const {
  if (upstream_ && upstream_->failure) std::rethrow_exception(upstream_->failure);
  if (status >= 0) return;
  throw Error(name_ + ": cannot read the archive: " + text_or_empty(archive_error_string(handle_.get())),
              "The file is damaged, or is not a tar, ar, cpio or zip archive.");
}

std::optional<Member> Reader::next() {
  const Utf8Scope utf8;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle_.get(), &entry);
  // A warning is about a name's encoding; the name's bytes are kept.
  check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
  if (status == ARCHIVE_EOF) return std::nullopt;
  const auto type = type_of(entry);
  return Member{.path = text_or_empty(archive_entry_pathname(entry)),
                .type = type,
                .mode = archive_entry_perm(entry) & 07777,
                .uid = static_cast<std::uint32_t>(archive_entry_uid(entry)),
                .gid = static_cast<std::uint32_t>(archive_entry_gid(entry)),
                .size = static_cast<std::uint64_t>(archive_entry_size(entry)),
                .target = text_or_empty(type == Member::Type::hard_link ? archive_entry_hardlink(entry)
                                                                        : archive_entry_symlink(entry)),
                .attributes = keeps_attributes ? attributes_of(entry) : tree::Attributes()};
}

std::string_view Reader::read_some(std::string& buffer) {
  check_interrupt();
  buffer.resize(block_size);
  const auto count = archive_read_data(handle_.get(), buffer.data(), buffer.size());
  check(count);
  return {buffer.data(), static_cast<std::size_t>(count)};
}

void Reader::read(const Sink& sink) {
  for (auto piece = read_some(buffer_); !piece.empty(); piece = read_some(buffer_)) sink(piece);
}

std::string Reader::read_all() {
  return collect([&](const Sink& sink) { read(sink); });
}

}  // namespace rootsmith::archives
