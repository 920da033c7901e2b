#include "engine/query/features.h"

#include <algorithm>
#include <cmath>

#include "engine/net/feature_table.h"
#include "engine/net/log_count.h"
#include "engine/ratios.h"
#include "engine/text/words/content.h"
#include "engine/text/words/vectors.h"

namespace pith {
namespace {

// The indices of the few items with the highest scores above 0.
std::vector<uint32_t> BestOf(const auto& items, auto score) {
  constexpr size_t kCount = 6;
  std::vector<uint32_t> best;
  for (uint32_t n = 0; n < items.size(); ++n) {
    const float own = items[n].*score;
    if (own <= (best.size() < kCount ? 0 : items[best.back()].*score)) continue;
    const auto is_worse = [&](uint32_t other) {
      return items[other].*score < own;
    };
    best.insert(std::ranges::find_if(best, is_worse), n);
    best.resize(std::min(best.size(), kCount));
  }
  return best;
}

float ReciprocalRank(std::span<const uint32_t> best, uint32_t index) {
  const size_t place = std::ranges::find(best, index) - best.begin();
  return place < best.size() ? 1.0f / (1 + place) : 0;
}

// The mean BM25 around each sentence in its own source, the nearer counting
// more. It finds the stretch of a meeting that is on the subject.
std::vector<float> Smooth(const Matches& matches, float decay) {
  constexpr float kFloor = 1e-20f;  // Keeps clear of denormals.
  std::vector<float> means(matches.sentences.size());
  for (const Source& source : matches.document.sources) {
    const size_t begin = source.first_sentence;
    const size_t end = begin + source.sentence_count;
    float sum = 0;
    for (size_t i = begin; i < end; ++i) {
      means[i] = sum = sum * decay + matches.sentences[i].bm25 + kFloor;
    }
    sum = 0;
    for (size_t i = end; i-- > begin;) {
      means[i] = (means[i] + sum) * (1 - decay);
      sum = (sum + matches.sentences[i].bm25 + kFloor) * decay;
    }
  }
  return means;
}

// The sentence, and all that is known of it. A *new* word is not the query's.
struct Subject {
  Subject(const AnswerFeatures& all, uint32_t index, bool asks_for_summary)
      : all(all),
        best(all.best),
        query(all.matches.query),
        document(all.matches.document),
        sentence(document.sentences[index]),
        match(all.matches.sentences[index]),
        paragraph(all.matches.ParagraphOf(index)),
        likeness(all.likenesses.sentences[index]),
        around(all.likenesses.paragraphs[match.paragraph]),
        index(index),
        place(index - document.sources[sentence.source].first_sentence),
        is_last(place + 1 == document.sources[sentence.source].sentence_count),
        asks_for_summary(asks_for_summary),
        cover(query.Cover(match.mask | paragraph.title)),
        paragraph_cover(query.Cover(paragraph.mask | paragraph.title)) {
    const std::span tokens = document.TokensOf(sentence);
    TermId expected = ~0u;
    for (const Token& token : tokens) {
      const uint32_t is_new = !all.in_query[token.term];
      const uint32_t is_number = (token.flags & kNumber) != 0;
      new_names += is_new * IsName(token);
      new_numbers += is_new * is_number;
      new_years +=
          is_new * is_number * (document.terms[token.term].length == 4);
      content += IsContent(token);
      bigrams += token.term == expected;
      expected = all.next_in_query[token.term];
    }
    if (!tokens.empty()) {
      new_names -= !all.in_query[tokens[0].term] * IsName(tokens[0]);
    }
  }

