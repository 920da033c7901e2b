// Strings that are one token wherever they stand, such as "<|endoftext|>".
#pragma once

#include <bitset>
#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

namespace pith {

class AddedTokens {
 public:
  struct Options {
    bool takes_space_before = false;
    bool takes_space_after = false;
    bool whole_word = false;
  };

  // Takes valid UTF-8 that is not empty.
  void Add(std::string_view token, Options options);

  // Returns how many the text has, and calls `visit` with the text between
  // them. Of those that start at one place, the longest is taken.
  size_t Take(std::string_view text,
              absl::FunctionRef<void(std::string_view)> visit) const;

 private:
  using Tokens = absl::flat_hash_map<std::string, Options>;

  const Tokens::value_type* LongestAt(std::string_view text) const;

  Tokens tokens_;
  std::set<size_t, std::greater<>> sizes_;
  // The first two bytes of each, or with any second for a token of one.
  std::bitset<1 << 16> starts_;
};

}  // namespace pith
