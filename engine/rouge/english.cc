#include "engine/rouge/english.h"

#include <string_view>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_split.h>

#include "engine/text/words/porter.h"

namespace pith::embedded {
std::string_view RougeIrregularForms();
std::string_view RougeStopWords();
}  // namespace pith::embedded

namespace pith::rouge {
namespace {

using WordList = absl::flat_hash_map<absl::string_view, absl::string_view>;

// Each line that is no comment has a word and, after a tab, perhaps a value.
WordList ReadWordList(std::string_view file) {
  WordList list;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(file.data(), file.size()), '\n',
                      absl::SkipEmpty())) {
    if (line.front() == '#') continue;
    const std::pair<absl::string_view, absl::string_view> entry =
        absl::StrSplit(line, '\t');
    list.insert(entry);
  }
  return list;
}

}  // namespace

bool IsEnglishStopWord(const std::string& word) {
  static const auto& stop_words =
      *new WordList(ReadWordList(embedded::RougeStopWords()));
  return stop_words.contains(word);
}

void StemEnglish(std::string& word, Mode mode) {
  if (mode == Mode::kRougeScore) return PorterStem(word, PorterDialect::kNltk);
  static const auto& bases =
      *new WordList(ReadWordList(embedded::RougeIrregularForms()));
  const auto base = bases.find(word);
  if (base == bases.end()) return PorterStem(word, PorterDialect::kPerl);
  word.assign(base->second.data(), base->second.size());
}

}  // namespace pith::rouge
