// The way to a daemon.
#pragma once

#include <memory>
#include <string>

#include "client/failure.h"
#include "client/session.h"

namespace pith::client {

// Makes no call, and does not yet connect.
std::shared_ptr<grpc::Channel> RemoteChannel(const SessionOptions& options);

// The user's token, if any. Fails rather than let it cross a network in the
// clear.
std::string Token(const SessionOptions& options);

// If `failure` says that the daemon is overloaded, waits, longer with each
// attempt from 0, and returns true. Gives up after about half a minute.
bool BackOff(const Failure& failure, int attempt);

}  // namespace pith::client
