#pragma once

#include <vector>

#include "client/corpus/cases.h"
#include "client/json/parser.h"

namespace pith::client {

// The names that the fields of a Case go by, the likeliest first. Views
// `options`.
std::vector<Key> Columns(const CaseOptions& options);

// Two columns or keys could hold the texts, or the summaries.
Failure AmbiguousColumns(std::string_view field, std::string_view first,
                         std::string_view second);

}  // namespace pith::client
