#pragma once

#include "engine/text/formats/html/article/evidence.h"

namespace pith {

// The log-odds that a block is the article's, by gradient-boosted trees that
// `bench/run web-trees` trains.
float ArticleOdds(const Evidence& evidence);

}  // namespace pith
