// Who may make a call, and which limit counts it.
#pragma once

namespace pith {

// What a caller may do. Each role may do all that those before it may.
enum class Role { kSummarize, kManage };

struct Policy {
  Role role = Role::kManage;
  // Whether the handler computes on its own thread, and so queues for a worker.
  // Not for one that waits on the store or on a job.
  bool computes = false;
  // Whether it may last as long as a job. Such calls are counted apart, so that
  // they cannot shut the operator out.
  bool waits = false;
};

}  // namespace pith
