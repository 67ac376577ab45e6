#include "archive/compress.hpp"

#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <deque>
#include <future>
#include <memory>

#include "base/error.hpp"

namespace rootsmith::archives {
namespace {

constexpr int gzip_level = 4;
// libdeflate does not stream, so a gzip file is a series of members, as RFC 1952 allows.
constexpr std::size_t gzip_member_size = 4 << 20;
// Each worker holds buffers of tens of megabytes.
constexpr unsigned most_threads = 8;

std::size_t checked_zstd(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw Error(std::string("zstd: ") + ZSTD_getErrorName(result));
  return result;
}

void compress_zstd(ZstdSettings settings, unsigned threads, const Producer& input, const Sink& output) {
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  checked_zstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, settings.level));
  if (settings.window_log != 0) {
    checked_zstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1));
    checked_zstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, settings.window_log));
  }
  checked_zstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
  // Any count from 1 up gives the same bytes; 0 gives others.
  checked_zstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_nbWorkers, static_cast<int>(threads)));
  std::string buffer(ZSTD_CStreamOutSize(), '\0');
  const auto feed = [&](std::string_view piece, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in{piece.data(), piece.size(), 0};
    std::size_t unflushed = 0;
    do {
      ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
      unflushed = checked_zstd(ZSTD_compressStream2(context.get(), &out, &in, directive));
      if (out.pos > 0) output({buffer.data(), out.pos});
    } while (directive == ZSTD_e_end ? unflushed > 0 : in.pos < in.size);
  };
  input([&](std::string_view piece) { feed(piece, ZSTD_e_continue); });
  feed({}, ZSTD_e_end);
}

std::string gzip_member(const std::string& bytes) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(gzip_level), libdeflate_free_compressor);
  std::string member(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  member.resize(
      libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), member.data(), member.size()));
  return member;
}

void compress_gzip(unsigned threads, const Producer& input, const Sink& output) {
  std::deque<std::future<std::string>> members;
  std::string block;
  const auto drain_to = [&](std::size_t count) {
    for (; members.size() > count; members.pop_front()) output(members.front().get());
  };
  const auto submit = [&] {
    drain_to(threads - 1);
    members.push_back(std::async(std::launch::async, gzip_member, std::exchange(block, {})));
  };
  input([&](std::string_view piece) {
    while (!piece.empty()) {
      if (block.size() == gzip_member_size) submit();
      const auto part = piece.substr(0, gzip_member_size - block.size());
      block += part;
      piece.remove_prefix(part.size());
    }
  });
  submit();
  drain_to(0);
}

}  // namespace

void compress(Compression compression, unsigned threads, const Producer& input, const Sink& output,
              ZstdSettings zstd) {
  threads = std::clamp(threads, 1U, most_threads);
  if (compression == Compression::gzip) return compress_gzip(threads, input, output);
  compress_zstd(zstd, threads, input, output);
}

std::string compressor_version(Compression compression) {
  if (compression == Compression::gzip) return "libdeflate " LIBDEFLATE_VERSION_STRING;
  return std::string("zstd ") + ZSTD_versionString();
}

}  // namespace rootsmith::archives
