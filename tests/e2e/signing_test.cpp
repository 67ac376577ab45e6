#include "base/base64.hpp"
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

  // "P-384", "RSA" or "ED25519".
  void make_key(const std::string& kind) const {
    sh(R"(if [[ $1 == P-* ]]; then set -- EC -pkeyopt "ec_paramgen_curve:$1"; fi
      openssl genpkey -quiet -algorithm "$@" -out our.key; openssl pkey -in our.key -pubout -out our.pub)",
       {kind});
  }

  // Lines that set $image, and keep cosign from all but that registry.
  static std::string with_cosign(const DockerRegistry& registry) {
    return with_clients("cosign=3.0.4") + "image=" + registry.host() + "/team/image\n" + R"(
      export TUF_ROOT=$PWD/tuf TUF_MIRROR=file://$PWD/no-mirror
      check() { cosign "$1" --key "$2" --insecure-ignore-tlog --allow-http-registry "${@:3}"; }
    )";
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
  const auto bundles = registry.get(replace_all(tag, ".sig", "")).value();
  succeed(push);
  CHECK(registry.get(tag) == signatures);
  CHECK(registry.get(replace_all(tag, ".sig", "")) == bundles);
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

TEST_CASE_METHOD(Signing, "base_key takes a signature with SHA-256 or with the hash of the key's curve") {
  const auto [curve, hash, passes] =
      GENERATE(table<std::string, std::string, bool>({{"P-384", "-sha384", true},
                                                      {"P-521", "-sha512", true},
                                                      {"P-384", "-sha256", true},
                                                      {"P-384", "-sha1", false}}));
  CAPTURE(curve, hash);
  make_key(curve);
  MemoryRegistry registry;
  write_plain_spec("one");
  const std::string digest(trim(succeed({"push", "one.yaml", registry.reference()})));
  const auto payload = Json{{"critical", {{"image", {{"docker-manifest-digest", digest}}}}}}.dump();
  const auto signature = sh(R"(printf %s "$2" | openssl dgst "$1" -sign our.key)", {hash, payload});
  const Json layer{{"digest", registry.put(payload)},
                   {"size", payload.size()},
                   {"annotations", {{"dev.cosignproject.cosign/signature", to_base64(signature)}}}};
  registry.put(Json{{"layers", Json::array({layer})}}.dump(), replace_all(digest, ":", "-") + ".sig");
  write_on_base(registry.reference(), "our.pub");
  CHECK(run({"lock", "derived.yaml"}).status == (passes ? 0 : 1));
}

