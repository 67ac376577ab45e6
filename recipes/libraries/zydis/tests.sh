# shellcheck shell=bash
"$CC" -w -O1 tools/Zydis{Info,ToolsShared}.c -lZydis -o /tmp/ZydisInfo
cd tests || exit
python3 regression.py test /tmp/ZydisInfo | tail -n 3
