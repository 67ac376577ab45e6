# The C++ library is linked statically, so no file of the program's brings its printers.
# The printers are loaded with the first object file, because libc++'s ask for the size of a pointer on import.
python
import pathlib, sys, gdb.printing

def _add_printers(_event: gdb.NewObjFileEvent) -> None:
    gdb.events.new_objfile.disconnect(_add_printers)
    for folder in pathlib.Path(gdb.PYTHONDIR).parents[4].glob("share/*/python"):
        sys.path.append(str(folder))
        if (folder / "libstdcxx").is_dir():
            import libstdcxx.v6
            libstdcxx.v6.register_libstdcxx_printers(None)
        if (folder / "libcxx").is_dir():
            import libcxx.printers
            gdb.printing.register_pretty_printer(None, libcxx.printers.LibcxxPrettyPrinter("libc++"))

gdb.events.new_objfile.connect(_add_printers)
end
