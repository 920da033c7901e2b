// Byte-pair encoding (Sennrich et al. 2016) over bytes, as far as a count
// needs.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <absl/container/flat_hash_map.h>

namespace pith {

class Bpe {
 public:
  using Id = uint32_t;
  static constexpr Id kNone = UINT32_MAX;

  enum Rule {
    // Any two neighbours that spell a token merge, the lowest id first.
    kByToken,
    // Only the listed pairs merge, in their order.
    kByList,
    // The same, but a piece that is a token is taken whole.
    kByListUnlessWhole,
  };

  // Expects so many tokens, and has room for so many bytes of them.
  Bpe(Rule rule, size_t tokens, size_t bytes);

  // Returns false if the token is empty, is there already, or has no room.
  bool AddToken(std::string_view bytes, Id id);

  // Lists the next pair, whose left part is the first `split` bytes. Returns
  // false unless both parts and the whole are tokens.
  bool AddMerge(std::string_view bytes, size_t split);

  // Makes a token of each byte that has none, or of each run of such bytes.
  // Otherwise they are dropped.
  void SetUnknown(bool one_for_a_run) { unknown_ = one_for_a_run; }

  size_t size() const { return tokens_.size(); }
  bool HasAllBytes() const;

  // The tokens of one piece of a text. Safe on many threads at once.
  size_t Count(std::string_view piece) const;

 private:
  struct Merge {
    uint32_t rank;
    Id id;
  };

  std::optional<Merge> MergeOf(Id left, Id right, std::string_view bytes) const;
  size_t CountByMerging(std::string_view piece) const;

  Rule rule_;
  std::optional<bool> unknown_;
  size_t bytes_left_;
  std::unique_ptr<char[]> spellings_;  // Filled from the end.
  absl::flat_hash_map<std::string_view, Id> tokens_;
  absl::flat_hash_map<uint64_t, Merge> merges_;  // By both ids.
  uint32_t next_rank_ = 0;
  std::array<Id, 256> byte_ids_;
  // The counts of recent pieces, each under the other bits of its piece's hash.
  // A look-up here touches one line of memory, and one in tokens_ three.
  std::unique_ptr<std::atomic<uint64_t>[]> recent_;
};

}  // namespace pith
