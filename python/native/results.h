// The library's results as the classes of pith._results.
#pragma once

#include <vector>

#include "pith/summary.h"
#include "python/native/objects.h"

namespace pith::python {

// Call it once, before any other function here.
void ImportResultClasses();

// What a response repeats of its request and its summarizer. Each is a `str`.
struct Labels {
  PyObject* id;
  PyObject* method;
  PyObject* model;
  PyObject* model_checksum;
  std::vector<PyObject*> document_ids;
};

Object ResponseOf(const Summary& summary, const Labels& labels);

Object SentenceOf(const SourceSentence& sentence);

}  // namespace pith::python
