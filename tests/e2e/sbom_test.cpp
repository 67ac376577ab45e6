#include "base/digest.hpp"
#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Pipeline, "the SBOM has package URLs and licences, and the provenance every output") {
  publish({{.name = "liba++",
            .files = {{"usr/share/doc/liba++/copyright",
                       "Format: 1.0\n\nFiles: *\nLicense: GPL-2+ or Expat, and LGPL-2.1\n\nFiles: "
                       "x\nLicense: (odd\n text\n"}},
            .version = "1:2"},
           {.name = "b", .files = {{"usr/share/doc/b", "-> liba++"}}},
           {.name = "c", .files = {{"usr/share/doc/c/copyright", "See /usr/share/common-licenses/GPL-3.\n"}}},
           {.name = "d", .files = {{"usr/d", "d"}}}});
  write_spec("it", busybox_rootfs("liba++, b, c, d"));
  succeed({"build", "it.yaml"});
  const std::string several = "(GPL-2.0-or-later OR MIT) AND LGPL-2.1-only AND LicenseRef--odd";
  CHECK(
      sh(R"sh(jq -r '.packages[] | select(.externalRefs) | "\(.externalRefs[0].referenceLocator | split("&")[0]) \(.licenseDeclared)"' out/it.spdx.json)sh") ==
      "pkg:deb/test/b@1?arch=all " + several + "\npkg:deb/test/c@1?arch=all LicenseRef-mentions-gpl-3\n" +
          "pkg:deb/test/d@1?arch=all NOASSERTION\npkg:deb/test/liba%2B%2B@1%3A2?arch=all " + several + "\n");
  CHECK(read_json("out/it.spdx.json")["hasExtractedLicensingInfos"].size() == 2);

  const auto provenance = read_json("out/it.provenance.json");
  CHECK(provenance["subject"].size() == 4);
  for (const auto& subject : provenance["subject"]) {
    const std::string name = subject["name"];
    CHECK(subject["digest"]["sha256"] ==
          (name == "it" ? sha256(sh("skopeo inspect --raw oci-archive:out/it-image.tar"))
                        : sha256_file(folder / "out" / name))
              .hex());
  }
  CHECK(provenance["predicate"]["buildDefinition"]["resolvedDependencies"][0]["digest"]["sha256"] ==
        sha256_file(mirror / "pool/b_1_all.deb").hex());
}

TEST_CASE_METHOD(Workspace, "spdx-tools and syft accept what rootsmith writes", "[.full]") {
  must({"build", "centos7-aarch64-prebuilt", "--locked"});
  CHECK(sh(R"sh(export SYFT_CHECK_FOR_APP_UPDATE=false
    [[ $(type -P pyspdxtools syft | wc -l) == 2 ]] ||
      micromamba create -qy -p "$PWD/tools" -c conda-forge python=3.12 spdx-tools syft >&2
    PATH+=:$PWD/tools/bin
    pyspdxtools -i out/*.spdx.json
    syft scan "oci-archive:$(echo out/*-image.tar)" --override-default-catalogers dpkg-db-cataloger -o json |
      jq -r '.artifacts[] | "\(.name) \(.version)"' | sort >found
    jq -r '.packages[] | select(.SPDXID | startswith("SPDXRef-rootfs-")) | "\(.name) \(.versionInfo)"' out/*.spdx.json | sort | diff - found
    grep -c '^cmake ' found)sh") == "1\n");
}

}  // namespace
}  // namespace rootsmith::test
