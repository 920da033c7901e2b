// A document's sentences as the library's callers get them.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/text/document.h"
#include "engine/text/offsets.h"
#include "engine/text/passage.h"
#include "pith/sentence.h"

namespace pith {

// Takes the sentences in source order, and linear time in all.
class Locator {
 public:
  Locator(const Document& document, OffsetUnit unit)
      : document_(document), unit_(unit) {}

  SourceSentence Locate(uint32_t sentence, Passage passage);

 private:
  const Document& document_;
  const OffsetUnit unit_;
  uint32_t source_ = 0;
  uint32_t counted_ = 0;  // The sentences up to here,
  uint32_t index_ = 0;    // of which so many are prose of that source.
  std::optional<OffsetConverter> offsets_;
};

}  // namespace pith
