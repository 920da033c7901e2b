// Byte offsets as the strings of other languages count them.
#pragma once

#include <cstddef>
#include <string_view>

#include "pith/sentence.h"

namespace pith {

// Converts offsets into one valid UTF-8 text. Each call reads only the bytes
// between the last offset and this one, so ascending offsets take linear time
// in all.
class OffsetConverter {
 public:
  OffsetConverter(std::string_view text, OffsetUnit unit)
      : text_(text), unit_(unit) {}

  size_t Convert(size_t byte);

 private:
  size_t UnitsBetween(size_t begin, size_t end) const;

  std::string_view text_;
  OffsetUnit unit_;
  size_t byte_ = 0;
  size_t units_ = 0;
};

}  // namespace pith
