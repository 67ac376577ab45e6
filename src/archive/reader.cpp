#include "archive/reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "archive/damaged.hpp"
#include "archive/gunzip.hpp"
#include "archive/name_scope.hpp"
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

// Reports a resource limit or a bad disk as such, so that it is not taken for a damaged archive.
void require_machine_blameless(archive* handle, const std::string& name) {
  errno = archive_errno(handle);
  // zstd's own failure to allocate sets no errno.
  if (text_or_empty(archive_error_string(handle)).find("Allocation error") != std::string::npos)
    errno = ENOMEM;
  if (errno == ENOMEM || errno == EMFILE || errno == EACCES || errno == EIO)
    throw_system_error("reading " + name);
}

}  // namespace

struct Reader::Upstream {
  Pull stream;
  // An exception may not cross libarchive's frames.
  std::exception_ptr failure;
};

Reader::Reader(std::string name, Format format, Reading reading, bool expands_gzip)
    : name_(std::move(name)), reading_(reading), handle_(archive_read_new(), archive_read_free) {
  auto* handle = handle_.get();
  // Not archive_read_support_filter_all, which starts outside programs for some formats.
  for (const auto filter : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                            archive_read_support_filter_lzma, archive_read_support_filter_lzip,
                            archive_read_support_filter_zstd, archive_read_support_filter_rpm}) {
    filter(handle);
  }
  if (expands_gzip) archive_read_support_filter_gzip(handle);
  if (format == Format::compressed_stream) {
    archive_read_support_format_raw(handle);
    archive_read_support_format_empty(handle);
    return;
  }
  for (const auto support : {archive_read_support_format_tar, archive_read_support_format_ar,
                             archive_read_support_format_cpio, archive_read_support_format_zip_seekable}) {
    support(handle);
  }
  if (reading == Reading::lenient) archive_read_support_format_zip_streamable(handle);
}

Reader::Reader(const File& file, Format format) : Reader(file.path.string(), format, file.reading) {
  open_seekable(
      [&](Reader& it) {
        it.check(archive_read_open_filename(it.handle_.get(), file.path.c_str(), block_size));
      },
      format);
}

Reader Reader::from_memory(std::string_view bytes, const std::string& name, Format format) {
  Reader reader(name, format, Reading::exact);
  reader.open_seekable(
      [&](Reader& it) { it.check(archive_read_open_memory(it.handle_.get(), bytes.data(), bytes.size())); },
      format);
  return reader;
}

Reader Reader::nested(Reader& outer, Format format) {
  Reader reader(outer.name_, format, outer.reading_);
  reader.open_stream([&](Reader& it) { it.pull_from([&outer] { return outer.read_some(); }); }, format);
  return reader;
}

// An uncompressed archive is read with seeks, because a zip file has its modes and links at its end.
void Reader::open_seekable(const Opener& opener, Format format) {
  opener(*this);
  if (reading_ == Reading::lenient || archive_filter_count(handle_.get()) == 1) return;
  *this = Reader(name_, format, reading_);
  open_stream(opener, format);
}

// libarchive stops at an archive's last member, before the compressor's checksums. So a second reader
// decompresses the stream, and is read to its end.
void Reader::open_stream(const Opener& opener, Format format) {
  if (reading_ == Reading::lenient) return opener(*this);
  // Only streams get this format. For a file it would accept a truncated zip, without its modes and links.
  if (format == Format::archive) archive_read_support_format_zip_streamable(handle_.get());
  const auto expander = std::make_shared<Reader>(Reader(name_, Format::compressed_stream, reading_, false));
  opener(*expander);
  const bool has_bytes = expander->next().has_value();
  pull_from(gunzipped([=] { return has_bytes ? expander->read_some() : ""; }, name_));
}

void Reader::pull_from(Pull stream) {
  upstream_ = std::make_shared<Upstream>(Upstream{.stream = std::move(stream)});
  const auto pull = [](::archive*, void* data, const void** block) -> la_ssize_t {
    auto& upstream = *static_cast<Upstream*>(data);
    try {
      const auto piece = upstream.stream();
      *block = piece.data();
      return static_cast<la_ssize_t>(piece.size());
    } catch (...) {
      upstream.failure = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  check(archive_read_open(handle_.get(), upstream_.get(), nullptr, pull, nullptr));
}

void Reader::check(long status) const {
  if (upstream_ && upstream_->failure) std::rethrow_exception(upstream_->failure);
  if (status < 0) require_machine_blameless(handle_.get(), name_);
  if (status < 0) throw damaged(name_, text_or_empty(archive_error_string(handle_.get())));
}

std::optional<Member> Reader::next() {
  auto* handle = handle_.get();
  const bool is_exact = reading_ == Reading::exact;
  // Of our formats, only zip reports a capability (encryption). Read as ASCII, it would lose other names.
  const bool is_zip = archive_read_format_capabilities(handle) != 0;
  const NameScope names(is_exact && !is_zip ? NameScope::Charset::ascii : NameScope::Charset::utf8);
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle, &entry);
  // Most warnings are about a name's encoding; the name's bytes are kept.
  const bool is_harmless =
      status == ARCHIVE_WARN &&
      !(is_exact && text_or_empty(archive_error_string(handle)).find("malformed") != std::string::npos);
  check(is_harmless ? ARCHIVE_OK : status);
  if (status == ARCHIVE_EOF) {
    while (is_exact && upstream_ && !upstream_->stream().empty()) continue;
    return std::nullopt;
  }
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

std::string_view Reader::read_some() {
  check_interrupt();
  buffer_.resize(block_size);
  const auto fill = [&] { return archive_read_data(handle_.get(), buffer_.data(), buffer_.size()); };
  auto count = fill();
  // For a sparse file with no data, libarchive first says that it has ended, and only then gives the hole.
  if (count == 0 && reading_ == Reading::exact) count = fill();
  check(count);
  return {buffer_.data(), static_cast<std::size_t>(count)};
}

void Reader::read(const Sink& sink) {
  for (auto piece = read_some(); !piece.empty(); piece = read_some()) sink(piece);
}

std::string Reader::read_all() {
  return collect([&](const Sink& sink) { read(sink); });
}

}  // namespace rootsmith::archives