  SentenceMatch previous() const {
    return place == 0 ? SentenceMatch{} : (&match)[-1];
  }
  SentenceMatch next() const { return is_last ? SentenceMatch{} : (&match)[1]; }
  bool Asks(Wording::Kind kind) const { return all.wording.kind == kind; }
  // Above 0 if the sentence has what the query asks for, and below if not.
  float Gives(Wording::Kind kind, uint32_t count) const {
    return !Asks(kind) ? 0 : count > 0 ? 1 : -1;
  }
  // The share of some of the query's terms that a mask has.
  float CoverOf(TermMask some, TermMask mask) const {
    const TermMask all_terms = ~TermMask{0} >> (64 - query.terms.size());
    return Share(query.Cover(mask & some), query.Cover(all_terms & some));
  }
  // Of the query's terms that its paragraph and titles lack.
  float RarestMissing() const {
    float rarest = 0;
    for (size_t bit = 0; bit < query.terms.size(); ++bit) {
      if ((paragraph.mask | paragraph.title) >> bit & 1) continue;
      rarest =
          std::max(rarest, Rarity(document.terms[query.terms[bit]].vector));
    }
    return rarest;
  }
  float SpeakerAsked() const {
    const std::span name = SpeakerOf(document, index);
    const auto is_asked = [&](const Token& token) {
      return all.in_query[token.term];
    };
    const size_t size = std::min<size_t>(name.size(), 8);
    return Share(std::ranges::count_if(name.first(size), is_asked), size);
  }

