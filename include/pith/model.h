// Trained models: the built-in ones, and those of `pith model export`.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

namespace pith {

struct LoadedModel;

// Cheap to copy, and safe to share between threads.
struct Model {
  // Takes "default", "classic", or a version such as "default@1". Fails with
  // NotFound for any other.
  static absl::StatusOr<Model> BuiltIn(std::string_view reference);

  // Takes the bytes of a model file of any released format. Fails with
  // InvalidArgument, naming the fault, unless the file is whole.
  static absl::StatusOr<Model> FromFile(std::string name,
                                        std::string_view bytes);

  // The SHA-256 of its file, in hexadecimal. Empty if there is no model.
  std::string_view checksum() const;

  std::string name;  // As summaries report it, such as "legal@2".
  std::shared_ptr<const LoadedModel> loaded;
};

}  // namespace pith
