// A job's progress, on the terminal.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "client/session.h"
#include "os/process.h"
#include "pith/v1/jobs.pb.h"

namespace pith::client {

// While it lives, shows the progress of the job that a call with `options`
// starts, and lets Ctrl-C cancel it, so that the call fails. One at a time.
//
//   const JobFollower follower(session, *request.mutable_job());
//   return Call(session, &Stub::TrainHMM, request);
class JobFollower {
 public:
  JobFollower(const Session& session, v1::JobOptions& options);
  ~JobFollower();

 private:
  void Follow(const Session& session, const std::string& token);

  const os::InterruptCatcher ctrl_c_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool done_ = false;
  std::thread thread_;
};

// Shows a job's progress until it ends or is interrupted, and returns it then.
v1::Job WatchJob(const Session& session, const std::string& id);

}  // namespace pith::client
