#!/bin/bash
PYTHONHASHSEED=0 PYTHONUTF8=1 /opt/python/bin/python "/recipe/$1" "${@:2}"
