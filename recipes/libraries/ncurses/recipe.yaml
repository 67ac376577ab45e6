schema: 1
description: Text screens on a terminal, with wide characters
extends: library
licence: X11-distribute-modifications-variant
cpe: [gnu:ncurses, invisible-island:ncurses]
versions:
  6.5:
    package: ncurses
    suite: trixie
library:
  build: script
  lacks:
    the C++ binding: A spec need have no C++ compiler
    the console's mouse: It needs the system's libgpm. A terminal emulator's mouse works
  links: [formw, menuw, panelw, ncursesw]
  script: build.sh
  proof: proof.c
