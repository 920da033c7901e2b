#include "client/corpus/columns.h"

#include <initializer_list>

namespace pith::client {

std::vector<Key> Columns(const CaseOptions& options) {
  std::vector<Key> keys;
  // The field's own name beats the others, of which a file must have only one.
  const auto add = [&](std::string_view field, std::string_view named,
                       std::initializer_list<std::string_view> others = {}) {
    const bool needed = field == "text";
    keys.push_back({named.empty() ? field : named, field, needed});
    if (!named.empty()) return;
    for (const std::string_view name : others) {
      keys.push_back({name, field, needed, /*guessed=*/true});
    }
  };
  add("id", options.id_column);
  add("title", options.title_column);
  add("references", options.summary_column,
      {"reference", "summary", "summaries", "highlights", "abstract", "tldr",
       "target"});
  add("text", options.text_column,
      {"article", "document", "body", "content", "story", "dialogue",
       "transcript", "report"});
  // Beside summaries, "context", "question" and "answer" are parts of a ticket
  // or the like, and not of a corpus of questions.
  if (options.text_column.empty()) {
    keys.push_back({.name = "context",
                    .field = "text",
                    .needed = true,
                    .unless = "references"});
    // Beside another name, it says where the text is from.
    keys.push_back({"source", "text", true});
  }
  const auto add_for_questions = [&](std::string_view field,
                                     std::string_view named,
                                     std::string_view other) {
    add(field, named);
    if (!named.empty()) return;
    keys.push_back({.name = other, .field = field, .unless = "references"});
  };
  add_for_questions("query", options.query_column, "question");
  add_for_questions("answers", options.answer_column, "answer");
  add("evidence", options.evidence_column);
  keys.insert(keys.end(), {{.name = "documents", .needed = true},
                           {"extract"},
                           {"language"},
                           {"format"}});
  return keys;
}

Failure AmbiguousColumns(std::string_view field, std::string_view first,
                         std::string_view second) {
  return Failure(
      "{0:?} and {1:?} could each hold the {2}; name one with --{2}-column",
      first, second, field == "text" ? "text" : "summary");
}

}  // namespace pith::client
