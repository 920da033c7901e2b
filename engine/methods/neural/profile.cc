#include "engine/methods/neural/profile.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/net/log_count.h"
#include "engine/ratios.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

// Each sentence's distinct content terms.
struct ContentTerms {
  std::span<const TermId> Of(size_t sentence) const {
    return {terms.data() + begins[sentence],
            terms.data() + begins[sentence + 1]};
  }

  std::vector<TermId> terms;
  std::vector<uint32_t> begins;
};

void MeasureLayout(Profile& profile) {
  const Document& document = profile.document;
  size_t words = 0;
  for (const Source& source : document.sources) {
    const uint32_t end = source.first_sentence + source.sentence_count;
    uint32_t before = 0, paragraphs = 0;
    uint32_t paragraph = source.first_sentence, section = paragraph;
    for (uint32_t i = source.first_sentence; i < end; ++i) {
      SentenceProfile& sentence = profile.sentences[i];
      sentence.before = before;
      sentence.paragraph = paragraphs;
      sentence.section = profile.sections;
      sentence.since_heading = i - section;
      before += document.sentences[i].words;
      // Ends the run of sentences from `first`, if the next has the flag.
      const auto ends = [&](SentenceFlag flag, uint32_t& first, auto size) {
        if (i + 1 < end && !(document.sentences[i + 1].flags & flag))
          return false;
        for (const uint32_t count = i + 1 - first; first <= i; ++first) {
          profile.sentences[first].*size = count;
        }
        return true;
      };
      paragraphs +=
          ends(kStartsParagraph, paragraph, &SentenceProfile::paragraph_size);
      profile.sections +=
          ends(kFollowsHeading, section, &SentenceProfile::section_size);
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
      term.flags |= token.flags;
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

// What the walk through the sentences remembers of a term.
struct Trail {
  uint32_t uses = 0;
  uint32_t next_sentence = 0;  // The one after its last use.
  const Source* title = nullptr;
};

// `square` is the squared length of the sum of all sentences' content vectors.
void MeasureFlow(uint32_t i, std::span<const TermId> content, double square,
                 std::span<Trail> trails, Profile& profile) {
  constexpr uint32_t kOpeningWords = 50;
  const Source& source =
      profile.document.sources[profile.document.sentences[i].source];
  uint64_t others = 0, earlier = 0, reach = 0;
  SentenceProfile sentence = profile.sentences[i];
  uint32_t echoed = 0;
  for (const TermId id : content) {
    const TermProfile& term = profile.terms[id];
    Trail& trail = trails[id];
    const bool is_new = trail.uses == 0;
    others += term.sentences - 1;
    earlier += trail.uses;
    reach += term.last_sentence - i;
    echoed += (term.sentences > 1) * (term.before < kOpeningWords);
    sentence.new_terms += is_new;
    sentence.lone_terms += term.sentences == 1;
    sentence.title_terms += trail.title == &source;
    sentence.query_terms += term.in_query;
    sentence.shared_with_previous += trail.next_sentence == i;
    const float spread = Log(term.sentences);
    sentence.spread += spread;
    sentence.new_spread += spread * is_new;
    sentence.new_name_spread += spread * (is_new * (term.names > 0));
    trail.uses += 1;
    trail.next_sentence = i + 1;
  }
  const double size = sentence.content_terms = content.size();
  sentence.centrality =
      Share(others, std::sqrt(size * (square - 2.0 * others - size)));
  sentence.reach = reach;
  sentence.lateness = Share(earlier, others);
  sentence.echo = Share(echoed, size - sentence.lone_terms);
  profile.sentences[i] = sentence;
}

void MeasureFlow(const ContentTerms& content, Profile& profile) {
  uint64_t square = 0;
  for (const TermProfile& term : profile.terms) {
    square += uint64_t{term.sentences} * term.sentences;
  }
  std::vector<Trail> trails(profile.terms.size());
  for (const Source& source : profile.document.sources) {
    uint32_t& title_size = profile.title_sizes.emplace_back();
    for (const Token& token : source.title) {
      if (!IsContent(token) || trails[token.term].title == &source) continue;
      trails[token.term].title = &source;
      profile.terms[token.term].in_title = true;
      ++title_size;
    }
    for (uint32_t n = 0; n < source.sentence_count; ++n) {
      const uint32_t i = source.first_sentence + n;
      MeasureFlow(i, content.Of(i), square, trails, profile);
    }
  }
}

void CompareCentrality(std::span<SentenceProfile> sentences) {
  double sum = 0, squares = 0;
  for (const SentenceProfile& sentence : sentences) {
    sum += sentence.centrality;
    squares += sentence.centrality * sentence.centrality;
  }
  const double mean = sum / sentences.size();
  const double variance =
      std::max(0.0, squares / sentences.size() - mean * mean);
  const double scale = 1 / (std::sqrt(variance) + 0.001);
  for (SentenceProfile& sentence : sentences) {
    sentence.relative_centrality = (sentence.centrality - mean) * scale;
  }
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
  MeasureLayout(*this);
  const ContentTerms content = CountTerms(*this);
  CountBigrams(*this);
  MeasureFlow(content, *this);
  CompareCentrality(sentences);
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
