# Copy to .github/workflows/locks.yml. Each week it proposes new locks in a pull request.
# For its checks to start as on any other, put a token of yours in the secret LOCKS_TOKEN, with write access to
# contents and pull requests. Without one, let Actions create pull requests, in the repository's settings.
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
  actions: write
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
        with:
          # git pushes with it.
          token: ${{ secrets.LOCKS_TOKEN || github.token }}
      - name: Update the locks
        shell: bash
        env:
          REGISTRY_USER: ${{ github.actor }}
          REGISTRY_PASSWORD: ${{ github.token }}
          GH_TOKEN: ${{ secrets.LOCKS_TOKEN || github.token }}
          HAS_LOCKS_TOKEN: ${{ secrets.LOCKS_TOKEN != '' }}
        run: |
          ci/set-up
          read -ra specs <<<"$SPECS"
          rootsmith lock "${specs[@]}" --update >/tmp/changes.md
          [[ -s /tmp/changes.md ]] || exit 0
          git config --global safe.directory "$PWD"
          git switch -C update-locks
          git -c user.name=rootsmith -c user.email=rootsmith@example.org commit -am 'Update the locks'
          git push --force origin update-locks
          number=$(gh pr list --head update-locks --json number --jq '.[].number')
          if [[ $number ]]; then
            # Debian's gh is too old for 'gh pr edit', which asks for a field that GitHub has dropped.
            gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/pulls/$number" --field body=@/tmp/changes.md
          else
            gh pr create --head update-locks --title 'Update the locks' --body-file /tmp/changes.md
          fi
          # What the job's own token pushes starts no workflow by itself.
          [[ $HAS_LOCKS_TOKEN == true ]] || gh workflow run images.yml --ref update-locks
