#include <functional>
#include <memory>
#include <string>

#include "pith/summarizer.h"
#include "pith/tokenizer.h"
#include "python/native/functions.h"
#include "python/native/results.h"

namespace pith::python {
namespace {

// A Python function as a Reranker. Its exception stays set, for the caller.
absl::StatusOr<std::vector<float>> Rerank(
    PyObject* function, std::string_view query,
    std::span<const std::string> sentences) {
  const Lock lock;
  try {
    if (PyErr_Occurred() != nullptr) throw Raised{};
    const Object scores = Own(PyObject_CallFunction(
        function, "OO", Str(query).get(), WriteList(sentences, Str).get()));
    return ReadList(scores.get(), [](PyObject* score) {
      return static_cast<float>(PyFloat_AsDouble(score));
    });
  } catch (const Raised&) {
    return absl::CancelledError("the reranker failed");
  }
}

// Views the tuple that it was read from.
struct Request {
  const Summarizer* summarizer = nullptr;
  std::vector<Text> texts;
  SummaryOptions options{.offset_unit = OffsetUnit::kCodePoints};
  Labels labels{};
};

Text ReadText(PyObject* tuple, PyObject*& id) {
  PyObject *text = nullptr, *title = nullptr;
  int format = 0;
  Unpack(tuple, "OOiO", text, title, format, id);
  return {View(text), View(title), static_cast<Format>(format)};
}

Request ReadRequest(PyObject* tuple) {
  Request request;
  auto& [summarizer, texts, options, labels] = request;
  PyObject *handle = nullptr, *list = nullptr, *tokenizer = nullptr,
           *query = nullptr, *language = nullptr, *rerank = nullptr;
  int unit = 0, group_by_source = 0, explain = 0;
  Unpack(tuple, "(OOOO)OOidOOOfpOp", handle, labels.method, labels.model,
         labels.model_checksum, labels.id, list, unit, options.budget.amount,
         tokenizer, query, language, options.min_relevance, group_by_source,
         rerank, explain);
  summarizer = &Unwrap<Summarizer>(handle);
  texts = ReadList(list, [&ids = labels.document_ids](PyObject* text) {
    return ReadText(text, ids.emplace_back());
  });
  options.budget.unit = static_cast<Budget::Unit>(unit);
  if (tokenizer != Py_None) {
    options.budget.tokenizer =
        Unwrap<std::shared_ptr<const TokenCounter>>(tokenizer);
  }
  options.query = View(query);
  options.language = View(language);
  options.group_by_source = group_by_source != 0;
  if (rerank != Py_None) options.rerank = std::bind_front(Rerank, rerank);
  options.explain = explain != 0;
  return request;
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

Object NewTokenizer(PyObject* arguments) {
  PyObject* bytes = nullptr;
  Unpack(arguments, "O", bytes);
  const std::string_view file = View(bytes);
  return Wrap(ValueOrRaise(WithoutLock([&] { return LoadTokenizer(file); })));
}

Object SummarizeEach(PyObject* arguments) {
  PyObject* list = nullptr;
  Unpack(arguments, "O", list);
  const std::vector<Request> requests = ReadList(list, ReadRequest);
  std::vector<absl::StatusOr<Summary>> summaries;
  summaries.reserve(requests.size());
  WithoutLock([&] {
    for (const auto& [summarizer, texts, options, labels] : requests) {
      summaries.push_back(summarizer->Summarize(texts, options));
    }
  });
  if (PyErr_Occurred() != nullptr) throw Raised{};  // By a reranker.
  return WriteList(summaries,
                   [request = requests.begin()](const auto& summary) mutable {
                     const Labels& labels = request++->labels;
                     return summary.ok() ? ResponseOf(*summary, labels)
                                         : ErrorOf(summary.status());
                   });
}

Object SplitText(PyObject* arguments) {
  PyObject *tuple = nullptr, *language = nullptr, *id = nullptr;
  Unpack(arguments, "OO", tuple, language);
  const Text text = ReadText(tuple, id);
  const SplitOptions options{.language = View(language),
                             .offset_unit = OffsetUnit::kCodePoints};
  std::vector<SourceSentence> sentences;
  ValueOrRaise(WithoutLock([&] {
    return Split({&text, 1}, options, [&](SourceSentence sentence) {
      sentences.push_back(std::move(sentence));
    });
  }));
  return WriteList(sentences, SentenceOf);
}

}  // namespace pith::python
