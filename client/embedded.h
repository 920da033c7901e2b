// The services inside this process: a transport that hands messages over, with
// no gRPC and no encoding.
#pragma once

#include <filesystem>
#include <memory>

#include "client/connection.h"

namespace pith::client {

// Touches no file. An empty `db` is the default store.
std::unique_ptr<Connection> StartEmbeddedServices(
    const std::filesystem::path& db, int workers);

}  // namespace pith::client
