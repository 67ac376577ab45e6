#include "oci/keys.hpp"

#include <openssl/pem.h>
#include <sodium.h>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace rootsmith::oci {
namespace {

using Bio = std::unique_ptr<BIO, decltype(&BIO_free)>;
using DigestContext = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}
unsigned char* room_in(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }
Bio reader_of(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free};
}

std::string key_text(const std::string& place) {
  if (place.find("-----") != place.npos)
    throw UsageError("a key was given in place of its file", "Put it in a variable, and pass env://NAME.");
  if (!place.starts_with("env://")) return read_file(place);
  if (const auto text = environment(place.substr(6))) return *text;
  throw UsageError(place + ": that variable is not set", "Set it to the key's text.");
}

// cosign keeps a PKCS #8 key in a NaCl secret box, whose key comes from scrypt.
EVP_PKEY* open_cosign_key(const std::string& pem, const std::string& password) {
  std::string encoded;
  for (const auto& line : split(pem, '\n')) encoded += line.find("-----") == line.npos ? trim(line) : "";
  const auto box = Json::parse(from_base64(encoded));
  const auto field = [&](const char* path) {
    return from_base64(box.at(Json::json_pointer(path)).get<std::string>());
  };
  const auto salt = field("/kdf/salt"), nonce = field("/cipher/nonce"), sealed = field("/ciphertext");
  const auto& cost = box.at("kdf").at("params");
  std::string secret(crypto_secretbox_KEYBYTES, '\0'), plain(sealed.size(), '\0');
  const bool opened =
      sodium_init() >= 0 && nonce.size() == crypto_secretbox_NONCEBYTES &&
      EVP_PBE_scrypt(password.data(), password.size(), bytes_of(salt), salt.size(), cost.at("N"),
                     cost.at("r"), cost.at("p"), 1 << 30, room_in(secret), secret.size()) == 1 &&
      crypto_secretbox_open_easy(room_in(plain), bytes_of(sealed), sealed.size(), bytes_of(nonce),
                                 bytes_of(secret)) == 0;
  return opened ? d2i_PrivateKey_bio(reader_of(plain).get(), nullptr) : nullptr;
}

std::vector<const EVP_MD*> hashes_for(const EVP_PKEY* key) {
  // Ed25519 hashes by itself.
  if (EVP_PKEY_is_a(key, "ED25519") != 0) return {nullptr};
  const int curve_bits = EVP_PKEY_is_a(key, "EC") != 0 ? EVP_PKEY_get_bits(key) : 0;
  if (curve_bits == 384) return {EVP_sha256(), EVP_sha384()};
  if (curve_bits == 521) return {EVP_sha256(), EVP_sha512()};
  return {EVP_sha256()};
}

std::string sign_with(EVP_PKEY* key, const EVP_MD* hash, std::string_view message) {
  const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::size_t size = EVP_PKEY_get_size(key);
  std::string signature(size, '\0');
  if (EVP_DigestSignInit(context.get(), nullptr, hash, nullptr, key) != 1 ||
      EVP_DigestSign(context.get(), room_in(signature), &size, bytes_of(message), message.size()) != 1)
    throw UsageError("this kind of key cannot sign", "Use an ECDSA, Ed25519 or RSA key.");
  return to_base64(signature.substr(0, size));
}

// This uses libsodium, because OpenSSL has Ed25519ph only from 3.2.
bool is_ed25519ph_signature(const EVP_PKEY* key, std::string_view message, const std::string& signature) {
  std::string raw(crypto_sign_PUBLICKEYBYTES, '\0');
  auto size = raw.size();
  crypto_sign_state state;
  return EVP_PKEY_is_a(key, "ED25519") != 0 && signature.size() == crypto_sign_BYTES && sodium_init() >= 0 &&
         EVP_PKEY_get_raw_public_key(key, room_in(raw), &size) == 1 && crypto_sign_init(&state) == 0 &&
         crypto_sign_update(&state, bytes_of(message), message.size()) == 0 &&
         crypto_sign_final_verify(&state, bytes_of(signature), bytes_of(raw)) == 0;
}

}  // namespace

Key::Key(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {}

Key Key::read_public(const std::string& place) {
  char no_password[] = "";
  if (auto* key = PEM_read_bio_PUBKEY(reader_of(key_text(place)).get(), nullptr, nullptr, no_password))
    return Key(key);
  throw UsageError(place + ": it is not a public key in PEM", "Write one with: openssl pkey -in KEY -pubout");
}

Key Key::read_private(const std::string& place) {
  const auto text = key_text(place);
  auto password = environment("COSIGN_PASSWORD").value_or("");
  const bool is_cosigns =
      text.find("SIGSTORE PRIVATE") != text.npos || text.find("COSIGN PRIVATE") != text.npos;
  try {
    if (auto* key = is_cosigns
                        ? open_cosign_key(text, password)
                        : PEM_read_bio_PrivateKey(reader_of(text).get(), nullptr, nullptr, password.data()))
      return Key(key);
    if (text.find("ENCRYPTED") != text.npos)
      throw UsageError(place + ": the password does not open this key",
                       "Set COSIGN_PASSWORD to its password.");
  } catch (const Json::exception&) {
    // The parser's message would quote the key.
  }
  throw UsageError(place + ": it is not a private key in PEM", "Make one with: cosign generate-key-pair");
}

std::string Key::sign(std::string_view message) const {
  return sign_with(key_.get(), hashes_for(key_.get()).front(), message);
}

Strings Key::sign_each_way(std::string_view message) const {
  Strings signatures;
  for (const auto* hash : hashes_for(key_.get())) signatures.push_back(sign_with(key_.get(), hash, message));
  return signatures;
}

bool Key::has_signed(std::string_view message, const std::string& signature) const try {
  const auto bytes = from_base64(signature);
  const auto verifies = [&](const EVP_MD* hash) {
    const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return EVP_DigestVerifyInit(context.get(), nullptr, hash, nullptr, key_.get()) == 1 &&
           EVP_DigestVerify(context.get(), bytes_of(bytes), bytes.size(), bytes_of(message),
                            message.size()) == 1;
  };
  return std::ranges::any_of(hashes_for(key_.get()), verifies) ||
         is_ed25519ph_signature(key_.get(), message, bytes);
} catch (const Error&) {
  return false;
}

std::string Key::public_part() const {
  std::string der(i2d_PUBKEY(key_.get(), nullptr), '\0');
  auto* next = room_in(der);
  i2d_PUBKEY(key_.get(), &next);
  return der;
}

}  // namespace rootsmith::oci
