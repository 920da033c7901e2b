#include "engine/model/model_file.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "engine/model/codec.h"
#include "engine/model/migrate.h"
#include "engine/sha256.h"
#include "engine/status.h"
#include "pith/model.h"
#include "pith/v1/model_file.pb.h"
#include "proto/field_count.h"

namespace pith {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "PITHMODL";
constexpr uint32_t kFormat = 2;
constexpr size_t kHeaderBytes = kMagic.size() + sizeof(kFormat);
constexpr size_t kMostFactsBytes = 256 << 10;
constexpr size_t kMostFields = 100'000;  // A packed list is one.

absl::Status Refuse(std::string_view fault) {
  return absl::InvalidArgumentError(fmt::format("the model file {}", fault));
}

absl::Status Damaged() {
  return Refuse(
      "is truncated or altered: its checksum does not match; export it again");
}

// Returns the format.
absl::StatusOr<uint32_t> ReadHeader(std::string_view file) {
  if (!file.starts_with(kMagic)) {
    return Refuse("is not one of Pith's; `pith model export` writes those");
  }
  if (file.size() > kMostModelFileBytes) {
    return Refuse(
        fmt::format("is over the limit of {} MiB", kMostModelFileBytes >> 20));
  }
  if (file.size() < kHeaderBytes + Sha256::kBytes) return Damaged();
  uint32_t format = 0;
  std::memcpy(&format, &file[kMagic.size()], sizeof format);
  if (format >= 1 && format <= kFormat) return format;
  return Refuse(
      fmt::format("has format {}, and this release reads 1 to {}; upgrade Pith",
                  format, kFormat));
}

absl::Status Parse(std::string_view bytes, google::protobuf::Message& message) {
  const int size = static_cast<int>(bytes.size());
  google::protobuf::io::ArrayInputStream stream(bytes.data(), size);
  if (CountFields(*message.GetDescriptor(), stream, kMostFields) <=
          kMostFields &&
      message.ParseFromArray(bytes.data(), size)) {
    return absl::OkStatus();
  }
  return Refuse(fmt::format("holds a malformed {}", message.GetTypeName()));
}

}  // namespace

bool LoadedModel::WasTrainedOn(uint64_t fingerprint) const {
  return std::ranges::binary_search(fingerprints, fingerprint);
}

std::string EncodeModelFile(const v1::ModelFile& contents) {
  std::string file(kMagic);
  file.append(reinterpret_cast<const char*>(&kFormat), sizeof kFormat);
  file += contents.SerializeAsString();
  return file += Sha256().Add(file).Finish();
}

absl::StatusOr<std::shared_ptr<const LoadedModel>> LoadModelFile(
    std::string_view file) {
  PITH_RETURN_IF_ERROR(ReadHeader(file).status());
  const std::string_view covered = file.substr(0, file.size() - Sha256::kBytes);
  if (!file.ends_with(Sha256().Add(covered).Finish())) return Damaged();
  return LoadTrustedModelFile(file);
}

absl::StatusOr<std::shared_ptr<const LoadedModel>> LoadTrustedModelFile(
    std::string_view file) {
  PITH_ASSIGN_OR_RETURN(const uint32_t format, ReadHeader(file));
  const size_t end = file.size() - Sha256::kBytes;
  v1::ModelFile contents;
  PITH_RETURN_IF_ERROR(
      Parse(file.substr(kHeaderBytes, end - kHeaderBytes), contents));
  v1::Parameters parameters;
  PITH_RETURN_IF_ERROR(Parse(contents.parameters(), parameters));
  if (format == 1) MigrateFromFormatOne(parameters);
  absl::StatusOr<Parameters> model = FromProto(parameters);
  if (!model.ok()) {
    return Refuse(fmt::format("has parameters that cannot be served: {}",
                              std::string(model.status().message())));
  }
  if (!std::ranges::is_sorted(contents.fingerprints())) {
    return Refuse("has its fingerprints out of order");
  }

  auto loaded = std::make_shared<LoadedModel>(LoadedModel{
      .checksum = absl::BytesToHexString({&file[end], Sha256::kBytes}),
      .parameters = *std::move(model),
      .fingerprints = {contents.fingerprints().begin(),
                       contents.fingerprints().end()}});
  contents.clear_parameters();
  contents.clear_fingerprints();
  contents.DiscardUnknownFields();
  loaded->facts = contents.SerializeAsString();
  if (loaded->facts.size() > kMostFactsBytes) {
    return Refuse(fmt::format("has over {} KiB of provenance and report",
                              kMostFactsBytes >> 10));
  }
  return loaded;
}

absl::StatusOr<Model> Model::FromFile(std::string name,
                                      std::string_view bytes) {
  PITH_ASSIGN_OR_RETURN(auto loaded, LoadModelFile(bytes));
  return Model{std::move(name), std::move(loaded)};
}

std::string_view Model::checksum() const {
  return loaded ? loaded->checksum : std::string_view();
}

}  // namespace pith
