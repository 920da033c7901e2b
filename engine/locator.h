// A document's sentences as the library's callers get them.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/text/document.h"
#include "engine/text/offsets.h"
#include "engine/text/passage.h"
#include "pith/sentence.h"

namespace pith {

// Takes linear time in all for sentences in source order.
class Locator {
 public:
  Locator(const Document& document, OffsetUnit unit)
      : document_(document), unit_(unit) {}

  SourceSentence Locate(uint32_t sentence, Passage passage);

 private:
  const Document& document_;
  const OffsetUnit unit_;
  uint32_t source_ = 0;
  std::optional<OffsetConverter> offsets_;
};

}  // namespace pith
