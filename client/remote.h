// The way to a daemon.
#pragma once

#include <memory>

#include "client/connection.h"
#include "client/session.h"

namespace pith::client {

// Makes no call, and does not yet connect. Fails rather than let a token cross
// a network in the clear.
std::unique_ptr<Connection> ConnectToDaemon(const SessionOptions& options);

}  // namespace pith::client
