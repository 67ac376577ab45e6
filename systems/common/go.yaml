# What the audit knows of programs that Go built.

# The oldest Linux that Go's runtime supports, from Go's release notes and go.dev/wiki/MinimumRequirements.
# A row holds from the release `since` on, for files with these build settings. The newest kernel among them counts.
kernels:
  - {since: "1.0", linux: 2.6.23}
  - {since: "1.18", linux: 2.6.32}
  - {since: "1.24", linux: 3.2.0}
  - {since: "1.18", linux: 3.1.0, settings: {GOARM: "5"}}
  - {since: "1.19", linux: 5.19.0, settings: {GOARCH: loong64}}
