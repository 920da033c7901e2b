#include "python/native/objects.h"

namespace pith::python {

std::string_view View(PyObject* bytes) {
  char* data = nullptr;
  Py_ssize_t size = 0;
  if (PyBytes_AsStringAndSize(bytes, &data, &size) != 0) throw Raised{};
  return {data, static_cast<size_t>(size)};
}

Object Str(std::string_view text) {
  return Own(PyUnicode_FromStringAndSize(text.data(), std::ssize(text)));
}

Object ErrorOf(const absl::Status& status) {
  const Object errors = Own(PyImport_ImportModule("pith._errors"));
  const Object message =
      Str({status.message().data(), status.message().size()});
  return Own(PyObject_CallMethod(errors.get(), "PithError", "iO",
                                 status.raw_code(), message.get()));
}

void Raise(const absl::Status& status) {
  const Object error = ErrorOf(status);
  PyErr_SetObject(reinterpret_cast<PyObject*>(Py_TYPE(error.get())),
                  error.get());
  throw Raised{};
}

}  // namespace pith::python
