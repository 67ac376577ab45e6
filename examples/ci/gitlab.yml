# Copy to .gitlab-ci.yml. It expects the script set-up at ci/set-up, and runners
# whose containers may make user namespaces.
variables:
  # One spec for each platform of the image, with its lock beside it.
  SPECS: specs/cross.yaml specs/native.yaml
  # A spec with a release section, for tags. With none, there is no such job.
  RELEASE_SPEC: ""
  IMAGE: $CI_REGISTRY_IMAGE/toolchain
  CACHE: $CI_REGISTRY_IMAGE/cache
  # Where you keep rootsmith's portable tarball, and its hash.
  ROOTSMITH_URL: https://example.org/rootsmith-x86_64-release.tar.gz
  ROOTSMITH_SHA256: HEX

stages: [plan, build, publish]

# One pipeline for a push to a branch that has a merge request.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_OPEN_MERGE_REQUESTS && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
      when: never
    - when: always

default:
  image: debian:12
  before_script:
    - export REGISTRY_USER="$CI_REGISTRY_USER" REGISTRY_PASSWORD="$CI_REGISTRY_PASSWORD"
    - apt-get update -qq && apt-get install -qq ca-certificates curl jq
    - ci/set-up

plan:
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE != "parent_pipeline" && $CI_PIPELINE_SOURCE != "schedule"
  script:
    - rootsmith plan $SPECS --locked --cache-from "$CACHE" --json >plan.json
    # A child pipeline, with a job for each spec that has work left. It may not be empty.
    - |
      jq '{include: {local: ".gitlab-ci.yml"}} +
        (.matrix.include | map({("build " + .name): {extends: ".build", variables: {SPEC: .spec}}}) | add //
          {"all cached": {extends: ".child", script: ["true"]}})' plan.json >jobs.yml
  artifacts:
    paths: [jobs.yml]

build:
  stage: build
  rules:
    - if: $CI_PIPELINE_SOURCE != "parent_pipeline" && $CI_PIPELINE_SOURCE != "schedule"
  variables:
    PARENT_PIPELINE: $CI_PIPELINE_ID
  trigger:
    include: [{artifact: jobs.yml, job: plan}]
    strategy: depend

# A job with no rules would be left out of a merge request's pipeline.
.child:
  stage: build
  rules: &in-child
    - if: $CI_PIPELINE_SOURCE == "parent_pipeline"

.build:
  stage: build
  rules: *in-child
  timeout: 4h
  needs: [{pipeline: $PARENT_PIPELINE, job: plan}]
  script:
    # Only the default branch fills the cache.
    - if [ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ]; then share="--cache-to $CACHE"; fi
    - rootsmith build "$SPEC" --locked --cache-from "$CACHE" $share
  artifacts:
    paths: [out/*.json, out/*.sha256]

publish:
  stage: publish
  rules:
    - if: $CI_PIPELINE_SOURCE != "parent_pipeline" && $CI_PIPELINE_SOURCE != "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - rootsmith push $SPECS "$IMAGE:$CI_COMMIT_SHA" --tag latest --locked --cache-from "$CACHE"

packages:
  stage: publish
  rules:
    - if: $CI_PIPELINE_SOURCE != "parent_pipeline" && $CI_COMMIT_TAG && $RELEASE_SPEC != ""
  variables:
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  timeout: 4h
  script:
    - apt-get install -qq git
    - git config --global --add safe.directory '*'
    - rootsmith build "$RELEASE_SPEC" --only release --locked --cache-from "$CACHE"
    - cat out/*.sha256 >out/SHA256SUMS
  artifacts:
    paths: [out]
    expire_in: never

# Needs a pipeline schedule, and in LOCKS_TOKEN an access token with the scope write_repository.
propose locks:
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - rootsmith lock $SPECS --update >/tmp/changes.md
    - test -s /tmp/changes.md || exit 0
    - apt-get install -qq git
    - git -c user.name=rootsmith -c user.email=rootsmith@example.org commit -am 'Update the locks' -m "$(cat /tmp/changes.md)"
    - git push --force -o merge_request.create "https://locks:$LOCKS_TOKEN@$CI_SERVER_FQDN/$CI_PROJECT_PATH.git" HEAD:refs/heads/update-locks
