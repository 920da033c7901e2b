#include "server/http/origins.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "engine/quote.h"

namespace pith::http {
namespace {

std::string Lowered(const RequestParser& request, std::string_view header) {
  return absl::AsciiStrToLower(
      std::string(request.Header(header).value_or("")));
}

auto Find(const std::vector<std::string>& names, const std::string& wanted) {
  return std::ranges::find_if(names, [&](const std::string& name) {
    return absl::EqualsIgnoreCase(name, wanted);
  });
}

}  // namespace

absl::Status CheckHost(const AllowedNames& allowed,
                       const RequestParser& request) {
  const std::string header = Lowered(request, "Host");
  const std::string name = header.substr(0, header.find(':'));
  const bool is_address = name.starts_with('[') ||
                          name.find_first_not_of("0123456789.") == name.npos;
  if (is_address || name == "localhost" ||
      Find(allowed.hosts, name) != allowed.hosts.end()) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      fmt::format("this daemon does not answer to the name {}; call it by its "
                  "IP address, or give pithd that name with --http-host",
                  Quote(name)));
}

absl::StatusOr<std::string> CheckOrigin(const AllowedNames& allowed,
                                        const RequestParser& request,
                                        bool encrypted) {
  if (!request.Header("Origin")) return "";
  const std::string origin = Lowered(request, "Origin");
  const std::string host = Lowered(request, "Host");
  // A proxy may have taken TLS off.
  if (origin == "https://" + host ||
      (!encrypted && origin == "http://" + host)) {
    return "";
  }
  if (Find(allowed.origins, origin) == allowed.origins.end()) {
    return absl::PermissionDeniedError(
        fmt::format("pages of {} may not call this daemon; give pithd that "
                    "origin with --http-origin",
                    Quote(origin)));
  }
  return fmt::format(
      "Access-Control-Allow-Origin: {}\r\n"
      "Access-Control-Expose-Headers: Retry-After\r\n"
      "Vary: Origin\r\n",
      origin);
}

}  // namespace pith::http
