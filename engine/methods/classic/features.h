// The six sentence features of Sohrab, Fattah and Ren (2008).
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/methods/method.h"
#include "engine/model/parameters.h"
#include "engine/text/document.h"

namespace pith {

inline constexpr std::array<std::string_view, kClassicFeatureCount>
    kClassicFeatureNames = {"position", "centrality", "title",
                            "names",    "numbers",    "length"};

// Within what a sentence's position is counted.
enum class PositionScope { kDocument, kParagraph };

// One for each of kClassicFeatureNames, in that order.
std::vector<Reason> ClassicFeatures(
    const Document& document, PositionScope scope = PositionScope::kDocument);

}  // namespace pith
