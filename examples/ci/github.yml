# Copy to .github/workflows/images.yml. It expects the script set-up at ci/set-up.
name: images

on:
  push:
    branches: [main]
  pull_request:
  # For locks.yml.
  workflow_dispatch:

env:
  # One spec for each platform of the image, with its lock beside it.
  SPECS: specs/cross.yaml specs/native.yaml
  # In lower case.
  IMAGE: ghcr.io/example/toolchain
  CACHE: ghcr.io/example/toolchain-cache
  # Where you keep rootsmith's portable tarball, and its hash.
  ROOTSMITH_URL: https://example.org/rootsmith-x86_64-release.tar.gz
  ROOTSMITH_SHA256: HEX

permissions:
  contents: read
  packages: write

defaults:
  run:
    shell: bash

jobs:
  plan:
    runs-on: ubuntu-latest
    container: debian:12
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
      jobs: ${{ steps.plan.outputs.jobs }}
    steps:
      - run: apt-get update -qq && apt-get install -qq ca-certificates curl git jq
      - uses: actions/checkout@v6
      - name: Set up
        env:
          REGISTRY_USER: ${{ github.actor }}
          REGISTRY_PASSWORD: ${{ github.token }}
        run: ci/set-up
      - name: Check the locks, and list the work
        id: plan
        run: |
          read -ra specs <<<"$SPECS"
          rootsmith plan "${specs[@]}" --locked --cache-from "$CACHE" --json >plan.json
          jq -r '"matrix=\(.matrix | tojson)", "jobs=\(.matrix.include | length)"' plan.json >>"$GITHUB_OUTPUT"

  build:
    needs: plan
    if: needs.plan.outputs.jobs != '0'
    name: build ${{ matrix.name }}
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The sandbox needs user namespaces.
      options: --privileged
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - run: apt-get update -qq && apt-get install -qq ca-certificates curl git
      - uses: actions/checkout@v6
      - name: Set up
        env:
          REGISTRY_USER: ${{ github.actor }}
          REGISTRY_PASSWORD: ${{ github.token }}
        run: ci/set-up
      - name: Build
        env:
          SPEC: ${{ matrix.spec }}
        run: |
          # Only main fills the cache.
          share=()
          [[ $GITHUB_EVENT_NAME != push ]] || share=(--cache-to "$CACHE")
          rootsmith build "$SPEC" --locked --cache-from "$CACHE" "${share[@]}"
      - uses: actions/upload-artifact@v6
        with:
          name: outputs-${{ matrix.name }}
          path: out

  publish:
    needs: [plan, build]
    # The build job is skipped when the cache has everything.
    if: ${{ !cancelled() && !failure() && github.event_name == 'push' }}
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged
    steps:
      - run: apt-get update -qq && apt-get install -qq ca-certificates curl git
      - uses: actions/checkout@v6
      - name: Set up
        env:
          REGISTRY_USER: ${{ github.actor }}
          REGISTRY_PASSWORD: ${{ github.token }}
        run: ci/set-up
      - name: Publish the images, and join them in one index
        run: |
          read -ra specs <<<"$SPECS"
          rootsmith push "${specs[@]}" "$IMAGE:$GITHUB_SHA" --tag latest --locked --cache-from "$CACHE"
