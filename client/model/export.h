// Models, from the store to files.
#pragma once

#include <filesystem>
#include <string>

#include "client/session.h"
#include "pith/v1/models.pb.h"

namespace pith::client {

// Every version of the name or, if it is empty, of all models.
v1::ListModelsResponse ListModels(const Session& session,
                                  const std::string& name);

v1::ModelVersion ExportModel(const Session& session, const std::string& model,
                             const std::string& path);

// Writes every stored version to the folder, and then their index, so that a
// replica sees the old set or the new. Fails before it writes anything if a
// version is already there as another model.
v1::ModelIndex ExportAllModels(const Session& session,
                               const std::filesystem::path& folder);

}  // namespace pith::client
