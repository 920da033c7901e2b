#include "engine/rouge/tokenizer.h"

#include <algorithm>
#include <bit>

#include <absl/hash/hash.h>

#include "engine/rouge/truncation.h"
#include "engine/text/characters.h"
#include "engine/text/lanes.h"
#include "engine/text/sentences/sentence_end.h"

namespace pith::rouge {
namespace {

size_t FindBeyondAscii(std::string_view text, size_t at) {
  return FindByte(text, at, [](Lanes lanes) { return lanes >= 0x80; });
}

}  // namespace

void Tokenizer::Begin(size_t bytes, std::string_view language) {
  vocabulary_ = &Vocabulary::OfThread(options_, language);
  if (options_.split_summaries) language_ = &LanguageOf(language);
  // A term takes a byte at least, so a slot is always free.
  slots_.assign(std::bit_ceil(2 * bytes + 1), 0);
  if (keys_.size() < bytes + 2) keys_.resize(bytes + 2);
  term_count_ = 1;
}

void Tokenizer::Read(std::string_view text, Terms& terms) {
  if (options_.split_summaries) text = OneSentenceALine(text);
  if (const size_t limit = options_.limit_bytes; limit > 0) {
    Scan(FirstBytes(text, limit), terms.flat, terms.line_ends);
    Scan(FirstBytesByLine(text, limit), terms.lines, terms.line_ends);
    return;
  }
  if (options_.limit_words > 0) {
    text = FirstWords(text, options_.limit_words, options_.mode);
  }
  Scan(text, terms.flat, terms.line_ends);
  terms.lines = terms.flat;
}

// As in rouge-score, the text's own line breaks end no sentence.
std::string_view Tokenizer::OneSentenceALine(std::string_view text) {
  paragraph_ = text;
  std::ranges::replace(paragraph_, '\n', ' ');
  sentences_.clear();
  for (std::string_view rest = Trim(paragraph_); !rest.empty();) {
    const size_t size = FirstSentenceSize(rest, *language_);
    sentences_.append(rest, 0, size) += '\n';
    rest = Trim(rest.substr(size));
  }
  return sentences_;
}

// The published scorers take every other character for a separator, except that
// Python's lower case turns two of them into ASCII letters.
std::string_view Tokenizer::KeepAscii(std::string_view text) {
  size_t at = FindBeyondAscii(text, 0);
  if (at == text.size()) return text;
  const bool python = options_.mode == Mode::kRougeScore;
  ascii_.clear();
  for (; at < text.size(); at = FindBeyondAscii(text, 0)) {
    ascii_ += text.substr(0, at);
    const auto [code, size] = CharacterAt(text, at);
    ascii_ += python && code == U'\u212A'   ? "k"
              : python && code == U'\u0130' ? "i "
                                            : " ";
    text.remove_prefix(at + size);
  }
  return ascii_ += text;
}

// Whether a word is new cannot be predicted, so no branch depends on it.
inline Term Tokenizer::Number(Key key) {
  keys_[0] = keys_[term_count_] = key;  // The first makes an empty slot match.
  const size_t mask = slots_.size() - 1;
  size_t slot = absl::Hash<Key>()(key) & mask;
  while (keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
  const Term is_new = Term{slots_[slot] == 0};
  slots_[slot] += is_new * term_count_;
  term_count_ += is_new;
  return slots_[slot];
}

void Tokenizer::Scan(std::string_view text, std::vector<Term>& terms,
                     std::vector<uint32_t>& line_ends) {
  if (options_.mode != Mode::kUnicode) text = KeepAscii(text);
  terms.clear();
  line_ends.clear();
  const auto end_line = [&] {
    if (terms.size() > (line_ends.empty() ? 0 : line_ends.back())) {
      line_ends.push_back(terms.size());
    }
  };
  size_t line_feed = text.find('\n');
  words_.Scan(text);
  vocabulary_->KeysOf(words_, text, word_keys_);
  for (size_t i = 0; i < words_.size(); ++i) {
    if (const size_t at = words_[i].data() - text.data(); at > line_feed) {
      end_line();
      line_feed = text.find('\n', at);
    }
    if (word_keys_[i] != kStopWordKey) terms.push_back(Number(word_keys_[i]));
  }
  end_line();
}

}  // namespace pith::rouge
