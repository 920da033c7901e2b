// Brings the parameters of an older model file up to the present format.
#pragma once

#include "pith/v1/parameters.pb.h"

namespace pith {

// Format 1 did not name its inputs.
void MigrateFromFormatOne(v1::Parameters& parameters);

}  // namespace pith
