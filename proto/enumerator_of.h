// From a choice, as a user types it, to the API's enumerator.
#pragma once

#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/generated_enum_reflection.h>

namespace pith {

// "whole-html" after "FORMAT_" is FORMAT_WHOLE_HTML. No choice is the
// unspecified value. Any other must be one of the enumerators.
template <class Enum>
Enum EnumeratorOf(const std::string& prefix, const std::string& choice) {
  if (choice.empty()) return {};
  const std::string name =
      prefix + absl::StrReplaceAll(absl::AsciiStrToUpper(choice), {{"-", "_"}});
  return static_cast<Enum>(google::protobuf::GetEnumDescriptor<Enum>()
                               ->FindValueByName(name)
                               ->number());
}

}  // namespace pith
