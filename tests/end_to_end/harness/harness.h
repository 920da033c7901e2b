// Runs the real pith and pithd in a scratch folder:
//
//   Workspace work;
//   work.Write("a.txt", "One. Two.");
//   EXPECT_EQ(work.Pith({"summarize", "a.txt"}).out, "One.\nTwo.\n");
//   Daemon daemon(work);
//   EXPECT_EQ(daemon.Pith({"summarize", "a.txt"}).out, "One.\nTwo.\n");
//
// What goes wrong in the harness throws, which fails the test.
#pragma once

#include <csignal>
#include <functional>
#include <map>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "tests/end_to_end/harness/json.h"

namespace pith::testing {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

struct Setting {
  std::string input;  // Standard input.
  std::map<std::string, std::string> environment;
};

struct Outcome {
  int status;  // 128 + N after signal N.
  std::string out;
  std::string err;

  // These throw unless the status is 0.
  const std::string& ok() const;
  Json json() const { return Json(ok()); }

  // Whether it ended with `expected`, and said one line that has `words`.
  bool Refused(int expected, std::string_view words) const;

  friend std::ostream& operator<<(std::ostream& out, const Outcome& outcome);
};

// Expects Outcome::Refused, and shows the outcome if it is not.
#define EXPECT_REFUSED(call, status, words)                 \
  do {                                                      \
    const ::pith::testing::Outcome refusal = (call);        \
    EXPECT_TRUE(refusal.Refused(status, words)) << refusal; \
  } while (false)

class Process;

// A scratch folder, which is the programs' working folder and home, and so
// holds their default store. They see no PITH_ variables but those of a
// Setting.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::string Path(std::string_view name) const;
  // Makes the folders on the way, and returns the path.
  std::string Write(std::string_view name, std::string_view bytes) const;
  std::string Read(std::string_view name) const;

  // Runs pith, without a daemon unless the arguments name one.
  Outcome Pith(Arguments arguments, const Setting& setting = {}) const;
  // Runs any program. The built ones come first on the PATH.
  Outcome Run(const Arguments& command, const Setting& setting = {}) const;

 private:
  std::string folder_;
};

// A program that runs beside the test, and is killed with it.
class Process {
 public:
  Process(const Workspace& work, const Arguments& command,
          const Setting& setting = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int pid() const { return pid_; }
  bool Running();
  void Signal(int signal);
  Outcome Wait();

  // What it has written so far.
  std::string out() const;
  std::string err() const;

 private:
  std::string streams_;  // The start of the paths of their files.
  int pid_;
  int status_ = -1;  // While it runs.
};

// A pithd that is ready for calls. Unless `flags` say otherwise, it listens on
// a free loopback port and uses the workspace's default store.
class Daemon {
 public:
  explicit Daemon(const Workspace& work, Arguments flags = {});

  // Runs pith with --server.
  Outcome Pith(Arguments arguments, const Setting& setting = {}) const;

  // Sends the signal and waits for the end. Start brings it back on the same
  // store, at a new address.
  Outcome Stop(int signal = SIGTERM);
  void Start();

  // Sends SIGHUP, and waits until it has had its effect.
  void Reload();

  // The address that its log gives for "listening", "http", "probes" or
  // "metrics", or as yet none.
  std::string LoggedAddress(std::string_view event) const;
  std::string Metrics() const;  // Needs --metrics-listen.

  const std::string& address() const { return address_; }
  Process& process() const { return *process_; }  // Its err() is the log.

 private:
  const Workspace& work_;
  Arguments command_;
  std::unique_ptr<Process> process_;
  std::string address_;
};

// The absolute path, and the bytes, of a file of the repository.
std::string SourcePath(std::string_view name);
std::string ReadFile(const std::string& path);

// Waits until `condition` holds, for at most a minute.
void Await(std::string_view what, const std::function<bool()>& condition);

}  // namespace pith::testing
