#include "engine/query/likeness.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/net/forward.h"
#include "engine/ratios.h"
#include "engine/text/words/content.h"
#include "engine/text/words/vectors.h"
#include "engine/wide.h"

namespace pith {
namespace {

// So many of a query's terms are matched by meaning.
constexpr size_t kTerms = kColumnBlock;

// What is known of some words.
struct Span {
  void Add(const Span& other) {
    AddScaled(other.vector.data(), 1, kVectorWidth, vector.data());
    Approach(other.nearest.data());
  }
  void Approach(const float* __restrict cosines) {
#pragma omp simd
    for (size_t n = 0; n < kTerms; ++n) {
      nearest[n] = nearest[n] > cosines[n] ? nearest[n] : cosines[n];
    }
  }

  std::array<float, kVectorWidth> vector{};  // Weighted by rarity.
  std::array<float, kTerms> nearest{};       // The best cosine with each term.
};

class Comparer {
 public:
  explicit Comparer(const Matches& matches)
      : query_(matches.query), rows_(matches.document.terms.size()) {
    const std::vector<Term>& terms = matches.document.terms;
    const int8_t* const table = WordVectors();
    size_t count = 1;
    for (size_t id = 0; id < terms.size(); ++id) {
      __builtin_prefetch(table + terms[id].vector * kVectorWidth);
      if (terms[id].vector != 0) rows_[id] = count++;
    }
    vectors_ = Matrix(count, kVectorWidth);
    rarities_.resize(count);
    std::fill_n(vectors_[0], kVectorWidth, 0.0f);
    for (size_t id = 0; id < terms.size(); ++id) {
      const int8_t* __restrict bytes = table + terms[id].vector * kVectorWidth;
      float* __restrict vector = vectors_[rows_[id]];
#pragma omp simd
      for (size_t n = 0; n < kVectorWidth; ++n) {
        vector[n] = bytes[n] * (1 / kVectorScale);
      }
      rarities_[rows_[id]] = Rarity(terms[id].vector);
    }

    Matrix asked = Matrix::Zeros(kVectorWidth, kTerms);
    for (size_t bit = 0; bit < query_.terms.size(); ++bit) {
      const uint32_t row = rows_[query_.terms[bit]];
      AddScaled(vectors_[row], rarities_[row], kVectorWidth, direction_.data());
      if (bit >= kTerms) continue;
      for (size_t n = 0; n < kVectorWidth; ++n)
        asked[n][bit] = vectors_[row][n];
      weights_[bit] = query_.Cover(TermMask{1} << bit);
    }
    square_ = Dot(direction_.data(), direction_.data(), kVectorWidth);
    cosines_ = Matrix::Zeros(count, kTerms);
    MultiplyAdd({vectors_[0], count, kVectorWidth, kVectorWidth, 1}, asked[0],
                kTerms, cosines_[0]);
  }

  // A function word is taken as row 0, which costs less than a branch.
  void Add(std::span<const Token> tokens, Span& span) const {
    for (const Token& token : tokens) {
      const uint32_t row = rows_[token.term] * IsContent(token);
      AddScaled(vectors_[row], rarities_[row], kVectorWidth,
                span.vector.data());
      span.Approach(cosines_[row]);
    }
  }

  Likeness Compare(const Span& span, TermMask mask, const Span& title,
                   TermMask title_mask) const {
    const float* vector = span.vector.data();
    Likeness likeness{
        .cosine =
            Share(Dot(vector, direction_.data(), kVectorWidth),
                  std::sqrt(square_ * Dot(vector, vector, kVectorWidth)))};
    // Unrelated words have cosines up to about this.
    constexpr float kUnrelated = 0.3f;
    for (size_t n = 0; n < std::min(kTerms, query_.terms.size()); ++n) {
      const float own = Ramp(span.nearest[n], kUnrelated, 1);
      const float titled = std::max(own, Ramp(title.nearest[n], kUnrelated, 1));
      const bool matched = (mask | title_mask) >> n & 1;
      likeness.nearness += weights_[n] * (mask >> n & 1 ? 1 : own);
      likeness.titled_nearness += weights_[n] * (matched ? 1 : titled);
      likeness.unmatched_nearness += weights_[n] * (matched ? 0 : titled);
    }
    return likeness;
  }

  void Multiply(const Span& span, float* __restrict products) const {
    const float* vector = span.vector.data();
    const float scale =
        Share(32, std::sqrt(square_ * Dot(vector, vector, kVectorWidth)));
#pragma omp simd
    for (size_t n = 0; n < Likenesses::kProducts; ++n) {
      products[n] = scale * vector[n] * direction_[n];
    }
  }

 private:
  const QueryTerms& query_;
  std::vector<uint32_t>
      rows_;  // By TermId. Row 0 is for words without vectors.
  Matrix vectors_;
  std::vector<float> rarities_;
  Matrix cosines_;  // With each of the query's terms.
  std::array<float, kTerms> weights_{};
  std::array<float, kVectorWidth> direction_{};  // The query's vector.
  float square_ = 0;                             // Of its length.
};

PITH_WIDE void Measure(const Matches& matches, Likenesses& likenesses) {
  const Document& document = matches.document;
  const Comparer comparer(matches);
  for (size_t p = 0; p < matches.paragraphs.size(); ++p) {
    const ParagraphMatch& paragraph = matches.paragraphs[p];
    Span title;
    matches.ForEachTitle(paragraph, [&](std::span<const Token> tokens) {
      comparer.Add(tokens, title);
    });
    Span whole{.vector = title.vector};
    for (uint32_t i = paragraph.begin; i < paragraph.end; ++i) {
      Span own;
      comparer.Add(document.TokensOf(document.sentences[i]), own);
      whole.Add(own);
      if (likenesses.products.columns() > 0) {
        comparer.Multiply(own, likenesses.products[i]);
      }
      likenesses.sentences[i] = comparer.Compare(own, matches.sentences[i].mask,
                                                 title, paragraph.title);
    }
    likenesses.paragraphs[p] =
        comparer.Compare(whole, paragraph.mask, title, paragraph.title);
  }
}

}  // namespace

Likenesses::Likenesses(const Matches& matches)
    : sentences(matches.sentences.size()),
      paragraphs(matches.paragraphs.size()),
      products(sentences.size(),
               sentences.size() <= kMostKeptRows ? kProducts : 0) {
  Measure(matches, *this);
}

}  // namespace pith
