#!/bin/bash
today=$(date +%F)
export LD_PRELOAD=/usr/lib/x86_64-linux-gnu/faketime/libfaketime.so.1 FAKETIME=+9605h
# Target programs have a libc that is too old for it.
export QEMU_UNSET_ENV=LD_PRELOAD
[[ $(date +%F) != "$today" ]] || exit 1
# shellcheck source=/dev/null
source /recipe/library.sh
