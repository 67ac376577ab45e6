#include "base/digest.hpp"
#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Signing : Pipeline {
  Signing() {
    sh(R"(for name in our their; do
      openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out $name.key; openssl pkey -in $name.key -pubout -out $name.pub
    done)");
  }

  void write_on_base(const std::string& reference, const std::string& key) const {
    write_spec("derived", "image: {base: '" + reference + "', base_key: " + key + "}");
  }
};

TEST_CASE_METHOD(Signing, "a base image must have the signature that the spec asks for") {
  MemoryRegistry registry;
  write_plain_spec("one", "amd64");
  write_plain_spec("two", "arm64");
  succeed({"push", "one.yaml", "two.yaml", registry.reference()});
  write_on_base(registry.reference(), "our.pub");
  CHECK_THAT(fail({"lock", "derived.yaml"}), Contains("no signature by our.pub"));

  variables["KEY"] = sh("openssl pkey -in our.key -aes128 -passout pass:open | sed 's/$/\\r/'");
  const Strings push{"push", "one.yaml", "two.yaml", registry.reference(), "--sign", "env://KEY"};
  CHECK_THAT(fail(push, 2), Contains("COSIGN_PASSWORD"));
  variables["COSIGN_PASSWORD"] = "open";
  const auto tag = replace_all(std::string(trim(succeed(push))), ":", "-") + ".sig";
  const auto signatures = registry.get(tag).value();
  succeed(push);
  CHECK(registry.get(tag) == signatures);
  succeed({"build", "derived.yaml"});
  CHECK_THAT(succeed({"reproduce", "out/derived.manifest.json"}), Contains("identical"));

  // Another image, with the first one's signature beside it.
  write_spec("other", "rootfs: {files: [{path: a, text: a}]}");
  const auto other = succeed({"push", "other.yaml", registry.reference()});
  registry.put(signatures, replace_all(std::string(trim(other)), ":", "-") + ".sig");
  CHECK_THAT(fail({"lock", "derived.yaml", "--update"}), Contains("no signature"));
  succeed(push);
  write_on_base(registry.reference(), "their.pub");
  CHECK_THAT(fail({"build", "derived.yaml", "--locked"}), Contains("stale"));
  CHECK_THAT(fail({"lock", "derived.yaml"}), Contains("no signature by their.pub"));
  CHECK_THAT(fail({"push", "one.yaml", registry.reference(), "--sign", "our.pub"}, 2),
             Contains("not a private key"));
}

TEST_CASE_METHOD(Signing, "with --trust, a forged cache entry is never used") {
  MemoryRegistry registry;
  write_spec("it", busybox_rootfs() + "  commands: [busybox cat /proc/sys/kernel/random/uuid >/chance]");
  const auto build = [&](const std::string& name, const std::string& flags) {
    return sh("rootsmith build it.yaml --only rootfs --cache $1-store -o $1 " +
                  replace_all(flags, "@", registry.reference()) + " 2>&1",
              {name});
  };
  const auto entries = [&] {
    std::map<std::string, Json> found;
    for (const auto& request : registry.server().requests()) {
      if (request.method == "PUT" && request.path.find("/step-") != std::string::npos)
        found[fs::path(request.path).filename()] = Json::parse(request.body);
    }
    return found;
  };
  build("ours", "--cache-to @ --sign our.key");
  const auto genuine = entries();
  CHECK_THAT(build("reader", "--cache-from @ --trust their.pub --trust our.pub"),
             Contains("pulled") && !Contains("start"));
  CHECK_THAT(build("reader", "--trust our.pub"), !Contains("start"));

  // Whole entries for the same keys, with another result: signed by a stranger, by nobody, or with our old
  // signature.
  build("forger", "--cache-to @ --sign their.key");
  const int way = GENERATE(0, 1, 2);
  for (auto [tag, entry] : entries()) {
    if (way == 1) entry["annotations"].erase("rootsmith.signature");
    if (way == 2)
      entry["annotations"]["rootsmith.signature"] = genuine.at(tag)["annotations"]["rootsmith.signature"];
    registry.put(entry.dump(), tag);
  }
  build("careless", "--cache-from @");
  CHECK(sh("cmp careless/it-rootfs.tar.zst forger/it-rootfs.tar.zst").empty());
  for (const auto* name : {"careless", "careful"}) {
    CHECK_THAT(build(name, "--cache-from @ --trust our.pub"),
               Contains("no signature by a trusted key") && Contains("start"));
    sh("! cmp $1/it-rootfs.tar.zst forger/it-rootfs.tar.zst", {name});
  }
  CHECK_THAT(build("signer", "--cache-from @ --cache-to @ --sign our.key"), Contains("start"));
  CHECK_THAT(build("last", "--cache-from @ --trust our.pub"), Contains("pulled") && !Contains("start"));
}

