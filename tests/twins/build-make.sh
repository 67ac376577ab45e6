# shellcheck shell=bash
# Make's built-in rules take the tools from the environment, and pkg-config gives a library's flags.
write_project
mkdir -p prefix/lib/pkgconfig
cat >prefix/lib/pkgconfig/core.pc <<END
prefix=$PWD/prefix
Name: core
Description: the core
Version: 1.2
Libs: -L\${prefix}/lib -lcore
Libs.private: -lm
END
cat >Makefile <<'END'
PKG_CONFIG ?= pkg-config
CPPFLAGS += -MMD
LDLIBS += $(shell $(PKG_CONFIG) --static --libs 'core >= 1')
app: main.o shared.o | prefix/lib/libcore.a
	$(LINK.cc) $^ $(LDLIBS) -o $@
prefix/lib/libcore.a: prefix/lib/libcore.a(core.o)
	$(RANLIB) $@
-include *.d
END
export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
flags() { "${PKG_CONFIG:-pkg-config}" --static --libs core | sed "s|$PWD/||; s/ *$//"; }
show pkg-config flags
make >&2
show program run ./app
holds 'a newer header is seen' prints main.o make -n -W twin.h
