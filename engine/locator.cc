#include "engine/locator.h"

#include <utility>

namespace pith {

SourceSentence Locator::Locate(uint32_t sentence, Passage passage) {
  const uint32_t source = document_.sentences[sentence].source;
  if (!offsets_ || source != source_) {
    source_ = source;
    offsets_.emplace(document_.sources[source].text, unit_);
    counted_ = document_.sources[source].first_sentence;
    index_ = 0;
  }
  for (; counted_ < sentence; ++counted_) {
    index_ += IsProse(document_.sentences[counted_].kind);
  }
  return {.text = std::move(passage.text),
          .speaker = std::move(passage.speaker),
          .document = source,
          .index = index_,
          .begin = static_cast<uint32_t>(offsets_->Convert(passage.begin)),
          .end = static_cast<uint32_t>(offsets_->Convert(passage.end)),
          .section = std::move(passage.section),
          .page = passage.page,
          .time = passage.time};
}

}  // namespace pith
