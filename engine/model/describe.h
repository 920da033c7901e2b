#pragma once

#include <string>

#include "engine/model/parameters.h"

namespace pith {

// The parameters, as lines for a person to read.
std::string Describe(const Parameters& parameters);

}  // namespace pith
