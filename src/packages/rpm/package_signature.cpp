#include "packages/rpm/package_signature.hpp"

#include <array>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "packages/rpm/header.hpp"

namespace rootsmith::packages::rpm {
namespace {

constexpr std::array<std::uint32_t, 2> whole_signature_tags{1002, 1005};
constexpr std::array<std::uint32_t, 2> header_signature_tags{268, 267};
constexpr std::uint32_t payload_digest_tag = 5092;

}  // namespace

void verify_package(std::string_view bytes, const SignatureCheck& check) {
  const auto signatures = Header::of_signatures(bytes), header = Header::of_package(bytes);
  const auto header_start = header.bytes().data() - bytes.data();
  for (const auto tag : whole_signature_tags) {
    if (const auto signature = signatures.find(tag)) return check(bytes.substr(header_start), *signature);
  }
  // Newer packages sign the header alone, which holds the payload's digest.
  for (const auto tag : header_signature_tags) {
    const auto signature = signatures.find(tag);
    if (!signature) continue;
    check(header.bytes(), *signature);
    if (header.find(payload_digest_tag, 64) ==
        sha256(bytes.substr(header_start + header.bytes().size())).hex())
      return;
    throw Error("its payload is not the one that was signed");
  }
  throw Error("it is not signed either", "To take the repository unsigned, give it 'trusted: true'.");
}

}  // namespace rootsmith::packages::rpm
