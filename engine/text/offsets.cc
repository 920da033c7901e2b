#include "engine/text/offsets.h"

#include <algorithm>
#include <cstdint>

#include "engine/text/characters.h"

namespace pith {

size_t OffsetConverter::Convert(size_t byte) {
  if (unit_ == OffsetUnit::kBytes) return byte;
  units_ = byte >= byte_ ? units_ + UnitsBetween(byte_, byte)
                         : units_ - UnitsBetween(byte, byte_);
  byte_ = byte;
  return units_;
}

size_t OffsetConverter::UnitsBetween(size_t begin, size_t end) const {
  const std::string_view span = text_.substr(begin, end - begin);
  const auto needs_surrogates = [](uint8_t lead) { return lead >= 0xF0; };
  return CountCharacters(span) +
         (unit_ == OffsetUnit::kUtf16
              ? std::ranges::count_if(span, needs_surrogates)
              : 0);
}

}  // namespace pith
