#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "client/corpus/columns.h"
#include "client/corpus/readers.h"
#include "client/files/document.h"
#include "client/terminal/output.h"

namespace pith::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBetweenWords = "._- ";

// The field that `word` names in the singular or plural, if any.
std::string_view FieldNamed(std::string_view word, std::span<const Key> keys) {
  if (word == "ref" || word == "refs") return "references";
  for (const Key& key : keys) {
    const std::string name = absl::AsciiStrToLower(std::string(key.name));
    if (key.unless.empty() && (word == name || word == name + "s")) {
      return key.field == "documents" ? "text" : key.field;
    }
  }
  return "";
}

// In lower case, and without numbers.
std::vector<std::string> Words(const fs::path& name) {
  return absl::StrSplit(
      absl::AsciiStrToLower(name.string()),
      absl::ByAnyChar(std::string(kBetweenWords) + "0123456789"),
      absl::SkipEmpty());
}

// Whether it is like a.summary, 7.summary.2.txt or a_reference.txt.
bool IsNamedAsSummary(const fs::path& name, std::span<const Key> keys) {
  return std::ranges::any_of(
      std::array{name, name.stem()}, [&](const fs::path& part) {
        const std::vector<std::string> words = Words(part);
        return !words.empty() && FieldNamed(words.back(), keys) == "references";
      });
}

struct File {
  std::string path;
  std::string
      key;  // Its path in the corpus, less a folder such as "summaries".
  bool summary;
};

File Classify(const fs::path& root, const fs::path& path,
              std::span<const Key> keys) {
  fs::path key;
  std::string_view field;
  for (const fs::path& folder : path.lexically_relative(root).parent_path()) {
    const std::vector<std::string> words = Words(folder);
    const std::string_view named =
        words.empty() ? "" : FieldNamed(words.back(), keys);
    if (field.empty() && (named == "text" || named == "references")) {
      field = named;
    } else {
      key /= folder;
    }
  }
  return {path, key / path.filename(),
          field.empty() ? IsNamedAsSummary(path.filename(), keys)
                        : field == "references"};
}

// In order of their paths, and without the hidden ones.
std::vector<File> ListFiles(const fs::path& root, std::span<const Key> keys) {
  std::vector<File> files;
  for (fs::recursive_directory_iterator entry(root), end; entry != end;
       ++entry) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" ||
        name == "desktop.ini") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(Classify(root, entry->path(), keys));
    }
  }
  std::ranges::sort(files, {}, &File::path);
  return files;
}

struct Paths {
  std::string text;
  std::vector<std::string> summaries;
};

// By the texts' keys without their extensions. A summary goes to the longest of
// those that its own key starts with, in whole words.
std::map<std::string, Paths> Pair(const std::vector<File>& files) {
  std::map<std::string, Paths> cases;
  for (const File& file : files) {
    if (file.summary) continue;
    const auto [known, added] =
        cases.emplace(fs::path(file.key).replace_extension(), Paths{file.path});
    if (added) continue;
    throw Failure("{} and {} would be one case; rename or remove one",
                  known->second.text, file.path);
  }
  for (const File& file : files) {
    if (!file.summary) continue;
    std::string key = file.key;
    while (!cases.contains(key)) {
      const size_t cut = key.find_last_of(kBetweenWords);
      if (cut == std::string::npos) {
        throw Failure(
            "{} is a summary of no text; lay the folder out as a.txt beside "
            "a.summary.txt, or as texts/a.txt and summaries/a.txt",
            file.path);
      }
      key.resize(cut);
    }
    cases[key].summaries.push_back(file.path);
  }
  return cases;
}

}  // namespace

void ReadFolder(const std::string& path, const CaseOptions& options,
                const TakeCase& take) {
  for (const auto& [id, paths] : Pair(ListFiles(path, Columns(options)))) {
    const v1::Document document = ReadDocument(paths.text, options.encoding);
    v1::Case item;
    item.set_id(Printable(id));
    item.set_text(std::string(WithoutMark(document.text())));
    if (document.format() != v1::FORMAT_TEXT) {
      item.set_format(document.format());
    }
    for (const std::string& summary : paths.summaries) {
      item.add_references(
          std::string(WithoutMark(ReadText(summary, options.encoding))));
    }
    take(std::move(item), paths.text);
  }
}

}  // namespace pith::client
