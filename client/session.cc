// The one place that chooses between a daemon and services in this process.
#include "client/session.h"

#include <algorithm>

#include "client/embedded.h"
#include "client/failure.h"
#include "client/remote.h"
#include "os/heap.h"
#include "os/process.h"

namespace pith::client {
namespace {

constexpr int kMostThreads = 256;

}  // namespace

Session::Session(const SessionOptions& options)
    : json_(options.json),
      embedded_(options.server.empty()),
      threads_(options.threads.value_or(std::min(os::Cores(), kMostThreads))) {
  if (threads_ < 1 || threads_ > kMostThreads) {
    throw WrongCall("--threads must be from 1 to {}", kMostThreads);
  }
  os::PreferHugePages();
  connection_ = embedded_ ? StartEmbeddedServices(options.db, threads_)
                          : ConnectToDaemon(options);
}

}  // namespace pith::client
