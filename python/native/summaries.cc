#include <functional>
#include <optional>
#include <string>

#include "pith/summarizer.h"
#include "python/native/functions.h"

namespace pith::python {
namespace {

Text ReadText(PyObject* tuple) {
  PyObject *text = nullptr, *title = nullptr;
  int format = 0;
  Unpack(tuple, "OOi", text, title, format);
  return {View(text), View(title), static_cast<Format>(format)};
}

// Views the tuple that it was read from.
struct Request {
  const Summarizer* summarizer;
  std::vector<Text> texts;
  SummaryOptions options;
};

Request ReadRequest(PyObject* tuple) {
  PyObject *summarizer = nullptr, *texts = nullptr, *query = nullptr,
           *language = nullptr;
  int unit = 0, explain = 0;
  SummaryOptions options{.offset_unit = OffsetUnit::kCodePoints};
  Unpack(tuple, "OOidOOp", summarizer, texts, unit, options.budget.amount,
         query, language, explain);
  options.budget.unit = static_cast<Budget::Unit>(unit);
  options.query = View(query);
  options.language = View(language);
  options.explain = explain != 0;
  return {&Unwrap<Summarizer>(summarizer), ReadList(texts, ReadText),
          std::move(options)};
}

Object Float(double number) { return Own(PyFloat_FromDouble(number)); }

Object FloatOrNone(std::optional<double> number) {
  return number ? Float(*number) : Build("");
}

Object WriteSource(const SourceSentence& sentence) {
  return Build("OIIIOOIO", Str(sentence.text).get(), sentence.begin,
               sentence.end, sentence.document, Str(sentence.speaker).get(),
               Str(sentence.section).get(), sentence.page,
               FloatOrNone(sentence.time).get());
}

Object WriteScored(const SummarySentence& sentence) {
  return Build("OIdIOO", WriteSource(sentence).get(), sentence.index,
               double{sentence.score}, sentence.rank,
               sentence.truncated ? Py_True : Py_False,
               FloatOrNone(sentence.relevance).get());
}

Object WriteExplanation(const Explanation& explanation) {
  const auto write_reason = [](const Reason& reason) {
    return Build("OO", Str(reason.name).get(),
                 WriteList(reason.values, Float).get());
  };
  const auto write_topic = [](const Explanation::Topic& topic) {
    return Build("dO", double{topic.weight}, WriteList(topic.terms, Str).get());
  };
  return Build("OOO", WriteList(explanation.sentences, WriteScored).get(),
               WriteList(explanation.reasons, write_reason).get(),
               WriteList(explanation.topics, write_topic).get());
}

Object WriteResult(const absl::StatusOr<Summary>& summary) {
  if (!summary.ok()) return ErrorOf(summary.status());
  const Object explanation = summary->explanation
                                 ? WriteExplanation(*summary->explanation)
                                 : Build("");
  return Build("OOOO", Str(summary->text).get(), Str(summary->language).get(),
               WriteList(summary->sentences, WriteScored).get(),
               explanation.get());
}

// A built-in model, or else the file that `read_model` finds.
absl::StatusOr<Model> FindModel(PyObject* read_model,
                                std::string_view reference) {
  if (auto model = Model::BuiltIn(reference); model.ok()) return model;
  const Object file =
      Own(PyObject_CallFunction(read_model, "O", Str(reference).get()));
  const char* name = nullptr;
  PyObject* bytes = nullptr;
  Unpack(file.get(), "sO", name, bytes);
  return Model::FromFile(name, View(bytes));
}

}  // namespace

Object NewSummarizer(PyObject* arguments) {
  const char *method = nullptr, *model = nullptr;
  PyObject* read_model = nullptr;
  Unpack(arguments, "ssO", method, model, read_model);
  const Summarizer summarizer = ValueOrRaise(Summarizer::Create(
      {.method = method,
       .model = model,
       .find_model = std::bind_front(FindModel, read_model)}));
  return Build("OOOO", Wrap(summarizer).get(), Str(summarizer.method()).get(),
               Str(summarizer.model().name).get(),
               Str(summarizer.model().checksum()).get());
}

Object SummarizeEach(PyObject* arguments) {
  PyObject* list = nullptr;
  Unpack(arguments, "O", list);
  const std::vector<Request> requests = ReadList(list, ReadRequest);
  std::vector<absl::StatusOr<Summary>> summaries;
  summaries.reserve(requests.size());
  WithoutLock([&] {
    for (const auto& [summarizer, texts, options] : requests) {
      summaries.push_back(summarizer->Summarize(texts, options));
    }
  });
  return WriteList(summaries, WriteResult);
}

Object SplitText(PyObject* arguments) {
  PyObject *tuple = nullptr, *language = nullptr;
  Unpack(arguments, "OO", tuple, language);
  const Text text = ReadText(tuple);
  const SplitOptions options{.language = View(language),
                             .offset_unit = OffsetUnit::kCodePoints};
  std::vector<SourceSentence> sentences;
  ValueOrRaise(WithoutLock([&] {
    return Split({&text, 1}, options, [&](SourceSentence sentence) {
      sentences.push_back(std::move(sentence));
    });
  }));
  return WriteList(sentences, WriteSource);
}

}  // namespace pith::python
