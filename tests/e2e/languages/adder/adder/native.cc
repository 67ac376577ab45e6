#define Py_LIMITED_API 0x030b0000
#include <Python.h>
#include <zlib.h>

#include <stdexcept>
#include <string>

static PyObject* add_checksum(PyObject*, PyObject* text) {
  try {
    return PyLong_FromLong(std::stol(PyUnicode_AsUTF8AndSize(text, nullptr)) + adler32(0, nullptr, 0));
  } catch (const std::invalid_argument&) {
    Py_RETURN_NONE;
  }
}

static PyMethodDef methods[] = {{"add_checksum", add_checksum, METH_O, nullptr}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "native", nullptr, -1, methods};

PyMODINIT_FUNC PyInit_native() { return PyModule_Create(&definition); }
