// What the word net sees of each distinct term.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/methods/neural/profile.h"

namespace pith {

std::span<const std::string_view> WordInputs();

// So many of a word vector's components follow those.
inline constexpr size_t kWordComponents = 32;

class WordFeatures {
 public:
  explicit WordFeatures(const Profile& profile);

  void Describe(TermId term, float* row) const;

 private:
  const Profile& profile_;
  // The direction of the whole text's vector.
  std::array<float, kWordComponents> topic_{};
};

}  // namespace pith
