// Python's objects, errors and lock, with C++ lifetimes.
//
// The module uses CPython's stable ABI directly. nanobind and pybind11 would
// need a wheel for each Python, or a package beside it.
#pragma once

#include <Python.h>

#include <memory>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include <absl/status/statusor.h>

namespace pith::python {

// Thrown once Python's own exception has been set.
struct Raised {};

struct Release {
  void operator()(PyObject* object) const { Py_DECREF(object); }
};
using Object = std::unique_ptr<PyObject, Release>;

// Takes the new reference that a function of Python's returned.
inline Object Own(PyObject* object) {
  if (object == nullptr) throw Raised{};
  return Object(object);
}

// Py_BuildValue and PyArg_ParseTuple, whose manual explains `format`.
template <class... Values>
Object Build(const char* format, Values... values) {
  return Own(Py_BuildValue(format, values...));
}
template <class... Values>
void Unpack(PyObject* tuple, const char* format, Values&... values) {
  if (PyArg_ParseTuple(tuple, format, &values...) == 0) throw Raised{};
}

// Views a `bytes`.
std::string_view View(PyObject* bytes);

// A `str` of valid UTF-8.
Object Str(std::string_view text);

// What `read` makes of each item of a `list`.
template <class Read>
auto ReadList(PyObject* list, Read read) {
  const Py_ssize_t size = PyList_Size(list);
  if (size < 0) throw Raised{};
  std::vector<std::invoke_result_t<Read, PyObject*>> items;
  items.reserve(size);
  for (Py_ssize_t i = 0; i < size; ++i) {
    items.push_back(read(PyList_GetItem(list, i)));
  }
  return items;
}

// A `list` of the Object that `write` makes of each item.
template <class Items, class Write>
Object WriteList(const Items& items, Write write) {
  Object list = Own(PyList_New(std::ssize(items)));
  for (Py_ssize_t i = 0; const auto& item : items) {
    PyList_SetItem(list.get(), i++, write(item).release());
  }
  return list;
}

// The pith.PithError for a status that is not OK.
Object ErrorOf(const absl::Status& status);

[[noreturn]] void Raise(const absl::Status& status);

template <class Value>
Value ValueOrRaise(absl::StatusOr<Value> result) {
  if (!result.ok()) Raise(result.status());
  return *std::move(result);
}

// An opaque object that owns `value`. Its type's name guards Unwrap.
template <class Value>
Object Wrap(Value value) {
  auto owned = std::make_unique<Value>(std::move(value));
  Object capsule =
      Own(PyCapsule_New(owned.get(), typeid(Value).name(), [](PyObject* self) {
        delete static_cast<Value*>(
            PyCapsule_GetPointer(self, typeid(Value).name()));
      }));
  std::ignore = owned.release();
  return capsule;
}

template <class Value>
const Value& Unwrap(PyObject* capsule) {
  const void* value = PyCapsule_GetPointer(capsule, typeid(Value).name());
  if (value == nullptr) throw Raised{};
  return *static_cast<const Value*>(value);
}

// Does `work`, which touches no Python object, while other threads run Python.
template <class Work>
auto WithoutLock(Work work) {
  const std::unique_ptr<PyThreadState, void (*)(PyThreadState*)> thread(
      PyEval_SaveThread(), PyEval_RestoreThread);
  return work();
}

// Inside WithoutLock, takes the lock back for as long as it lives.
class Lock {
 public:
  Lock() = default;
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { PyGILState_Release(state_); }

 private:
  const PyGILState_STATE state_ = PyGILState_Ensure();
};

}  // namespace pith::python
