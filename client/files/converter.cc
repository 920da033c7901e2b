#include "client/files/converter.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include <fmt/format.h>

#include "client/failure.h"
#include "client/files/input.h"

namespace pith::client {
namespace {

// Unlike a pipe, it never makes either side wait, and a reader can seek in it.
class MemoryFile {
 public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  bool Fill(std::string_view bytes) const {
    return pwrite(descriptor_, bytes.data(), bytes.size(), 0) ==
           std::ssize(bytes);
  }

  std::string Contents() const {
    return ReadBytes(fmt::format("/dev/fd/{}", descriptor_));
  }

 private:
  int descriptor_ = memfd_create("pith", MFD_CLOEXEC);
};

// Returns 0 or an errno. `streams` become its first descriptors.
int Spawn(std::vector<std::string> command, const MemoryFile (&streams)[4],
          pid_t& child) {
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 4; ++i) {
    posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor(), i);
  }
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr,
                                 arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

std::string Convert(const Converter& converter, std::string_view bytes) {
  const std::string& program = converter.command.front();
  const MemoryFile streams[4];
  const auto& [input, output, errors, script] = streams;
  pid_t child = 0;
  const int error = input.Fill(bytes) && script.Fill(converter.script)
                        ? Spawn(converter.command, streams, child)
                        : errno;
  if (error != 0) {
    throw Failure(
        "reading it needs {}, which did not start ({}); install the package {}",
        program, std::strerror(error), converter.package);
  }
  int ending = 0;
  if (waitpid(child, &ending, 0) == child && ending == 0) {
    return output.Contents();
  }
  const std::string said = errors.Contents();
  throw Failure(
      "{} could not read it ({:.120}); check that it is whole and has no "
      "password",
      program, said.substr(0, said.find('\n')));
}

}  // namespace pith::client
