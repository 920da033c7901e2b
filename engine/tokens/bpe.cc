#include "engine/tokens/bpe.h"

#include <algorithm>
#include <functional>

#include <absl/container/inlined_vector.h>
#include <absl/hash/hash.h>

namespace pith {
namespace {

constexpr size_t kUsualBytes = 32;  // Of a piece.
constexpr size_t kRecentPieces = 1 << 16;

uint64_t Pair(uint32_t high, uint32_t low) {
  return uint64_t{high} << 32 | low;
}

}  // namespace

Bpe::Bpe(Rule rule, size_t tokens, size_t bytes)
    : rule_(rule),
      bytes_left_(bytes),
      spellings_(std::make_unique_for_overwrite<char[]>(bytes)),
      recent_(std::make_unique<std::atomic<uint64_t>[]>(kRecentPieces)) {
  tokens_.reserve(tokens);
  if (rule != kByToken) merges_.reserve(tokens);
  byte_ids_.fill(kNone);
}

bool Bpe::AddToken(std::string_view bytes, Id id) {
  if (bytes.empty() || id == kNone || bytes.size() > bytes_left_) {
    return false;
  }
  bytes_left_ -= bytes.size();
  char* const spelling = &spellings_[bytes_left_];
  bytes.copy(spelling, bytes.size());
  if (bytes.size() == 1) byte_ids_[static_cast<uint8_t>(bytes[0])] = id;
  return tokens_.try_emplace({spelling, bytes.size()}, id).second;
}

bool Bpe::AddMerge(std::string_view bytes, size_t split) {
  const auto left = tokens_.find(bytes.substr(0, split));
  const auto right = tokens_.find(bytes.substr(split));
  const auto whole = tokens_.find(bytes);
  const auto none = tokens_.end();
  if (left == none || right == none || whole == none) return false;
  merges_[Pair(left->second, right->second)] = {next_rank_++, whole->second};
  return true;
}

bool Bpe::HasAllBytes() const {
  return !std::ranges::contains(byte_ids_, kNone);
}

size_t Bpe::Count(std::string_view piece) const {
  constexpr uint64_t kCountBits = 0xFF;
  const uint64_t hash = absl::Hash<std::string_view>()(piece);
  std::atomic<uint64_t>& recent = recent_[hash % kRecentPieces];
  const uint64_t known = recent.load(std::memory_order_relaxed);
  if ((known ^ hash) <= kCountBits) return known & kCountBits;
  const size_t count =
      rule_ != kByList && tokens_.contains(piece) ? 1 : CountByMerging(piece);
  if (count <= kCountBits)
    recent.store((hash & ~kCountBits) | count, std::memory_order_relaxed);
  return count;
}

std::optional<Bpe::Merge> Bpe::MergeOf(Id left, Id right,
                                       std::string_view bytes) const {
  if (rule_ == kByToken) {
    const auto found = tokens_.find(bytes);
    if (found == tokens_.end()) return std::nullopt;
    return Merge{found->second, found->second};
  }
  const auto found = merges_.find(Pair(left, right));
  if (found == merges_.end()) return std::nullopt;
  return found->second;
}

// The parts form a list, and a heap holds the pairs that may merge: the lowest
// rank first, and of those the leftmost. A long piece takes n log n.
size_t Bpe::CountByMerging(std::string_view piece) const {
  struct Part {
    Id id;
    uint32_t previous;
    uint32_t next;
    std::optional<Merge> merge;  // With the next.
  };
  absl::InlinedVector<Part, kUsualBytes> parts;
  parts.reserve(piece.size());
  for (const uint8_t byte : piece) {
    const Id id = byte_ids_[byte];
    if (id == kNone && (!unknown_ || (*unknown_ && !parts.empty() &&
                                      parts.back().id == kNone))) {
      continue;
    }
    const auto place = static_cast<uint32_t>(parts.size());
    parts.push_back({id, place - 1, place + 1});
  }

  const auto end = static_cast<uint32_t>(parts.size());
  absl::InlinedVector<uint64_t, 2 * kUsualBytes> heap;
  const auto offer = [&](uint32_t place) {
    if (place >= end) return;
    Part& part = parts[place];
    part.merge.reset();
    if (part.next == end) return;
    const Part& next = parts[part.next];
    part.merge =
        MergeOf(part.id, next.id, piece.substr(place, next.next - place));
    if (!part.merge) return;
    heap.push_back(Pair(part.merge->rank, place));
    std::ranges::push_heap(heap, std::greater());
  };
  for (uint32_t place = 0; place < end; ++place) offer(place);

  size_t count = end;
  while (!heap.empty()) {
    std::ranges::pop_heap(heap, std::greater());
    const auto place = static_cast<uint32_t>(heap.back());
    const uint32_t rank = heap.back() >> 32;
    heap.pop_back();
    Part& part = parts[place];
    if (!part.merge || part.merge->rank != rank) continue;
    Part& taken = parts[part.next];
    taken.merge.reset();
    part.id = part.merge->id;
    part.next = taken.next;
    if (part.next != end) parts[part.next].previous = place;
    --count;
    offer(place);
    offer(part.previous);
  }
  return count;
}

}  // namespace pith
