// A net's inputs: a table of names, each with its formula. A model file lists
// the names that it uses, so a formula never changes once a release has it.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace pith {

template <class Subject>
struct Feature {
  std::string_view name;
  float (*of)(const Subject&);
};

// A row of a table. The formula calls its subject `s`.
#define PITH_FEATURE(name, ...) \
  {#name, [](const auto& s) -> float { return __VA_ARGS__; }}

template <const auto& kTable>
inline constexpr auto kNamesOf = [] {
  std::array<std::string_view, std::size(kTable)> names;
  for (size_t n = 0; n < names.size(); ++n) names[n] = kTable[n].name;
  return names;
}();

// Writes one value for each feature. The formulas are inlined side by side.
template <const auto& kTable>
[[gnu::flatten]] void WriteFeatures(const auto& subject,
                                    float* __restrict row) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    ((row[kIndex] = kTable[kIndex].of(subject)), ...);
  }(std::make_index_sequence<std::size(kTable)>());
}

}  // namespace pith
