#include "server/daemon/access.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "os/process.h"
#include "server/daemon/log.h"

namespace pith {
namespace {

std::string_view BearerToken(std::string_view header) {
  constexpr absl::string_view kScheme = "bearer ";
  absl::string_view value(header.data(), header.size());
  if (!absl::StartsWithIgnoreCase(value, kScheme)) return {};
  value = absl::StripAsciiWhitespace(value.substr(kScheme.size()));
  return {value.data(), value.size()};
}

bool EveryoneMayRead(const std::filesystem::path& path) {
  using std::filesystem::perms;
  std::error_code unreadable;
  const perms given = std::filesystem::status(path, unreadable).permissions();
  return !unreadable && (given & perms::others_read) != perms::none;
}

}  // namespace

absl::Status Access::LoadCertificates() {
  if (flags_.tls.certificate.empty()) return absl::OkStatus();
  return certificates_.Load(flags_.tls);
}

absl::Status Access::LoadTokens() {
  if (flags_.tokens.empty()) return absl::OkStatus();
  absl::Status loaded = tokens_.Load(flags_.tokens);
  // Not a failure: emptying the file must revoke the last token.
  if (loaded.ok() && tokens_.empty()) {
    Log(Severity::kWarning, "no_tokens",
        {{"message", "--tokens has no token, so every call is refused"}});
  } else if (!tokens_.empty() && EveryoneMayRead(flags_.tokens)) {
    Log(Severity::kWarning, "tokens_exposed",
        {{"message", fmt::format("every user may read --tokens {}; run chmod "
                                 "o= on it, and replace its tokens",
                                 Quote(flags_.tokens.string()))}});
  }
  return loaded;
}

const Certificates* Access::certificates() const {
  return flags_.tls.certificate.empty() ? nullptr : &certificates_;
}

absl::StatusOr<std::vector<Address>> Access::SafeAddresses(
    const std::vector<std::string>& texts) const {
  const bool encrypts = !flags_.tls.certificate.empty();
  const bool authenticates =
      !flags_.tokens.empty() || !flags_.tls.client_ca.empty();
  std::vector<Address> addresses;
  for (const std::string& text : texts) {
    PITH_ASSIGN_OR_RETURN(addresses.emplace_back(), Address::Parse(text));
    if (addresses.back().local || flags_.trust_mesh ||
        (encrypts && authenticates)) {
      continue;
    }
    return absl::InvalidArgumentError(fmt::format(
        "refusing to listen on {}, beyond loopback, without TLS and "
        "authentication; give --tls-cert and --tls-key with --tokens or "
        "--tls-client-ca, or --trust-mesh if a mesh provides them",
        Quote(text)));
  }
  return addresses;
}

absl::Status Access::Authorize(const Caller& caller, const Route& route) const {
  const bool certified = !flags_.tls.client_ca.empty();
  if (certified && !certificates_.StillTrusts(caller)) {
    return absl::UnauthenticatedError(
        "this daemon no longer trusts the authority of your certificate; ask "
        "its operator for a new one");
  }
  if (!flags_.tokens.empty()) return CheckToken(caller, route);
  if (route.policy.role == Role::kSummarize) return absl::OkStatus();

  const std::string_view rpc = route.rpc().name();
  if (caller.is_foreign_page()) {
    return absl::PermissionDeniedError(
        fmt::format("{} needs the role \"manage\", which a page of another "
                    "site has only by a token; give pithd --tokens",
                    rpc));
  }
  if (certified || flags_.trust_mesh) return absl::OkStatus();
  const std::optional<uid_t> user = caller.User();
  if (user && os::IsOwnerOrRoot(*user)) return absl::OkStatus();
  return absl::PermissionDeniedError(
      fmt::format("{} needs the role \"manage\", which only pithd's own user "
                  "and root have; call as one of them, or give pithd --tokens",
                  rpc));
}

absl::Status Access::CheckToken(const Caller& caller,
                                const Route& route) const {
  const std::string_view token = BearerToken(caller.authorization());
  const std::optional<Role> role = tokens_.RoleOf(token);
  if (!role) {
    return absl::UnauthenticatedError(
        token.empty() ? "this daemon needs a token; send the header "
                        "\"authorization: Bearer TOKEN\""
                      : "this daemon does not know the token; ask its "
                        "operator for a current one");
  }
  if (*role >= route.policy.role) return absl::OkStatus();
  return absl::PermissionDeniedError(
      fmt::format("{} needs a token with the role \"manage\", and this one "
                  "may only summarize",
                  route.rpc().name()));
}

}  // namespace pith
