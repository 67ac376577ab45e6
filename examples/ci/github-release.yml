# Copy to .github/workflows/release.yml. It expects the script set-up at ci/set-up.
name: release

on:
  push:
    tags: ['*']

env:
  # A spec with a release section, and its locks beside it.
  RELEASE_SPEC: app.yaml
  # In lower case.
  IMAGE: ghcr.io/example/toolchain
  CACHE: ghcr.io/example/toolchain-cache
  # Where you keep rootsmith's portable tarball, and its hash.
  ROOTSMITH_URL: https://example.org/rootsmith-x86_64-release.tar.gz
  ROOTSMITH_SHA256: HEX

permissions:
  contents: write
  packages: read

defaults:
  run:
    shell: bash

jobs:
  packages:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The sandbox needs user namespaces.
      options: --privileged
    steps:
      - run: apt-get update -qq && apt-get install -qq ca-certificates curl gh git
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          submodules: recursive
      - name: Set up
        env:
          REGISTRY_USER: ${{ github.actor }}
          REGISTRY_PASSWORD: ${{ github.token }}
        run: |
          git config --global --add safe.directory '*'
          ci/set-up
      - name: Build and test the packages
        run: |
          rootsmith build "$RELEASE_SPEC" --only release --locked --cache-from "$CACHE"
          cat out/*.sha256 >out/SHA256SUMS
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes out/*