TEST_CASE_METHOD(Signing, "each signature is in a bundle too, where the registry takes bundles") {
  bool takes_bundles = GENERATE(true, false);
  MemoryRegistry registry([&](const Server::Request& request) -> std::optional<Server::Reply> {
    if (request.path.find("/referrers/") != std::string::npos) return Server::Reply{.status = 400};
    if (takes_bundles ||
        request.body.find(R"("artifactType":"application/vnd.dev.sigstore)") == std::string::npos)
      return std::nullopt;
    return Server::Reply{.status = 415};
  });
  write_plain_spec("one");
  write_on_base(registry.reference(), "our.pub");
  const auto pushed = run({"push", "one.yaml", registry.reference(), "--sign", "our.key"});
  REQUIRE(pushed.status == 0);
  const auto tag = replace_all(std::string(trim(pushed.out)), ":", "-");
  const auto referrers = Json::parse(registry.get(tag).value());
  Strings predicates;
  for (const auto& each : referrers.at("manifests")) {
    if (each.contains("annotations"))
      predicates.push_back(each["annotations"].at("dev.sigstore.bundle.predicateType"));
  }
  if (takes_bundles) {
    CHECK_THAT(predicates, Catch::UnorderedEquals(Strings{"https://sigstore.dev/cosign/sign/v1",
                                                          "https://spdx.dev/Document",
                                                          "https://slsa.dev/provenance/v1"}));
    registry.put("{}", tag + ".sig");
  } else {
    CHECK(predicates.empty());
    CHECK_THAT(pushed.err, Contains("takes no Sigstore bundle"));
  }
  succeed({"lock", "derived.yaml"});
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
  for (const Strings& command : {Strings{"build", "it.yaml", "--sign", "our.key"},
                                 Strings{"install", "arm64", "tools", "--sign", "our.key"}})
    CHECK_THAT(fail(command, 2), Contains("--sign has nothing to sign"));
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

TEST_CASE_METHOD(Signing, "cosign verifies a pushed index and its attestations, in each form", "[.full]") {
  const DockerRegistry registry;
  const auto cosign = with_cosign(registry);
  variables["COSIGN_PASSWORD"] = "open sesame";
  const std::string kind = GENERATE("cosign's", "P-256", "P-384", "P-521", "RSA", "ED25519");
  CAPTURE(kind);
  if (kind == "cosign's") {
    sh(cosign + "rm our.*; cosign generate-key-pair --output-key-prefix our");
  } else {
    make_key(kind);
  }
  write_plain_spec("one", "amd64");
  write_plain_spec("two", "arm64");
  succeed({"push", "one.yaml", "two.yaml", registry.url("team/image:1"), "--sign", "our.key"});
  const auto check_form = [&](const std::string& flag) {
    CAPTURE(flag);
    CHECK(sh(cosign + R"sh(check verify our.pub "$1" "$image:1" >&2
    one=$(skopeo inspect --tls-verify=false --raw "docker://$image:1" | tee index | jq -r '.manifests[0].digest')
    check verify our.pub "$1" "$image@$one" >&2
    check verify-attestation our.pub "$1" --type spdxjson "$image:1" | jq -r '.payload | @base64d | fromjson.predicate.name' | sort
    check verify-attestation our.pub "$1" --type slsaprovenance1 "$image@$one" | jq -r '.payload | @base64d | fromjson.predicate.runDetails.builder.id'
    check verify their.pub "$1" "$image:1" || echo stranger)sh",
             {flag}) == "one\ntwo\nurn:rootsmith\nstranger\n");
  };
  check_form("--new-bundle-format=false");
  // cosign would fall back on the tags, but then prints another type.
  CHECK_THAT(sh(cosign + R"(check verify our.pub "$image:1")"),
             Contains("https://sigstore.dev/cosign/sign/v1"));
  check_form("--new-bundle-format=true");
  if (kind == "P-384") check_form("--signature-digest-algorithm=sha384");
  if (kind == "P-521") check_form("--signature-digest-algorithm=sha512");

  // Another index, with the first one's signatures beside it.
  CHECK(
      sh(cosign +
         R"sh(put() { curl -fsS -X PUT -H "Content-Type: $(jq -r .mediaType $2)" --data-binary @$2 "http://${image/\///v2/}/manifests/$1"; }
    jq -cj 'del(.manifests[1])' index >altered; put 1 altered
    for form in .sig ''; do
      skopeo inspect --tls-verify=false --raw "docker://$image:sha256-$(sha256sum <index | cut -c-64)$form" >signature
      put "sha256-$(sha256sum <altered | cut -c-64)$form" signature
      check verify our.pub "$image:1" || echo altered
    done)sh") == "altered\naltered\n");
  proves("signatures", "cosign 3.0");
}

TEST_CASE_METHOD(Signing, "base_key takes what cosign signs, with each kind of key and in each form",
                 "[.full]") {
  const std::string kind = GENERATE("P-256", "P-384", "P-521", "RSA", "ED25519");
  const std::string as_bundle = GENERATE("true", "false");
  CAPTURE(kind, as_bundle);
  const DockerRegistry registry;
  variables["COSIGN_PASSWORD"] = "open sesame";
  make_key(kind);
  write_plain_spec("one");
  succeed({"push", "one.yaml", registry.url("team/image:1")});
  sh(with_cosign(registry) + R"(cosign import-key-pair --key our.key
    cosign sign -y --key import-cosign.key --use-signing-config=false --tlog-upload=false --new-bundle-format="$1" \
      --allow-http-registry "$image:1")",
     {as_bundle});
  write_on_base(registry.url("team/image:1"), "their.pub");
  CHECK_THAT(fail({"lock", "derived.yaml"}), Contains("no signature"));
  write_on_base(registry.url("team/image:1"), "our.pub");
  succeed({"lock", "derived.yaml"});
}

}  // namespace
}  // namespace rootsmith::test
