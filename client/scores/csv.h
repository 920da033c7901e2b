// A run's summaries and scores as CSV (RFC 4180), a row for each case and
// system.
#pragma once

#include <string>

#include "pith/v1/evaluation.pb.h"

namespace pith::client {

std::string CsvHeader(const v1::Run& run);

// No cell of text is a formula to a spreadsheet: where it would be, an
// apostrophe comes first.
std::string CsvRows(const v1::Run& run, const v1::CaseResult& result);

}  // namespace pith::client
