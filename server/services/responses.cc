#include "server/services/responses.h"

#include <utility>

namespace pith {
namespace {

// The fields that both kinds of sentence have. Takes its strings.
void MoveSource(SourceSentence& sentence, auto& message) {
  message.set_text(std::move(sentence.text));
  if (!sentence.speaker.empty()) {
    message.set_speaker(std::move(sentence.speaker));
  }
  message.set_document(sentence.document);
  message.set_begin(sentence.begin);
  message.set_end(sentence.end);
  if (!sentence.section.empty()) {
    message.set_section(std::move(sentence.section));
  }
  message.set_page(sentence.page);
  if (sentence.time) message.set_time(*sentence.time);
}

void MoveSentences(std::vector<SummarySentence>& sentences, auto& parent) {
  for (SummarySentence& sentence : sentences) {
    v1::SummarySentence& message = *parent.add_sentences();
    MoveSource(sentence, message);
    message.set_index(sentence.index);
    message.set_score(sentence.score);
    message.set_rank(sentence.rank);
    message.set_truncated(sentence.truncated);
    if (sentence.relevance) message.set_relevance(*sentence.relevance);
  }
}

void Write(Explanation explanation, v1::Explanation& message) {
  MoveSentences(explanation.sentences, message);
  for (const auto& [name, values] : explanation.reasons) {
    v1::Reason& reason = *message.add_reasons();
    reason.set_name(name);
    reason.mutable_values()->Add(values.begin(), values.end());
  }
  for (const auto& [weight, terms] : explanation.topics) {
    v1::Topic& topic = *message.add_topics();
    topic.set_weight(weight);
    topic.mutable_terms()->Add(terms.begin(), terms.end());
  }
}

}  // namespace

void Write(SourceSentence sentence, v1::Sentence& message) {
  MoveSource(sentence, message);
}

void Write(Summary summary, v1::SummarizeResponse& response) {
  response.set_summary(std::move(summary.text));
  response.set_language(std::move(summary.language));
  MoveSentences(summary.sentences, response);
  if (summary.explanation) {
    Write(*std::move(summary.explanation), *response.mutable_explanation());
  }
}

}  // namespace pith
