#include "server/services/responses.h"

#include <optional>
#include <utility>

#include <fmt/format.h>

#include "engine/text/passage.h"

namespace pith {
namespace {

// Writes passages with their positions. In source order, takes linear time.
class PassageWriter {
 public:
  PassageWriter(const Document& document, OffsetUnit unit)
      : document_(document), unit_(unit) {}

  template <class Message>
  void Write(uint32_t sentence, Passage passage, Message& message) {
    const uint32_t source = document_.sentences[sentence].source;
    if (!offsets_ || source != source_) {
      source_ = source;
      offsets_.emplace(document_.sources[source].text, unit_);
    }
    message.set_text(std::move(passage.text));
    if (!passage.speaker.empty()) {
      message.set_speaker(std::move(passage.speaker));
    }
    message.set_document(source);
    message.set_begin(offsets_->Convert(passage.begin));
    message.set_end(offsets_->Convert(passage.end));
    if constexpr (requires { message.index(); }) {
      message.set_index(sentence - document_.sources[source].first_sentence);
    }
  }

 private:
  const Document& document_;
  const OffsetUnit unit_;
  uint32_t source_ = 0;
  std::optional<OffsetConverter> offsets_;
};

}  // namespace

absl::StatusOr<OffsetUnit> OffsetUnitOf(v1::OffsetUnit unit) {
  switch (unit) {
    case v1::OFFSET_UNIT_UNSPECIFIED:
    case v1::OFFSET_UNIT_UTF8_BYTES:
      return OffsetUnit::kBytes;
    case v1::OFFSET_UNIT_CODE_POINTS:
      return OffsetUnit::kCodePoints;
    case v1::OFFSET_UNIT_UTF16:
      return OffsetUnit::kUtf16;
    default:
      return absl::InvalidArgumentError(
          fmt::format("unknown offset_unit {}; use a value of OffsetUnit",
                      static_cast<int>(unit)));
  }
}

void WriteSentences(const Document& document, OffsetUnit unit,
                    v1::SplitResponse& response) {
  response.set_language(document.language);
  response.mutable_sentences()->Reserve(document.sentences.size());
  PassageWriter writer(document, unit);
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    writer.Write(i, PassageOf(document, i, Dateline::kKeep),
                 *response.add_sentences());
  }
}

void WriteExplanation(const Document& document, const Summary& summary,
                      Dateline dateline, OffsetUnit unit,
                      v1::Explanation& explanation) {
  PassageWriter writer(document, unit);
  for (uint32_t i = 0; i < summary.ranking.scores.size(); ++i) {
    v1::SummarySentence& sentence = *explanation.add_sentences();
    writer.Write(i, PassageOf(document, i, dateline), sentence);
    sentence.set_score(summary.ranking.scores[i]);
  }
  for (const Pick& pick : summary.picks) {
    explanation.mutable_sentences(pick.sentence)->set_rank(pick.rank);
  }
  for (const Reason& reason : summary.ranking.reasons) {
    v1::Reason& message = *explanation.add_reasons();
    message.set_name(reason.name);
    message.mutable_values()->Add(reason.values.begin(), reason.values.end());
  }
  for (const Topic& topic : summary.ranking.topics) {
    v1::Topic& message = *explanation.add_topics();
    message.set_weight(topic.weight);
    for (TermId term : topic.top_terms) {
      message.add_terms(Spelling(document, term));
    }
  }
}

void WriteSummary(const Document& document, Summary summary, OffsetUnit unit,
                  v1::SummarizeResponse& response) {
  response.set_summary(std::move(summary.text));
  response.set_language(document.language);
  PassageWriter writer(document, unit);
  for (Pick& pick : summary.picks) {
    v1::SummarySentence& sentence = *response.add_sentences();
    writer.Write(pick.sentence, std::move(pick.passage), sentence);
    sentence.set_score(pick.score);
    sentence.set_rank(pick.rank);
    sentence.set_truncated(pick.truncated);
  }
}

}  // namespace pith
