// What the sentence net sees.
#pragma once

#include <span>
#include <string_view>

#include "engine/methods/neural/meaning.h"
#include "engine/methods/neural/profile.h"
#include "engine/methods/neural/walk.h"

namespace pith {

std::span<const std::string_view> SentenceInputs();

// Writes a value for each, and then the sentence's Meaning::Direction. `budget`
// is the length of the summary, in words.
void DescribeSentence(const Profile& profile, const Meaning& meaning,
                      float budget, const Step& step, float* row);

}  // namespace pith
