#include "server/services/memory_need.h"

#include <algorithm>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/hash/hash.h>

#include "engine/text/characters.h"
#include "server/services/responses.h"

namespace pith {
namespace {

// The resident bytes that each of these was measured to take.
constexpr double kPerRequestByte = 2;
constexpr double kPerDocument = 800;
constexpr double kPerTextByte = 1;
constexpr double kPerWord = 25;
constexpr double kPerDistinctWord = 60;
constexpr double kPerSentence = 100;
constexpr double kPerRankedSentence = 10;
constexpr double kPerMarkupByte = 2;
constexpr double kPerMark = 45;  // Of a tag, a quote or an escape.
constexpr double kPerInlineMark = 100;
constexpr double kPerByteToCut = 14;  // Of a sentence that fits no budget.
constexpr double kPerReturnedByte = 3;
constexpr double kPerListedSentence = 60;  // By Split.
constexpr double kPerChosenSentence = 300;
constexpr double kPerExplainedSentence = 800;

struct Counts {
  double bytes = 0;
  double documents = 0;
  double words = 0;
  double distinct_words = 0;
  double sentences = 0;
  double markup_bytes = 0;
  double marks = 0;
  double inline_marks = 0;
  double longest_id = 0;  // Of a document. Each of its sentences repeats it.
};

// Reads a sixteenth of the texts, in pieces at random places.
class Sampler {
 public:
  void Add(std::string_view text, v1::Format format = v1::FORMAT_TEXT) {
    const bool markup =
        format != v1::FORMAT_UNSPECIFIED && format != v1::FORMAT_TEXT;
    counts_.bytes += text.size();
    counts_.markup_bytes += markup ? text.size() : 0;
    while (true) {
      text.remove_prefix(Spend(to_skip_, text.size()));
      if (text.empty()) return;
      const size_t size = Spend(to_read_, text.size());
      Count(text.substr(0, size), markup);
      text.remove_prefix(size);
      if (to_read_ > 0) return;
      to_read_ = kPieceBytes;
      to_skip_ = RandomGap();
    }
  }

  Counts Finish() && {
    std::ranges::sort(hashes_);
    counts_.words = kScale * hashes_.size();
    hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
    counts_.distinct_words = kScale * hashes_.size();
    return counts_;
  }

 private:
  static constexpr size_t kPieceBytes = 512;
  static constexpr size_t kScale = 16;
  static constexpr size_t kWordsOfARunOn = 36;  // Text without stops is cut up.

  static size_t Spend(size_t& allowance, size_t wanted) {
    const size_t spent = std::min(allowance, wanted);
    allowance -= spent;
    return spent;
  }

  size_t RandomGap() { return random_() % (2 * (kScale - 1) * kPieceBytes); }

  void Count(std::string_view piece, bool markup) {
    uint32_t word = 0;  // Its hash, or 0 between words.
    for (size_t at = 0; at < piece.size();) {
      const auto [code, size] = CharacterAt(piece, at);
      at += size;
      if (code == U'\uFFFD') continue;  // A piece may cut a character in two.
      const bool letter = IsWordCharacter(code);
      if (letter) word = (word + code) * 0x9E3779B1 | 1U << 31;
      // Words of a script without spaces have about two letters.
      if (word != 0 &&
          (!letter || (IsUnspaced(code) && ++unspaced_ % 2 == 0))) {
        hashes_.push_back(std::exchange(word, 0));
        if (++open_words_ == kWordsOfARunOn) EndSentence();
      }
      if (letter) continue;
      if (IsAnyOf(code, U".!?\n。！？।؟") || (markup && code == '<'))
        EndSentence();
      if (markup && IsAnyOf(code, U">=&")) counts_.marks += kScale;
      if (markup && IsAnyOf(code, U"[*_")) counts_.inline_marks += kScale;
    }
  }

  void EndSentence() {
    if (std::exchange(open_words_, 0) > 0) counts_.sentences += kScale;
  }

