#include "python/native/results.h"

#include <optional>

namespace pith::python {
namespace {

// These live as long as the process.
struct {
  PyObject *sentence, *summary_sentence, *reason, *topic, *explanation,
      *response, *unknown;
} results;

template <class... Arguments>
Object Call(PyObject* type, const Arguments&... arguments) {
  return Own(PyObject_CallFunctionObjArgs(type, &*arguments..., nullptr));
}

Object Int(uint32_t number) { return Own(PyLong_FromUnsignedLong(number)); }
Object Float(double number) { return Own(PyFloat_FromDouble(number)); }

Object FloatIfKnown(std::optional<double> number) {
  return number ? Float(*number) : Object(Py_NewRef(results.unknown));
}

// Both classes of sentence start with the same fields.
template <class... More>
Object NewSentence(PyObject* type, const SourceSentence& sentence,
                   const More&... more) {
  return Call(type, Str(sentence.text), Int(sentence.begin), Int(sentence.end),
              Int(sentence.document), Str(sentence.speaker),
              Str(sentence.section), Int(sentence.page),
              FloatIfKnown(sentence.time), more...);
}

Object SentencesOf(const std::vector<SummarySentence>& sentences,
                   const Labels& labels) {
  return WriteList(sentences, [&](const SummarySentence& sentence) {
    return NewSentence(results.summary_sentence, sentence,
                       labels.document_ids[sentence.document],
                       Int(sentence.index), Float(sentence.score),
                       Int(sentence.rank),
                       sentence.truncated ? Py_True : Py_False,
                       FloatIfKnown(sentence.relevance));
  });
}

Object ExplanationOf(const Explanation& explanation, const Labels& labels) {
  const auto reason_of = [](const Reason& reason) {
    return Call(results.reason, Str(reason.name),
                WriteList(reason.values, Float));
  };
  const auto topic_of = [](const Explanation::Topic& topic) {
    return Call(results.topic, Float(topic.weight),
                WriteList(topic.terms, Str));
  };
  return Call(results.explanation, SentencesOf(explanation.sentences, labels),
              WriteList(explanation.reasons, reason_of),
              WriteList(explanation.topics, topic_of));
}

}  // namespace

void ImportResultClasses() {
  const Object module = Own(PyImport_ImportModule("pith._results"));
  const auto find = [&](const char* name) {
    return Own(PyObject_GetAttrString(module.get(), name)).release();
  };
  results = {.sentence = find("Sentence"),
             .summary_sentence = find("SummarySentence"),
             .reason = find("Reason"),
             .topic = find("Topic"),
             .explanation = find("Explanation"),
             .response = find("SummarizeResponse"),
             .unknown = find("UNKNOWN")};
}

Object ResponseOf(const Summary& summary, const Labels& labels) {
  const Explanation none;
  return Call(
      results.response, labels.id, Str(summary.text), labels.method,
      labels.model, SentencesOf(summary.sentences, labels),
      Str(summary.language), labels.model_checksum,
      ExplanationOf(summary.explanation ? *summary.explanation : none, labels));
}

Object SentenceOf(const SourceSentence& sentence) {
  return NewSentence(results.sentence, sentence, /*document_id=*/Str(""));
}

}  // namespace pith::python
