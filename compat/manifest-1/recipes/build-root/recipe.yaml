schema: 1
steps:
  links:
    name: build root's links
    for_any_host: true
    write: [{path: usr/bin/awk, link: gawk}]
  install:
    name: build root
    for_any_host: true
    root: [.links, packages]
