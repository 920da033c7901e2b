// Any bytes to the HTTP transport, as one connection of a real server that has
// no store. Every answer must be HTTP, and none a fault of the server's.

#include <sys/socket.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#include "server/http/site.h"
#include "server/services/host.h"

namespace pith {
namespace {

std::string Answers(std::string_view requests) {
  // Low limits keep calls short, and bring their checks within reach.
  static auto& host =
      *new Host({.limits = {.text = {.max_sentences = 200, .max_nesting = 20},
                            .message_bytes = 2000,
                            .message_fields = 100,
                            .batch_items = 8,
                            .nmf_iterations = 1000}});
  static const auto& site =
      *new http::Site(*new Dispatcher(host), {.origins = {"https://a"}});
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0)
    std::abort();
  http::Channel client(os::Socket{ends[0]}, nullptr);
  const auto deadline = http::Clock::now() + std::chrono::minutes(2);
  client.Write(requests, deadline);
  client.socket().EndWriting();

  const std::jthread server([end = ends[1]] {
    http::Channel channel(os::Socket{end}, nullptr);
    http::Connection connection(channel, host.limits());
    while (connection.NextRequest()) site.Serve(connection);
  });
  std::string answers;
  char piece[4096];
  while (const size_t size = client.Read(piece, deadline).value_or(0)) {
    answers.append(piece, size);
  }
  return answers;
}

}  // namespace
}  // namespace pith

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 64 << 10) return 0;  // It must fit in the socket's buffer.
  const std::string answers =
      pith::Answers({reinterpret_cast<const char*>(data), size});
  // JSON escapes the line break, so no echo of a request looks like this.
  if ((answers.empty() || answers.starts_with("HTTP/1.1 ")) &&
      !answers.contains(" 500 Internal Server Error\r\n")) {
    return 0;
  }
  std::fprintf(stderr, "%s\n", answers.c_str());
  std::abort();
}
