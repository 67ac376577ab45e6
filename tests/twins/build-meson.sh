# shellcheck shell=bash
# A Meson project probes the compiler, builds with a library, passes its test, and runs when installed.
cat >meson.build <<'END'
project('twin', 'c', 'cpp', default_options: ['b_lto=true', 'werror=true', 'libdir=lib'])
c = meson.get_compiler('c')
message('found: compiler:', c.get_id())
message('found: function:', c.has_function('mmap'))
message('found: nonsense:', c.has_function('no_such_function'))
message('found: size:', c.sizeof('long long'))
message('found: run:', c.run('int main(void) { return 3; }').returncode())
message('found: flags:', c.get_supported_arguments('-Wshadow', '-Wno-such-warning'))
message('found: linker flag:', c.has_link_argument('-Wl,-z,now'))
core = static_library('core', 'core.c', pic: true, dependencies: c.find_library('m'))
shared = shared_library('shared', 'shared.cc', link_with: core, dependencies: dependency('threads'), version: '1.0.0', install: true)
test('app', executable('app', 'main.c', link_with: shared, install: true, install_rpath: '$ORIGIN/../lib'))
END
write_project
meson setup build --prefix "$PWD/installed" --strip | tee /dev/stderr | sed -n 's/^Message: found: //p'
ninja -j1 -C build >&2
holds test prints '^Ok: +1' meson test -C build
meson install -C build >&2
rm -r build
show installed run installed/bin/app
