#include "client/corpus/columns.h"

#include <initializer_list>

namespace pith::client {

std::vector<Key> Columns(const CaseOptions& options) {
  std::vector<Key> keys;
  const auto add = [&](std::string_view field, std::string_view named,
                       std::initializer_list<std::string_view> usual) {
    const bool needed = field == "text";
    if (!named.empty()) return keys.push_back({named, field, needed});
    for (const std::string_view name : usual) {
      keys.push_back({name, field, needed});
    }
  };
  add("id", options.id_column, {"id"});
  add("title", options.title_column, {"title"});
  add("text", options.text_column,
      {"text", "article", "document", "body", "content", "story", "dialogue",
       "transcript", "report", "source"});
  add("references", options.summary_column,
      {"references", "reference", "summary", "summaries", "highlights",
       "abstract", "tldr", "target"});
  keys.insert(keys.end(), {{.name = "documents", .needed = true},
                           {"extract"},
                           {"query"},
                           {"language"},
                           {"format"}});
  return keys;
}

}  // namespace pith::client
