schema: 1
description: Text screens on a terminal, with wide characters
extends: library
licence: X11-distribute-modifications-variant
cpe: gnu:ncurses
versions:
  6.5:
    source: {mirror: debian, path: pool/main/n/ncurses/ncurses_6.5+20250216.orig.tar.gz,
             sha256: b37baafa436e7133bb12a185cb8f60e1599b1947e9f0181c76f3190acf28b6eb}
library:
  build: script
  links: [formw, menuw, panelw, ncursesw]
  script: build.sh
  proof: proof.c