TEST_CASE_METHOD(Signing,
                 "cosign verifies a pushed index and its attestations, and rootsmith cosign's signature",
                 "[.full]") {
  const DockerRegistry registry;
  const auto cosign = with_clients("cosign=3.0.4") + "image=" + registry.host() + "/team/image\n" + R"(
    check() { cosign "$1" --key "$2" --insecure-ignore-tlog --allow-http-registry "${@:3}"; }
  )";
  variables["COSIGN_PASSWORD"] = "open sesame";
  const std::string make = GENERATE(
      "cosign generate-key-pair --output-key-prefix our", ":",
      "openssl genrsa -out our.key; openssl pkey -in our.key -pubout -out our.pub",
      "openssl genpkey -algorithm ed25519 -out our.key; openssl pkey -in our.key -pubout -out our.pub");
  CAPTURE(make);
  sh(cosign + (make == ":" ? "" : "rm our.*; ") + make);
  write_plain_spec("one", "amd64");
  write_plain_spec("two", "arm64");
  succeed({"push", "one.yaml", "two.yaml", registry.url("team/image:1"), "--sign", "our.key"});
  CHECK(sh(cosign + R"sh(check verify our.pub "$image:1" >&2
    one=$(skopeo inspect --tls-verify=false --raw "docker://$image:1" | tee index | jq -r '.manifests[0].digest')
    check verify our.pub "$image@$one" >&2
    check verify-attestation our.pub --type spdxjson "$image:1" | jq -r '.payload | @base64d | fromjson.predicate.name' | sort
    check verify-attestation our.pub --type slsaprovenance1 "$image@$one" | jq -r '.payload | @base64d | fromjson.predicate.runDetails.builder.id'
    check verify their.pub "$image:1" || echo stranger

    put() { curl -fsS -X PUT -H "Content-Type: $(jq -r .mediaType $2)" --data-binary @$2 "http://${image/\///v2/}/manifests/$1"; }
    jq -cj 'del(.manifests[1])' index >altered; put 1 altered
    skopeo inspect --tls-verify=false --raw "docker://$image:sha256-$(sha256sum <index | cut -c-64).sig" >signature
    put "sha256-$(sha256sum <altered | cut -c-64).sig" signature
    check verify our.pub "$image:1" || echo altered)sh") == "one\ntwo\nurn:rootsmith\nstranger\naltered\n");

  if (!make.starts_with("cosign")) return;
  write_plain_spec("three");
  succeed({"push", "three.yaml", registry.url("team/image:3")});
  write_on_base(registry.url("team/image:3"), "our.pub");
  CHECK_THAT(fail({"lock", "derived.yaml"}), Contains("no signature"));
  sh(cosign +
     R"(cosign sign -y --key our.key --use-signing-config=false --tlog-upload=false --allow-http-registry "$image:3")");
  succeed({"lock", "derived.yaml"});
}

}  // namespace
}  // namespace rootsmith::test
