#include "pith/rouge.h"

#include <memory>
#include <optional>
#include <string>

#include "python/native/functions.h"

namespace pith::python {
namespace {

using SharedOptions = std::shared_ptr<const RougeOptions>;

// This thread's, so that a run of calls reuses its memory. `options` are valid.
RougeScorer& ScorerFor(const SharedOptions& options) {
  thread_local SharedOptions last;
  thread_local std::optional<RougeScorer> scorer;
  if (!scorer || last != options) {
    scorer = *RougeScorer::Create(*options);
    last = options;
  }
  return *scorer;
}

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

Object NewRougeOptions(PyObject* arguments) {
  const RougeScorer checked =
      ValueOrRaise(RougeScorer::Create(ReadOptions(arguments)));
  return Wrap(std::make_shared<const RougeOptions>(checked.options()));
}

Object ScorePair(PyObject* arguments) {
  PyObject *options = nullptr, *candidate = nullptr, *references = nullptr;
  Unpack(arguments, "OOO", options, candidate, references);
  const SharedOptions& shared = Unwrap<SharedOptions>(options);
  const std::string_view text = View(candidate);
  const std::vector<std::string_view> others = ReadList(references, View);
  // A copy, since Python may run a finalizer that scores on this thread.
  const std::vector<rouge::Score> scores = ValueOrRaise(
      WithoutLock([&]() -> absl::StatusOr<std::vector<rouge::Score>> {
        const auto viewed = ScorerFor(shared).Compare(text, others);
        if (!viewed.ok()) return viewed.status();
        return std::vector(viewed->begin(), viewed->end());
      }));
  return WriteList(scores, [](const rouge::Score& score) {
    return Build("ddd", score.precision, score.recall, score.f);
  });
}

}  // namespace pith::python
