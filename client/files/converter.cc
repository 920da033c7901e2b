#include "client/files/converter.h"

#include <cerrno>
#include <cstring>

#include "client/failure.h"
#include "client/files/input.h"
#include "os/files.h"

namespace pith::client {

std::string Convert(const Converter& converter, std::string_view bytes) {
  const std::string& program = converter.command.front();
  // Unlike pipes, they never make either side wait, and a reader can seek.
  os::File streams[4];
  for (os::File& stream : streams) stream = os::File::MakeInMemory();
  const auto& [input, output, errors, script] = streams;
  const std::optional<bool> succeeded =
      input.WriteAt(0, bytes) && script.WriteAt(0, converter.script)
          ? os::Run(converter.command, streams)
          : std::nullopt;
  if (!succeeded.has_value()) {
    throw Failure(
        "reading it needs {}, which did not start ({}); install the package {}",
        program, std::strerror(errno), converter.package);
  }
  if (*succeeded) return ReadBytes(output.Link());
  const std::string said = ReadBytes(errors.Link());
  throw Failure(
      "{} could not read it ({:.120}); check that it is whole and has no "
      "password",
      program, said.substr(0, said.find('\n')));
}

}  // namespace pith::client
