from importlib import import_module


def test_adds_and_catches() -> None:
    native = import_module("adder.native")
    assert native.add_checksum("41") == 42
    assert native.add_checksum("none") is None
