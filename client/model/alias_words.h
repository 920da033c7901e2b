// The ways in which people write "point this alias at that version".
#pragma once

#include <string>
#include <vector>

namespace pith::client {

struct AliasMove {
  std::string alias;   // "prod"
  std::string target;  // "legal@2"
};

// Reads "legal@prod legal@2", "legal@prod 2", "legal prod 2", "legal@2 prod",
// "legal@prod legal@staging" and the like. Throws WrongCall where it is unclear
// which word is the alias.
AliasMove ReadAliasWords(const std::vector<std::string>& words);

}  // namespace pith::client
