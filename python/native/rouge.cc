#include "pith/rouge.h"

#include <string>

#include "python/native/functions.h"

namespace pith::python {
namespace {

RougeOptions ReadOptions(PyObject* tuple) {
  int mode = 0, stem = 0, stop_words = 0, split_summaries = 0, combine = 0;
  PyObject* metrics = nullptr;
  const char* language = nullptr;
  RougeOptions options;
  Unpack(tuple, "iOpppiiids", mode, metrics, stem, stop_words, split_summaries,
         options.limit_words, options.limit_bytes, combine, options.alpha,
         language);
  options.mode = static_cast<rouge::Mode>(mode);
  options.metrics =
      ReadList(metrics, [](PyObject* name) { return std::string(View(name)); });
  options.stem = stem != 0;
  options.stop_words = stop_words != 0;
  options.split_summaries = split_summaries != 0;
  if (combine >= 0) options.combine = static_cast<rouge::Combine>(combine);
  options.language = language;
  return options;
}

}  // namespace

Object ScorePair(PyObject* arguments) {
  PyObject *options = nullptr, *candidate = nullptr, *references = nullptr;
  Unpack(arguments, "OOO", options, candidate, references);
  RougeScorer scorer = ValueOrRaise(RougeScorer::Create(ReadOptions(options)));
  const std::string_view text = View(candidate);
  const std::vector<std::string_view> others = ReadList(references, View);
  const auto scores =
      ValueOrRaise(WithoutLock([&] { return scorer.Compare(text, others); }));
  return WriteList(scores, [](const rouge::Score& score) {
    return Build("ddd", score.recall, score.precision, score.f);
  });
}

}  // namespace pith::python
