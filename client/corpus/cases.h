// Corpora as people have them: JSON Lines, CSV and its kin, or a folder.
#pragma once

#include <functional>
#include <string>

#include "pith/v1/corpora.pb.h"

namespace pith::client {

struct CaseOptions {
  std::string encoding;
  // Columns, or keys of JSON, to use in place of the usual ones.
  std::string text_column;
  std::string summary_column;
  std::string title_column;
  std::string id_column;
  std::string query_column;
  std::string answer_column;
  std::string evidence_column;
  bool no_quotes = false;  // Whether a table's quotation marks are only text.
};

// `origin` is the file and line, for a message to name.
using TakeCase = std::function<void(v1::Case item, std::string origin)>;

// Hands the cases of `path` to `take`, holding one at a time. A failure names
// the file and line.
void ReadCases(const std::string& path, const CaseOptions& options,
               const TakeCase& take);

}  // namespace pith::client
