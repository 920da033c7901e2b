// Who may call what, on any transport.
#pragma once

#include <absl/status/statusor.h>

#include "server/address.h"
#include "server/daemon/flags.h"
#include "server/daemon/tls.h"
#include "server/daemon/tokens.h"
#include "server/services/calls/exchange.h"
#include "server/services/calls/routes.h"

namespace pith {

// Thread-safe.
class Access {
 public:
  explicit Access(const Flags& flags) : flags_(flags) {}

  // Each reads its files, if the flags name any. Whatever is wrong with them,
  // a token or an authority that they no longer hold stops counting.
  absl::Status LoadCertificates();
  absl::Status LoadTokens();

  // Null without TLS.
  const Certificates* certificates() const;

  // Parses them, and refuses one that would let strangers in.
  absl::StatusOr<std::vector<Address>> SafeAddresses(
      const std::vector<std::string>& texts) const;

  absl::Status Authorize(const Caller& caller, const Route& route) const;

 private:
  absl::Status CheckToken(const Caller& caller, const Route& route) const;

  const Flags& flags_;
  Certificates certificates_;
  Tokens tokens_;
};

}  // namespace pith
