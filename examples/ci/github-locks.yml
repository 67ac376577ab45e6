# Copy to .github/workflows/locks.yml. Each week it proposes new locks in a pull request.
# Let Actions create pull requests, in the repository's settings.
name: locks

on:
  schedule:
    - cron: 17 4 * * 1
  workflow_dispatch:

env:
  # As in images.yml.
  SPECS: specs/cross.yaml specs/native.yaml
  IMAGE: ghcr.io/example/toolchain
  ROOTSMITH_URL: https://example.org/rootsmith-x86_64-release.tar.gz
  ROOTSMITH_SHA256: HEX

permissions:
  contents: write
  packages: read
  pull-requests: write

jobs:
  propose:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qq ca-certificates curl gh git
      - uses: actions/checkout@v6
      - name: Update the locks
        shell: bash
        env:
          REGISTRY_USER: ${{ github.actor }}
          REGISTRY_PASSWORD: ${{ github.token }}
          # A pull request that the job's own token opens starts no workflow, so prefer one of yours.
          GH_TOKEN: ${{ secrets.LOCKS_TOKEN || github.token }}
        run: |
          ci/set-up
          read -ra specs <<<"$SPECS"
          rootsmith lock "${specs[@]}" --update >/tmp/changes.md
          [[ -s /tmp/changes.md ]] || exit 0
          git config --global safe.directory "$PWD"
          git switch -C update-locks
          git -c user.name=rootsmith -c user.email=rootsmith@example.org commit -am 'Update the locks'
          git push --force origin update-locks
          if [[ $(gh pr list --head update-locks) ]]; then
            gh pr edit update-locks --body-file /tmp/changes.md
          else
            gh pr create --head update-locks --title 'Update the locks' --body-file /tmp/changes.md
          fi
