#include "engine/methods/neural/profile.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

void MeasureLayout(Profile& profile) {
  const Document& document = profile.document;
  size_t words = 0;
  for (const Source& source : document.sources) {
    uint32_t before = 0;
    for (uint32_t n = 0; n < source.sentence_count; ++n) {
      const Sentence& sentence = document.sentences[source.first_sentence + n];
      profile.sentences[source.first_sentence + n].before = before;
      profile.sections += n == 0 || sentence.flags & kFollowsHeading;
      before += sentence.words;
    }
    words += before;
  }
  profile.words = std::max<size_t>(words, 1);
}

// The inner loop has no branches: whether a word is new is as good as random.
ContentTerms CountTerms(Profile& profile) {
  const Document& document = profile.document;
  ContentTerms content{
      .terms = std::vector<TermId>(document.tokens.size() + 1),
      .begins = std::vector<uint32_t>(document.sentences.size() + 1)};
  uint32_t size = 0;
  TermId first_new = 0;  // Terms are numbered by first use.
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const std::span tokens = document.TokensOf(document.sentences[i]);
    TermId end_of_new = first_new;
    for (const Token token : tokens) {
      TermProfile& term = profile.terms[token.term];
      const uint32_t is_listed = IsContent(token) * (term.last_sentence != i);
      term.count += 1;
      term.names += IsName(token);
      term.sentences += is_listed;
      term.last_sentence = i;
      content.terms[size] = token.term;
      size += is_listed;
      end_of_new = std::max(end_of_new, token.term + 1);
    }
    if (!tokens.empty())
      profile.terms[tokens[0].term].names -= IsName(tokens[0]);
    content.begins[i + 1] = size;

    const uint32_t before = profile.sentences[i].before;
    for (; first_new < end_of_new; ++first_new) {
      profile.terms[first_new].first_sentence = i;
      profile.terms[first_new].before = before;
    }
    if (document.sentences[i].source == 0) continue;
    for (const Token token : tokens) {
      uint32_t& least = profile.terms[token.term].before;
      least = std::min(least, before);
    }
  }
  return content;
}

// Sorts the bigrams by their first term, by counting. Those that are equal then
// meet in one run, and no hash table is needed.
void CountBigrams(Profile& profile) {
  struct Pair {
    TermId first = ~0u;   // Stays so where a term ends a sentence.
    uint32_t second = 0;  // A term, and once it is known, the bigram.
  };
  const std::vector<Token>& tokens = profile.document.tokens;
  std::vector<uint32_t> next_use(profile.terms.size());
  std::transform_exclusive_scan(
      profile.terms.begin(), profile.terms.end(), next_use.begin(), 1u,
      std::plus(), [](const TermProfile& term) { return term.count; });
  std::vector<Pair> uses(tokens.size() + 1);
  std::vector<uint32_t> places(tokens.size());  // In `uses`; the 0th is none.
  for (const Sentence& sentence : profile.document.sentences) {
    for (uint32_t n = 1; n < sentence.token_count; ++n) {
      const uint32_t end = sentence.first_token + n;
      const TermId first = tokens[end - 1].term;
      uses[places[end] = next_use[first]++] = {first, tokens[end].term};
    }
  }

  std::vector<Pair> latest(profile.terms.size());  // By second term.
  std::vector<uint32_t>& counts = profile.bigram_counts;
  counts.resize(uses.size());
  BigramId last = 0;
  for (Pair& use : std::span(uses).subspan(1)) {
    Pair& known = latest[use.second];
    const uint32_t is_new = known.first != use.first;
    last += is_new;
    const BigramId id = known.second + (last - known.second) * is_new;
    known = {use.first, id};
    use.second = id;
    ++counts[id];
  }
  counts.resize(last + 1);
  counts[0] = 0;
  for (uint32_t& place : places) place = uses[place].second;
  profile.bigrams = std::move(places);
}

void MeasureCentrality(Profile& profile) {
  uint64_t square = 0;  // Of the length of the sum of all content vectors.
  for (const TermProfile& term : profile.terms) {
    square += uint64_t{term.sentences} * term.sentences;
  }
  const size_t count = profile.sentences.size();
  double sum = 0, squares = 0;
  for (size_t i = 0; i < count; ++i) {
    const std::span content = profile.content.Of(i);
    uint64_t others = 0;
    for (const TermId id : content) others += profile.terms[id].sentences - 1;
    const double size = content.size();
    const float centrality = profile.sentences[i].centrality =
        Share(others, std::sqrt(size * (square - 2.0 * others - size)));
    sum += centrality;
    squares += centrality * centrality;
  }
  const double mean = profile.mean_centrality = sum / count;
  const double variance = std::max(0.0, squares / count - mean * mean);
  profile.centrality_scale = 1 / (std::sqrt(variance) + 0.001);
}

}  // namespace

Profile::Profile(const Document& document)
    : document(document),
      terms(document.terms.size()),
      sentences(document.sentences.size()) {
  for (const Token& token : document.query) terms[token.term].in_query = true;
  for (const Section& section : document.sections) {
    for (const Token& token : section.tokens)
      terms[token.term].in_heading = true;
  }
  for (const Source& source : document.sources) {
    for (const Token& token : source.title)
      terms[token.term].in_title |= IsContent(token);
  }
  MeasureLayout(*this);
  content = CountTerms(*this);
  CountBigrams(*this);
  MeasureCentrality(*this);
}

std::span<const Token> Profile::HeadingOf(uint32_t sentence) const {
  const Sentence& subject = document.sentences[sentence];
  const std::span heading = document.sections[subject.section].tokens;
  const std::span title = document.sources[subject.source].title;
  const auto start = [](std::span<const Token> tokens) {
    constexpr size_t kMostWords = 6;
    return tokens.first(std::min(tokens.size(), kMostWords));
  };
  if (std::ranges::equal(start(heading), start(title), {}, &Token::term,
                         &Token::term))
    return {};
  return start(heading);
}

}  // namespace pith
