#include "engine/query/matches.h"

#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

// A text without breaks is cut into paragraphs of this many sentences.
constexpr uint32_t kMostSentences = 12;

std::vector<ParagraphMatch> FindParagraphs(const Document& document) {
  std::vector<ParagraphMatch> paragraphs;
  uint32_t header = Matches::kNoHeader;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const Sentence& sentence = document.sentences[i];
    if (sentence.kind != BlockKind::kTableRow ||
        document.sources[sentence.source].first_sentence == i) {
      header = Matches::kNoHeader;
    }
    if (paragraphs.empty() || sentence.flags & kStartsParagraph ||
        i - paragraphs.back().begin == kMostSentences) {
      paragraphs.push_back({.begin = i, .header = header});
    }
    paragraphs.back().end = i + 1;
    if (sentence.kind == BlockKind::kTableHeader) header = i;
  }
  return paragraphs;
}

}  // namespace

Matches::Matches(const Document& document)
    : document(document),
      query(document),
      paragraphs(FindParagraphs(document)),
      sentences(document.sentences.size()) {
  const float in_sentence = Share(document.tokens.size(), sentences.size());
  const float in_paragraph = Share(document.tokens.size(), paragraphs.size());
  const TermCounts none;
  TermCounts title, whole, own;
  for (uint32_t p = 0; p < paragraphs.size(); ++p) {
    ParagraphMatch& paragraph = paragraphs[p];
    uint32_t content = 0, asked = 0;
    title.Clear();
    ForEachTitle(paragraph, [&](std::span<const Token> tokens) {
      query.Count(tokens, title);
      for (const Token& token : tokens) {
        content += IsContent(token);
        asked += query.Has(token.term);
      }
    });
    whole.Clear();
    for (uint32_t i = paragraph.begin; i < paragraph.end; ++i) {
      own.Clear();
      query.Count(document.TokensOf(document.sentences[i]), own);
      ForEachBit(own.mask, [&](int bit) { whole.Add(bit, own[bit]); });
      whole.tokens += own.tokens;
      sentences[i] = {.paragraph = p,
                      .mask = own.mask,
                      .bm25 = query.Bm25(own, none, in_sentence),
                      .titled_bm25 = query.Bm25(own, title, in_sentence)};
    }
    paragraph.mask = whole.mask;
    paragraph.title = title.mask;
    paragraph.title_recall = Share(asked, std::max(content, asked));
    paragraph.bm25 = query.Bm25(whole, title, in_paragraph);
  }
}

}  // namespace pith
