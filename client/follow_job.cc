#include "client/follow_job.h"

#include <random>

#include "client/rpc.h"
#include "client/terminal/progress.h"
#include "os/files.h"
#include "pith/v1/jobs.grpc.pb.h"

namespace pith::client {
namespace {

using Stub = v1::JobService::Stub;

void Show(const v1::Job& job, ProgressBar& bar) {
  constexpr int kSteps = 100;
  const char* stage = job.state() == v1::JOB_STATE_QUEUED ? "waiting"
                      : job.kind() == v1::JOB_KIND_TRAIN  ? "training"
                                                          : "evaluating";
  bar.Update(stage, static_cast<int>(job.progress() * kSteps), kSteps);
}

// Fails until the call that carries the token has arrived.
std::string IdOf(const Session& session, const std::string& token) {
  v1::WatchJobRequest request;
  request.set_watch_token(token);
  return FirstMessage(session, &Stub::WatchJob, request).job().id();
}

template <class Request, class Response>
v1::Job CallOn(const Session& session, Unary<Stub, Request, Response> method,
               const std::string& id) {
  Request request;
  request.set_id(id);
  return Call(session, method, request).job();
}

}  // namespace

JobFollower::JobFollower(const Session& session, v1::JobOptions& options) {
  std::random_device random;
  options.set_watch_token(
      fmt::format("{:x}-{:x}-{:x}", random(), random(), random()));
  thread_ = std::thread(&JobFollower::Follow, this, std::cref(session),
                        options.watch_token());
}

JobFollower::~JobFollower() {
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void JobFollower::Follow(const Session& session, const std::string& token) {
  const bool watched = os::IsTerminal(stderr);
  ProgressBar bar;
  std::string id;
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, std::chrono::milliseconds(100),
                            [&] { return done_; })) {
    const bool interrupted = os::InterruptCatcher::came();
    if (!watched && !interrupted) continue;
    try {
      if (id.empty()) id = IdOf(session, token);
      if (interrupted) {
        CallOn(session, &Stub::CancelJob, id);
        return;
      }
      Show(CallOn(session, &Stub::GetJob, id), bar);
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch)
      // If it matters, the job's own call fails too, and says why.
    }
  }
}

v1::Job WatchJob(const Session& session, const std::string& id) {
  v1::WatchJobRequest request;
  request.set_id(id);
  ProgressBar bar;
  v1::Job last;
  ForEachMessage(session, &Stub::WatchJob, request,
                 [&](const v1::WatchJobResponse& response) {
                   last = response.job();
                   Show(last, bar);
                 });
  return last;
}

}  // namespace pith::client
