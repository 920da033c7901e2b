#include "server/daemon/tokens.h"

#include <algorithm>
#include <mutex>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <openssl/crypto.h>

#include "engine/quote.h"
#include "engine/sha256.h"
#include "engine/status.h"
#include "server/daemon/secret_file.h"

namespace pith {
namespace {

constexpr size_t kShortestToken = 16;

// Digests all have one length, so comparing them gives no length away.
std::string DigestOf(absl::string_view token) {
  return Sha256().Add({token.data(), token.size()}).Finish();
}

std::optional<Role> ParseRole(absl::string_view name) {
  if (absl::EqualsIgnoreCase(name, "summarize")) return Role::kSummarize;
  if (absl::EqualsIgnoreCase(name, "manage")) return Role::kManage;
  return std::nullopt;
}

}  // namespace

absl::Status Tokens::Load(const std::filesystem::path& path) {
  const absl::StatusOr<std::string> file = ReadSecretFile("--tokens", path);
  const std::string text = file.value_or("");
  absl::Status first_fault = file.status();
  std::vector<Grant> grants;
  int number = 0;
  const auto fault = [&](std::string_view remedy) {
    first_fault.Update(absl::InvalidArgumentError(fmt::format(
        "--tokens {}, line {}: {}", Quote(path.string()), number, remedy)));
  };
  for (absl::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    ++number;
    std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    const auto is_comment = [](absl::string_view w) { return w[0] == '#'; };
    words.erase(std::ranges::find_if(words, is_comment), words.end());
    if (words.empty()) continue;

    const std::optional<Role> role = ParseRole(words[0]);
    if (!role || words.size() != 2) {
      fault("write \"summarize TOKEN\" or \"manage TOKEN\", in UTF-8");
      continue;
    }
    if (words[1].size() < kShortestToken ||
        !std::ranges::all_of(words[1], absl::ascii_isgraph)) {
      fault(
          fmt::format("a token needs {} or more ASCII characters; "
                      "make one with `openssl rand -hex 32`",
                      kShortestToken));
      continue;
    }
    const std::string digest = DigestOf(words[1]);
    const auto same = std::ranges::find(grants, digest, &Grant::digest);
    if (same != grants.end()) {
      fault("an earlier line has the same token; keep one of them");
      same->role = std::min(same->role, *role);
      continue;
    }
    grants.push_back({digest, *role});
  }
  const std::lock_guard lock(mutex_);
  grants_ = std::move(grants);
  return first_fault;
}

bool Tokens::empty() const {
  const std::shared_lock lock(mutex_);
  return grants_.empty();
}

std::optional<Role> Tokens::RoleOf(std::string_view token) const {
  const std::string digest = DigestOf({token.data(), token.size()});
  std::optional<Role> role;
  const std::shared_lock lock(mutex_);
  for (const Grant& grant : grants_) {
    if (CRYPTO_memcmp(digest.data(), grant.digest.data(), digest.size()) == 0) {
      role = grant.role;
    }
  }
  return role;
}

}  // namespace pith
