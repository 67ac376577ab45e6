#include "cli/remote_arguments.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"

namespace rootsmith::cli {
namespace {

// The error does not quote the text, which may be a secret.
std::pair<std::string, std::string> name_and_value(const std::string& flag, const std::string& text,
                                                   const char* pattern) {
  const auto found = Pattern(pattern).groups(std::string(trim(text)));
  if (found.empty())
    throw UsageError(flag + " takes NAME=VALUE", "A header is plain ASCII, as in x-api-key=1234.");
  return {found[1], found[2]};
}

}  // namespace

void RemoteArguments::define(Command& command) {
  command.option("--remote-executor", server_.address, "Run commands on this service: grpc[s]://HOST:PORT");
  command.option("--remote-instance", server_.instance, "The service's instance name");
  command.option("--remote-header", headers_, "NAME=VALUE, sent with each call; repeatable");
  command.option("--remote-property", properties_, "NAME=VALUE, by which it picks workers; repeatable");
  command.option("--remote-timeout", server_.timeout,
                 "Seconds that each remote step may take; by default up to 8 hours, as the service allows",
                 7 * 24 * 3600);
  command.option("--remote-tls-certificate", server_.authority, "The PEM file of the authority to trust");
  command.option("--remote-tls-client-certificate", server_.client_certificate,
                 "This client's PEM certificate");
  command.option("--remote-tls-client-key", server_.client_key, "The PEM key of that certificate");
}

std::optional<store::RemoteServer> RemoteArguments::server() const {
  if (server_.address.empty()) return std::nullopt;
  auto server = server_;
  const auto parts = Pattern("^(grpcs?://)?([^/@ ]+)/?$").groups(server.address);
  if (parts.empty()) {
    throw UsageError("--remote-executor takes grpcs://HOST:PORT, or grpc://HOST:PORT for no TLS",
                     "Give an instance with --remote-instance, and a key with --remote-header.");
  }
  server.address = (parts[1].empty() ? "grpcs://" : parts[1]) + parts[2];
  if (server.client_certificate.empty() != server.client_key.empty())
    throw UsageError("--remote-tls-client-certificate and --remote-tls-client-key go together", "Pass both.");
  if (!server.uses_tls() && !(server.authority + server.client_key).empty())
    throw UsageError(server.address + " uses no TLS, and so no certificate", "Write grpcs://.");
  for (const auto& text : headers_) {
    const auto [name, value] = name_and_value("--remote-header", text, "^([-_.A-Za-z0-9]+)=([ -~]+)$");
    server.headers.emplace_back(lower_case(name), value);
  }
  for (const auto& text : properties_)
    server.properties.insert(name_and_value("--remote-property", text, "^([^=]+)=(.*)$"));
  return server;
}

}  // namespace rootsmith::cli
