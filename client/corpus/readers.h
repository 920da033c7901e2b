// The kinds of corpus that ReadCases chooses from.
#pragma once

#include "client/corpus/cases.h"
#include "client/files/text.h"

namespace pith::client {

// A header, which other lines may precede, and then a case in each row.
void ReadTable(LineReader& lines, const CaseOptions& options,
               const TakeCase& take);

// Texts, with their summaries beside them or in a folder of their own.
void ReadFolder(const std::string& path, const CaseOptions& options,
                const TakeCase& take);

}  // namespace pith::client
