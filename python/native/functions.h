// The functions of pith._native. Each takes the tuple of its arguments, and
// python/pith/_native.pyi gives their types.
#pragma once

#include "python/native/objects.h"

namespace pith::python {

Object NewSummarizer(PyObject* arguments);
Object NewTokenizer(PyObject* arguments);
Object SummarizeEach(PyObject* arguments);
Object SplitText(PyObject* arguments);
Object NewRougeOptions(PyObject* arguments);
Object ScorePair(PyObject* arguments);

}  // namespace pith::python
