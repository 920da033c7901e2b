// Where a document has a query's words: in its sentences, in their paragraphs,
// and in their titles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/query/terms.h"
#include "engine/text/document.h"

namespace pith {

// Sentences in a row. A table's row is a paragraph of its own.
struct ParagraphMatch {
  uint32_t begin, end;
  uint32_t header;     // The sentence that is its table's header, or kNoHeader.
  TermMask mask;       // Of its sentences.
  TermMask title;      // Of all that stands above it: see ForEachTitle.
  float title_recall;  // The share of those content words that the query has.
  float bm25;          // With its title.
};

struct SentenceMatch {
  uint32_t paragraph;
  TermMask mask;
  float bm25;
  float titled_bm25;
};

struct Matches {
  static constexpr uint32_t kNoHeader = ~0u;

  explicit Matches(const Document& document);

  // Calls `visit` with the tokens of each title of a paragraph: its source's,
  // its headings' and its table's header. A long one is cut.
  void ForEachTitle(const ParagraphMatch& paragraph, auto visit) const {
    constexpr size_t kMostTokens = 32, kMostHeadings = 3;
    const auto offer = [&](std::span<const Token> tokens) {
      visit(tokens.first(std::min(tokens.size(), kMostTokens)));
    };
    const Sentence& first = document.sentences[paragraph.begin];
    const Source& source = document.sources[first.source];
    offer(source.title);
    uint32_t section = first.section;
    for (size_t n = 0; section != 0 && n < kMostHeadings; ++n) {
      const Section& above = document.sections[section];
      if (above.heading.data() != source.title_text.data()) offer(above.tokens);
      section = above.parent;
    }
    if (paragraph.header != kNoHeader) {
      offer(document.TokensOf(document.sentences[paragraph.header]));
    }
  }

  const ParagraphMatch& ParagraphOf(uint32_t sentence) const {
    return paragraphs[sentences[sentence].paragraph];
  }

  const Document& document;
  QueryTerms query;
  std::vector<ParagraphMatch> paragraphs;
  std::vector<SentenceMatch> sentences;
};

}  // namespace pith
