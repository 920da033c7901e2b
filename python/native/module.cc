#include <exception>
#include <new>

#include "python/native/functions.h"

namespace pith::python {
namespace {

// No C++ exception may pass into the interpreter.
template <Object (*kFunction)(PyObject*)>
PyObject* Guarded(PyObject* /*module*/, PyObject* arguments) {
  try {
    return kFunction(arguments).release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
    return nullptr;
  }
}

PyMethodDef functions[] = {{"summarizer", Guarded<NewSummarizer>, METH_VARARGS},
                           {"summarize", Guarded<SummarizeEach>, METH_VARARGS},
                           {"split", Guarded<SplitText>, METH_VARARGS},
                           {"rouge", Guarded<ScorePair>, METH_VARARGS},
                           {}};

PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                          .m_name = "pith._native",
                          .m_methods = functions};

}  // namespace
}  // namespace pith::python

PyMODINIT_FUNC PyInit__native() {
  return PyModuleDef_Init(&pith::python::definition);
}
