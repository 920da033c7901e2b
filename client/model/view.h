// Models, as people read them.
#pragma once

#include <string>

#include "pith/v1/models.pb.h"

namespace pith::client {

// "legal@2".
std::string VersionName(const v1::ModelVersion& model);

// One row for each.
void PrintModels(const v1::ListModelsResponse& list);

// One row for each move of an alias of the model `name`.
void PrintHistory(const std::string& name,
                  const v1::ListAliasMovesResponse& history);

// Its origin, its report and, if it has one, its description.
void PrintModel(const v1::ModelVersion& model);

}  // namespace pith::client