  const AnswerFeatures& all;
  const AnswerFeatures::Best& best;
  const QueryTerms& query;
  const Document& document;
  const Sentence& sentence;
  const SentenceMatch& match;
  const ParagraphMatch& paragraph;
  const Likeness& likeness;
  const Likeness& around;  // Its paragraph's.
  uint32_t index;
  uint32_t place;  // In its own source.
  bool is_last;
  bool asks_for_summary;
  float cover;  // With its titles, as is the next.
  float paragraph_cover;
  uint32_t new_names = 0, new_numbers = 0, new_years = 0;
  uint32_t content = 0;
  uint32_t bigrams = 0;  // That the query has too.
};

constexpr Feature<Subject> kFeatures[] = {
    // BM25, beside the best.
    PITH_FEATURE(bm25, Share(s.match.bm25, s.best.bm25)),
    PITH_FEATURE(titled_bm25, Share(s.match.titled_bm25, s.best.titled_bm25)),
    PITH_FEATURE(paragraph_bm25,
                 Share(s.paragraph.bm25, s.best.paragraph_bm25)),
    PITH_FEATURE(root_bm25, std::sqrt(s.match.bm25)),
    PITH_FEATURE(reciprocal_rank,
                 ReciprocalRank(s.all.best_sentences, s.index)),
    PITH_FEATURE(paragraph_reciprocal_rank,
                 ReciprocalRank(s.all.best_paragraphs, s.match.paragraph)),
    PITH_FEATURE(previous_bm25, Share(s.previous().bm25, s.best.bm25)),
    PITH_FEATURE(next_bm25, Share(s.next().bm25, s.best.bm25)),
    PITH_FEATURE(near_bm25, Share(s.all.near[s.index], s.best.near)),
    PITH_FEATURE(far_bm25, Share(s.all.far[s.index], s.best.far)),
    // The share of the query that it covers.
    PITH_FEATURE(own_cover, s.query.Cover(s.match.mask)),
    PITH_FEATURE(cover, s.cover),
    PITH_FEATURE(cover_gap, s.cover - s.best.cover),
    PITH_FEATURE(rare_cover,
                 s.query.RareCover(s.match.mask | s.paragraph.title)),
    PITH_FEATURE(
        cover_with_previous,
        s.query.Cover(s.match.mask | s.paragraph.title | s.previous().mask)),
    PITH_FEATURE(cover_beyond_title,
                 Share(s.query.Cover(s.match.mask & ~s.paragraph.title),
                       s.query.Cover(s.query.present & ~s.paragraph.title))),
    PITH_FEATURE(paragraph_cover, s.paragraph_cover),
    PITH_FEATURE(paragraph_cover_gap,
                 s.paragraph_cover - s.best.paragraph_cover),
    PITH_FEATURE(paragraph_rare_cover,
                 s.query.RareCover(s.paragraph.mask | s.paragraph.title)),
    PITH_FEATURE(best_cover, s.best.cover),
    PITH_FEATURE(best_rare_cover, s.best.rare_cover),
    PITH_FEATURE(best_paragraph_cover, s.best.paragraph_cover),
    PITH_FEATURE(name_cover,
                 s.CoverOf(s.all.names, s.paragraph.mask | s.paragraph.title)),
    PITH_FEATURE(own_name_cover,
                 s.CoverOf(s.all.names, s.match.mask | s.paragraph.title)),
    PITH_FEATURE(plain_cover, s.CoverOf(~s.all.names, s.match.mask)),
    PITH_FEATURE(asks_names, s.query.Cover(s.all.names)),
    PITH_FEATURE(rare_missing, s.RarestMissing()),
    PITH_FEATURE(
        cover_beyond_best,
        s.query.Cover((s.match.mask | s.paragraph.title) & ~s.all.best_mask)),
    PITH_FEATURE(log_shared_bigrams, Log(1 + s.bigrams)),
    PITH_FEATURE(title_cover, s.query.Cover(s.paragraph.title)),
    PITH_FEATURE(title_recall, s.paragraph.title_recall),
    PITH_FEATURE(speaker_asked, s.SpeakerAsked()),
    // The kind of answer.
    PITH_FEATURE(gives_date, s.Gives(Wording::kWhen, s.new_years)),
    PITH_FEATURE(gives_time, s.Gives(Wording::kWhen, s.new_numbers)),
    PITH_FEATURE(gives_amount,
                 s.Gives(Wording::kHowMany, s.new_numbers - s.new_years)),
    PITH_FEATURE(gives_person,
                 s.Asks(Wording::kWho) * (Log(1 + s.new_names) - 1)),
    PITH_FEATURE(gives_place,
                 s.Asks(Wording::kWhere) * (Log(1 + s.new_names) - 1)),
    PITH_FEATURE(log_new_names, Log(1 + s.new_names)),
    PITH_FEATURE(log_new_numbers, Log(1 + s.new_numbers)),
    // A second step.
    PITH_FEATURE(source_asked, s.all.hops.asked[s.sentence.source]),
    PITH_FEATURE(source_named, s.all.hops.named[s.sentence.source]),
    PITH_FEATURE(source_linked, s.all.hops.linked[s.sentence.source]),
    PITH_FEATURE(names_source, s.all.hops.names_other[s.index] *
                                   s.all.hops.asked[s.sentence.source]),
    PITH_FEATURE(shared_names, std::sqrt(s.all.hops.shared_names[s.index])),
    // Meaning.
    PITH_FEATURE(cosine, s.likeness.cosine),
    PITH_FEATURE(cosine_gap, s.likeness.cosine - s.best.cosine),
    PITH_FEATURE(paragraph_cosine, s.around.cosine),
    PITH_FEATURE(paragraph_cosine_gap,
                 s.around.cosine - s.best.paragraph_cosine),
    PITH_FEATURE(own_nearness, s.likeness.nearness),
    PITH_FEATURE(nearness, s.likeness.titled_nearness),
    PITH_FEATURE(nearness_gap, s.likeness.titled_nearness - s.best.nearness),
    PITH_FEATURE(unmatched_nearness, s.likeness.unmatched_nearness),
    PITH_FEATURE(previous_nearness,
                 s.place == 0 ? 0 : (&s.likeness)[-1].nearness),
    PITH_FEATURE(paragraph_nearness, s.around.titled_nearness),
    PITH_FEATURE(paragraph_nearness_gap,
                 s.around.titled_nearness - s.best.paragraph_nearness),
    // The sentence.
    PITH_FEATURE(nearness_to_paragraph,
                 1.0f / (1 + s.index - s.paragraph.begin)),
    PITH_FEATURE(nearness_to_start, 1.0f / (1 + s.place)),
    PITH_FEATURE(log_paragraph_size, Log(s.paragraph.end - s.paragraph.begin)),
    PITH_FEATURE(log_words, Log(1 + s.sentence.words)),
    PITH_FEATURE(content_words, Share(s.content, s.sentence.token_count)),
    PITH_FEATURE(bracket, (s.sentence.flags & kHasBracket) != 0),
    PITH_FEATURE(pronoun_opener, (s.sentence.flags & kPronounOpener) != 0),
    PITH_FEATURE(question, (s.sentence.flags & kQuestion) != 0),
    // The request.
    PITH_FEATURE(log_query_terms, Log(s.query.terms.size())),
    PITH_FEATURE(log_sources, Log(s.document.sources.size())),
    PITH_FEATURE(query_present, s.query.Cover(s.query.present)),
    PITH_FEATURE(log_sentences, Log(s.document.sentences.size())),
    PITH_FEATURE(best_nearness, s.best.nearness),
    PITH_FEATURE(best_cosine, s.best.paragraph_cosine),
    PITH_FEATURE(english, s.all.wording.english),
    PITH_FEATURE(asks_for_summary, s.asks_for_summary),
};

void Raise(float& best, float value) { best = std::max(best, value); }

AnswerFeatures::Best FindBest(const AnswerFeatures& all) {
  const QueryTerms& query = all.matches.query;
  AnswerFeatures::Best best;
  for (uint32_t i = 0; i < all.matches.sentences.size(); ++i) {
    const SentenceMatch& match = all.matches.sentences[i];
    Raise(best.bm25, match.bm25);
    Raise(best.titled_bm25, match.titled_bm25);
    Raise(best.cover,
          query.Cover(match.mask | all.matches.ParagraphOf(i).title));
    Raise(best.cosine, all.likenesses.sentences[i].cosine);
    Raise(best.nearness, all.likenesses.sentences[i].titled_nearness);
    Raise(best.near, all.near[i]);
    Raise(best.far, all.far[i]);
  }
  for (size_t p = 0; p < all.matches.paragraphs.size(); ++p) {
    const ParagraphMatch& paragraph = all.matches.paragraphs[p];
    Raise(best.paragraph_bm25, paragraph.bm25);
    Raise(best.paragraph_cover, query.Cover(paragraph.mask | paragraph.title));
    Raise(best.rare_cover, query.RareCover(paragraph.mask | paragraph.title));
    Raise(best.paragraph_cosine, all.likenesses.paragraphs[p].cosine);
    Raise(best.paragraph_nearness,
          all.likenesses.paragraphs[p].titled_nearness);
  }
  // Where nothing matches, the means are not shares of their floor.
  if (best.bm25 == 0) best.near = best.far = 0;
  return best;
}

}  // namespace

NetLayout AnswerLayout() {
  static constexpr NetLayout::Link kLinks[] = {
      {"products", Likenesses::kProducts}};
  return {"answer", kNamesOf<kFeatures>, kLinks};
}

AnswerFeatures::AnswerFeatures(const Document& document)
    : matches(document),
      wording(document),
      likenesses(matches),
      best_sentences(BestOf(matches.sentences, &SentenceMatch::titled_bm25)),
      best_paragraphs(BestOf(matches.paragraphs, &ParagraphMatch::bm25)),
      hops(matches, best_sentences),
      near(Smooth(matches, 0.8f)),
      far(Smooth(matches, 0.98f)),
      next_in_query(document.terms.size(), ~0u),
      in_query(document.terms.size()),
      best(FindBest(*this)) {
  if (!best_sentences.empty()) {
    const uint32_t first = best_sentences.front();
    best_mask =
        matches.sentences[first].mask | matches.ParagraphOf(first).title;
  }
  const std::vector<Token>& query = document.query;
  for (size_t n = 0; n < query.size(); ++n) {
    in_query[query[n].term] = true;
    if (n > 0 && IsName(query[n]) && matches.query.Has(query[n].term)) {
      names |= TermMask{1} << matches.query.bits[query[n].term];
    }
    if (n > 0 && (IsContent(query[n - 1]) || IsContent(query[n]))) {
      next_in_query[query[n - 1].term] = query[n].term;
    }
  }
}

void AnswerFeatures::Describe(uint32_t sentence, bool asks_for_summary,
                              float* row) const {
  WriteFeatures<kFeatures>(Subject(*this, sentence, asks_for_summary), row);
  float* const link = row + std::size(kFeatures);
  const Matrix& products = likenesses.products;
  std::fill(std::copy_n(products[sentence], products.columns(), link),
            link + Likenesses::kProducts, 0.0f);
}

}  // namespace pith
