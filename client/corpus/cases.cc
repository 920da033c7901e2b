#include "client/corpus/cases.h"

#include <algorithm>
#include <filesystem>

#include "client/corpus/columns.h"
#include "client/corpus/readers.h"

namespace pith::client {
namespace {

void ParseCase(std::string_view json, std::span<const Key> keys,
               v1::Case& item) {
  try {
    ParseJson(json, keys, item);
  } catch (const MissingKey& failure) {
    throw Failure("{}, or name the key of the texts with --text-column",
                  failure.what());
  } catch (const RivalKeys& rivals) {
    throw AmbiguousColumns(rivals.first.field, rivals.first.name,
                           rivals.second.name);
  }
}

void ReadJsonLines(LineReader& lines, const CaseOptions& options,
                   const TakeCase& take) {
  const std::vector<Key> keys = Columns(options);
  for (Line line; lines.Next(line);) {
    if (IsBlank(line.text)) continue;
    v1::Case item;
    const std::string origin = lines.Origin(line.number);
    WithErrorPrefix(origin, [&] { ParseCase(line.text, keys, item); });
    take(std::move(item), origin);
  }
}

bool IsJson(const std::string& path, std::string_view head) {
  const size_t first = head.find_first_not_of(" \t\n");
  return first == std::string_view::npos || head[first] == '{' ||
         Extension(path).contains("json");
}

}  // namespace

void ReadCases(const std::string& path, const CaseOptions& options,
               const TakeCase& take) {
  std::error_code unreadable;  // LineReader says why.
  if (std::filesystem::is_directory(path, unreadable)) {
    return ReadFolder(path, options, take);
  }
  LineReader lines(path, options.encoding);
  (IsJson(path, lines.Head()) ? ReadJsonLines : ReadTable)(lines, options,
                                                           take);
}

}  // namespace pith::client
