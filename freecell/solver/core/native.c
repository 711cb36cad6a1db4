// The core as an extension of Python. Each call has its own memory and runs without the GIL.

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <sys/mman.h>

#include "core.h"

// Large blocks come straight from the system and go straight back. malloc would keep them for the
// thread that last used them, and a server has many threads.
enum { LARGE_BLOCK = 4000000 };

static char *reserve(uint64_t size) {
    if (size < LARGE_BLOCK) return malloc(size);
    if (size != (size_t)size) return NULL;
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

static void release(char *block, uint64_t size) {
    if (size < LARGE_BLOCK)
        free(block);
    else
        munmap(block, size);
}

// All that a request can need is reserved beforehand. Only what the search reaches is touched.
static bool provide_memory(void *Py_UNUSED(start), uint64_t Py_UNUSED(size)) { return true; }

static PyObject *ask(PyObject *Py_UNUSED(module), PyObject *argument) {
    const char *text = PyUnicode_AsUTF8(argument);
    if (!text) return NULL;
    Request request;
    const char *fault = read_request(&request, text);
    if (fault) return PyUnicode_FromFormat("refused %s", fault);
    uint64_t size = request_bytes(&request);
    char *block = reserve(size);
    if (!block) return PyErr_NoMemory();
    PyThreadState *thread = PyEval_SaveThread();
    size_t length = reply(&request, block);
    PyEval_RestoreThread(thread);
    PyObject *result = PyUnicode_FromStringAndSize(block, length);
    release(block, size);
    return result;
}

static PyMethodDef METHODS[] = {{"ask", ask, METH_O, "The core's reply to a request."}, {0}};
static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, "_native", .m_size = -1, .m_methods = METHODS};

PyMODINIT_FUNC PyInit__native(void) {
    prepare();
    PyObject *module = PyModule_Create(&MODULE);
    // setup.py defines the checksum, so that a build of other sources is never used.
    if (module && PyModule_AddIntConstant(module, "SOURCE_CHECKSUM", SOURCE_CHECKSUM) < 0)
        Py_CLEAR(module);
    return module;
}
