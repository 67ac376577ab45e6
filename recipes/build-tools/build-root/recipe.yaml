schema: 1
description: The system that steps run in. Its packages are those of images/build-root.yaml, or of the spec's build_root
steps:
  # No package script runs here, and this link is the only thing of theirs that recipes miss.
  links:
    name: build root's links
    for_any_host: true
    write: [{path: usr/bin/awk, link: gawk}]
  install:
    name: build root
    for_any_host: true
    root: [.links, packages]
