#include "engine/text/formats/prose.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/text/characters.h"

namespace pith {

Prose::Prose(std::string_view source, std::vector<Block> blocks)
    : source_(source), blocks_(std::move(blocks)) {}

void Prose::Append(std::string_view text, size_t begin, size_t end) {
  if (text.empty()) return;
  const auto extends = [&](const Piece& last) {
    const size_t size = visible_.size() - last.begin;
    const size_t source_size = last.source_end - last.source_begin;
    if (size == source_size)
      return last.source_end == begin && text.size() == end - begin;
    // All the characters of a line of base64 share one piece.
    return last.source_begin == begin && last.source_end == end &&
           size + text.size() < source_size;
  };
  if (!pieces_.empty() && extends(pieces_.back())) {
    pieces_.back().source_end = end;
  } else {
    pieces_.push_back({static_cast<uint32_t>(visible_.size()),
                       static_cast<uint32_t>(begin),
                       static_cast<uint32_t>(end)});
  }
  visible_ += text;
}

template <typename Visit>
void Prose::ForEachPiece(std::string_view part, Visit visit) const {
  if (part.empty()) return;
  size_t at = part.data() - text().data();
  const size_t end = at + part.size();
  if (!marked_up_) return visit(part, at, end);
  for (auto next = std::ranges::upper_bound(pieces_, at, {}, &Piece::begin);
       at < end; ++next) {
    const Piece& piece = *(next - 1);
    const size_t piece_end =
        next == pieces_.end() ? visible_.size() : next->begin;
    const std::string_view some =
        text().substr(at, std::min(end, piece_end) - at);
    if (piece_end - piece.begin == piece.source_end - piece.source_begin) {
      const size_t begin = piece.source_begin + (at - piece.begin);
      visit(some, begin, begin + some.size());
    } else {
      visit(some, piece.source_begin, piece.source_end);
    }
    at += some.size();
    if (at == end) break;
  }
}

void Prose::AppendPart(const Prose& other, std::string_view part) {
  other.ForEachPiece(part, [&](std::string_view some, size_t begin,
                               size_t end) { Append(some, begin, end); });
}

void Prose::AppendFor(std::string_view text, const Prose& other,
                      std::string_view part) {
  if (text == part) return AppendPart(other, part);
  if (part.empty()) return AppendGap(text);
  Append(text, other.SourceBegin(part), other.SourceEnd(part));
}

void Prose::AppendSpace() {
  if (visible_.size() == block_begin_ || visible_.back() == ' ') return;
  AppendGap(" ");
}

void Prose::AppendGap(std::string_view space) {
  if (pieces_.empty()) return;
  const size_t end = pieces_.back().source_end;
  Append(space, end, end);
}

void Prose::EndBlock(BlockKind kind, uint8_t level) {
  const std::string_view block = Trim(pending());
  block_begin_ = visible_.size();
  if (block.empty()) return;
  const auto begin = static_cast<uint32_t>(block.data() - visible_.data());
  blocks_.push_back(
      {begin, begin + static_cast<uint32_t>(block.size()), kind, level});
}

void Prose::AppendBlocks(const Prose& part) {
  const auto shift = static_cast<uint32_t>(visible_.size());
  const auto source_shift =
      static_cast<uint32_t>(part.source_.data() - source_.data());
  for (const auto [begin, source_begin, source_end] : part.pieces_) {
    pieces_.push_back({begin + shift, source_begin + source_shift,
                       source_end + source_shift});
  }
  for (Block block : part.blocks_) {
    block.begin += shift;
    block.end += shift;
    blocks_.push_back(block);
  }
  visible_ += part.visible_;
  block_begin_ = visible_.size();
}

void Prose::AppendBlocks(const Prose& part, const Prose& decoded) {
  auto cue = part.cues_.begin();
  for (const Block& block : part.blocks_) {
    for (; cue != part.cues_.end() && cue->begin < block.end; ++cue) {
      cues_.push_back(*cue);
      cues_.back().begin =
          visible_.size() + std::max(cue->begin, block.begin) - block.begin;
    }
    part.ForEachPiece(part.TextOf(block), [&](std::string_view some,
                                              size_t begin, size_t end) {
      AppendFor(some, decoded, part.source_.substr(begin, end - begin));
    });
    EndBlock(block.kind, block.level);
  }
}

void Prose::NumberPages() {
  for (size_t at = source_.find('\f'); at != std::string_view::npos;
       at = source_.find('\f', at + 1)) {
    form_feeds_.push_back(at);
  }
}

const Cue& Prose::CueOf(std::string_view part) const {
  static const Cue none;
  const auto at = static_cast<uint32_t>(part.data() - text().data());
  const auto next = std::ranges::upper_bound(cues_, at, {}, &Cue::begin);
  return next == cues_.begin() ? none : *(next - 1);
}

uint32_t Prose::PageAt(uint32_t offset) const {
  if (form_feeds_.empty()) return 0;
  return std::ranges::lower_bound(form_feeds_, offset) - form_feeds_.begin() +
         1;
}

Prose::Piece Prose::Origin(const char* byte) const {
  const auto at = static_cast<uint32_t>(byte - text().data());
  if (!marked_up_) return {at, at, at + 1};
  const auto next = std::ranges::upper_bound(pieces_, at, {}, &Piece::begin);
  const Piece& piece = *(next - 1);
  const size_t end = next == pieces_.end() ? visible_.size() : next->begin;
  if (end - piece.begin != piece.source_end - piece.source_begin) return piece;
  const uint32_t source = piece.source_begin + (at - piece.begin);
  return {at, source, source + 1};
}

uint32_t Prose::SourceBegin(std::string_view part) const {
  return Origin(&part.front()).source_begin;
}

uint32_t Prose::SourceEnd(std::string_view part) const {
  return Origin(&part.back()).source_end;
}

absl::Status TooLarge(std::string_view what, size_t bytes, size_t limit,
                      std::string_view setting) {
  return absl::InvalidArgumentError(fmt::format(
      "the {} has {} bytes, more than the limit of {} ({}); summarize it "
      "in parts",
      what, bytes, limit, setting));
}

absl::Status TooManySentences(const TextLimits& limits) {
  return absl::InvalidArgumentError(
      fmt::format("the text has more than the limit of {} sentences and "
                  "headings ({}); summarize it in parts",
                  limits.max_sentences, limits.name_of("max_sentences")));
}

absl::Status TooDeep(const TextLimits& limits) {
  return absl::InvalidArgumentError(
      fmt::format("the markup has nesting deeper than the limit of {} levels "
                  "({}); flatten it, or send it with the format text",
                  limits.max_nesting, limits.name_of("max_nesting")));
}

}  // namespace pith
