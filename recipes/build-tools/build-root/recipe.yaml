schema: 1
description: The system that steps run in. Its packages are those of images/build-root.yaml, or of the spec's build_root
steps:
  # Package scripts do not run here. Of all that they would create, recipes need only this link.
  links:
    name: build root's links
    for_any_host: true
    write: [{path: usr/bin/awk, link: gawk}]
  install:
    name: build root
    for_any_host: true
    root: [.links, packages]
