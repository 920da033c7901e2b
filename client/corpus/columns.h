#pragma once

#include <vector>

#include "client/corpus/cases.h"
#include "client/json/parser.h"

namespace pith::client {

// The names that the fields of a Case go by, the likeliest first. Views
// `options`.
std::vector<Key> Columns(const CaseOptions& options);

}  // namespace pith::client
