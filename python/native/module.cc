#include <exception>
#include <new>

#include "python/native/functions.h"
#include "python/native/results.h"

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

PyMethodDef functions[] = {
    {"summarizer", Guarded<NewSummarizer>, METH_VARARGS},
    {"tokenizer", Guarded<NewTokenizer>, METH_VARARGS},
    {"summarize", Guarded<SummarizeEach>, METH_VARARGS},
    {"split", Guarded<SplitText>, METH_VARARGS},
    {"rouge_options", Guarded<NewRougeOptions>, METH_VARARGS},
    {"rouge", Guarded<ScorePair>, METH_VARARGS},
    {}};

PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                          .m_name = "pith._native",
                          .m_size = -1,
                          .m_methods = functions};

Object NewModule(PyObject* /*arguments*/) {
  ImportResultClasses();
  return Own(PyModule_Create(&definition));
}

}  // namespace
}  // namespace pith::python

PyMODINIT_FUNC PyInit__native() {
  return pith::python::Guarded<pith::python::NewModule>(nullptr, nullptr);
}