  // Each process has its own seed, so that no text can hide in the gaps, and
  // gives the same request the same answer.
  std::minstd_rand random_{static_cast<uint32_t>(absl::Hash<int>()(0))};
  size_t to_skip_ = RandomGap() / 2;
  size_t to_read_ = kPieceBytes;
  size_t open_words_ = 0;  // Since the last end of a sentence.
  size_t unspaced_ = 0;
  std::vector<uint32_t> hashes_;  // Of each word.
  Counts counts_;
};

Counts CountsOf(const auto& request, Sampler sampler,
                const TextLimits& limits) {
  size_t longest_id = 0;
  sampler.Add(request.text(), request.format());
  for (const v1::Document& document : request.documents()) {
    sampler.Add(document.title());
    sampler.Add(document.text(), document.format() == v1::FORMAT_UNSPECIFIED
                                     ? request.format()
                                     : document.format());
    longest_id = std::max(longest_id, document.id().size());
  }
  Counts counts = std::move(sampler).Finish();
  counts.documents = request.documents_size();
  counts.longest_id = longest_id;
  // The engine stops at the first limit. It reads inline marks a paragraph at a
  // time, which the second one bounds.
  counts.sentences = std::min<double>(
      std::max(counts.sentences, counts.documents) + 1, limits.max_sentences);
  counts.inline_marks *= std::min(1.0, limits.max_html / (counts.bytes + 1));
  return counts;
}

MemoryNeed NeedToAnalyze(const Counts& text) {
  return {
      .request = static_cast<size_t>(kPerRequestByte * text.bytes),
      .work = static_cast<size_t>(
          kPerDocument * text.documents + kPerTextByte * text.bytes +
          kPerWord * text.words + kPerDistinctWord * text.distinct_words +
          kPerSentence * text.sentences + kPerMarkupByte * text.markup_bytes +
          kPerMark * text.marks + kPerInlineMark * text.inline_marks)};
}

double BytesToReturnAll(const Counts& text, double per_sentence) {
  // The sample of a short text may have missed all its sentences.
  const double sentences = text.sentences + std::min(text.bytes / 2, 4096.0);
  const double ids =
      std::min<double>(text.longest_id * sentences, kMostDocumentIdBytes);
  return kPerReturnedByte * (text.bytes + ids) + per_sentence * text.sentences;
}

double ChosenShare(const v1::Budget& budget, const Counts& text) {
  // Only one of the budget's fields is set.
  const double words = 1.0 * budget.words() + budget.tokens();
  const double share = std::max(budget.sentences(), 3) / text.sentences +
                       words / (text.words + 1) +
                       budget.characters() / (text.bytes + 1) + budget.ratio();
  return share > 0 ? std::min(share, 1.0) : 0;
}

}  // namespace

MemoryNeed NeedOf(const v1::SummarizeRequest& request,
                  const TextLimits& limits) {
  Sampler sampler;
  sampler.Add(request.title());
  sampler.Add(request.query());
  const Counts text = CountsOf(request, std::move(sampler), limits);
  MemoryNeed need = NeedToAnalyze(text);
  need.work += kPerRankedSentence * text.sentences;
  if (const v1::Budget& budget = request.budget();
      budget.has_words() || budget.has_characters() || budget.has_tokens()) {
    need.work += kPerByteToCut * text.bytes / text.sentences;
  }
  need.response = ChosenShare(request.budget(), text) *
                  BytesToReturnAll(text, kPerChosenSentence);
  if (request.explain()) {
    need.response += BytesToReturnAll(text, kPerExplainedSentence);
  }
  return need;
}

MemoryNeed NeedOf(const v1::SplitRequest& request, const TextLimits& limits) {
  const Counts text = CountsOf(request, Sampler(), limits);
  MemoryNeed need = NeedToAnalyze(text);
  need.response = BytesToReturnAll(text, kPerListedSentence);
  return need;
}

}  // namespace pith
