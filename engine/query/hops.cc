#include "engine/query/hops.h"

#include <algorithm>

#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

constexpr uint32_t kNone = ~0u;

std::vector<TermId> NameOf(const Source& source) {
  constexpr size_t kMostTerms = 4;
  std::vector<TermId> name;
  for (const Token& token : source.title) {
    if (token.flags & kAfterPause || name.size() == kMostTerms) break;
    if (IsContent(token)) name.push_back(token.term);
  }
  return name;
}

// Finds the sources that a sentence names.
class Directory {
 public:
  explicit Directory(const Document& document)
      : first_(document.terms.size(), kNone) {
    for (const Source& source : document.sources) {
      const std::vector<TermId>& name = names_.emplace_back(NameOf(source));
      next_.push_back(name.empty() ? kNone : first_[name.back()]);
      if (!name.empty()) first_[name.back()] = names_.size() - 1;
    }
  }

  const std::vector<TermId>& name(uint32_t source) const {
    return names_[source];
  }

  // A name's words may have others between them, such as a middle name.
  void ForEachNamed(std::span<const Token> tokens, auto visit) const {
    constexpr size_t kMostNamesakes = 8, kWindow = 8;
    for (size_t end = 1; end <= tokens.size(); ++end) {
      uint32_t source = first_[tokens[end - 1].term];
      for (size_t n = 0; source != kNone && n < kMostNamesakes; ++n) {
        const std::span window = tokens.first(end).last(std::min(end, kWindow));
        const auto is_near = [&](TermId term) {
          return std::ranges::contains(window, term, &Token::term);
        };
        if (std::ranges::all_of(names_[source], is_near)) visit(source);
        source = next_[source];
      }
    }
  }

 private:
  std::vector<std::vector<TermId>> names_;
  // Chains of the sources whose names end alike, by that term and by source.
  std::vector<uint32_t> first_;
  std::vector<uint32_t> next_;
};

void FollowTitles(const Matches& matches, std::span<const uint32_t> best,
                  Hops& hops) {
  const Document& document = matches.document;
  const Directory directory(document);
  for (uint32_t source = 0; source < document.sources.size(); ++source) {
    const std::vector<TermId>& name = directory.name(source);
    const auto is_asked = [&](TermId term) { return matches.query.Has(term); };
    hops.asked[source] =
        Share(std::ranges::count_if(name, is_asked), name.size());
  }
  if (document.sources.size() == 1) return;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const Sentence& sentence = document.sentences[i];
    directory.ForEachNamed(document.TokensOf(sentence), [&](uint32_t other) {
      if (hops.asked[other] == 1 ||
          directory.name(other) == directory.name(sentence.source)) {
        return;
      }
      hops.names_other[i] = true;
      if (hops.mentions.size() < document.tokens.size())
        hops.mentions.push_back({i, other});
      hops.linked[other] =
          std::max(hops.linked[other], hops.asked[sentence.source]);
      const size_t place = std::ranges::find(best, i) - best.begin();
      if (place == best.size()) return;
      hops.named[other] = std::max(hops.named[other], 1.0f / (1 + place));
    });
  }
}

void FollowNames(const Matches& matches, std::span<const uint32_t> best,
                 Hops& hops) {
  struct Name {
    uint32_t paragraph = kNone;
    float weight = 0;
  };
  const Document& document = matches.document;
  std::vector<Name> names(document.terms.size());
  for (size_t place = best.size(); place-- > 0;) {
    const uint32_t i = best[place];
    for (const Token& token : document.TokensOf(document.sentences[i])) {
      if (!IsName(token) || matches.query.Has(token.term)) continue;
      names[token.term] = {
          matches.sentences[i].paragraph,
          2.0f / ((1 + place) * matches.query.holders[token.term])};
    }
  }
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    float sum = 0;
    for (const Token& token : document.TokensOf(document.sentences[i])) {
      const auto [paragraph, weight] = names[token.term];
      sum += paragraph != matches.sentences[i].paragraph ? weight : 0;
    }
    hops.shared_names[i] = sum;
  }
}

}  // namespace

Hops::Hops(const Matches& matches, std::span<const uint32_t> best)
    : asked(matches.document.sources.size()),
      named(asked.size()),
      linked(asked.size()),
      names_other(matches.sentences.size()),
      shared_names(matches.sentences.size()) {
  FollowTitles(matches, best, *this);
  FollowNames(matches, best, *this);
}

}  // namespace pith
