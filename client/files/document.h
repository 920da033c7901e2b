#pragma once

#include <string>

#include "pith/v1/summaries.pb.h"

namespace pith::client {

// The text and format of a file: text of any kind in UTF-8, and PDF, Word and
// the like as whole HTML. Other files are refused, by their kind. `format`, if
// set, replaces that of a text. Failures name the file.
v1::Document ReadDocument(const std::string& path, const std::string& encoding,
                          v1::Format format = v1::FORMAT_UNSPECIFIED);

}  // namespace pith::client
