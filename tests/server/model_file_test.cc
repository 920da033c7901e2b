#include "server/services/models/model_file.h"

#include <cmath>

#include <gmock/gmock.h>

#include "pith/v1/model_file.pb.h"
#include "server/parameters.h"
#include "server/services/models/shelf.h"

namespace pith {
namespace {

using ::testing::HasSubstr;

TEST(ModelFile, NanIsRefusedByFieldThoughTheChecksumHolds) {
  v1::Parameters parameters =
      ToProto(BuiltInShelf("classic").value()->front().loaded->model);
  v1::ModelFile contents;
  contents.set_parameters(parameters.SerializeAsString());
  EXPECT_TRUE(LoadModelFile(EncodeModelFile(contents)).ok());

  parameters.mutable_classic()->set_mean_in(2, std::nan(""));
  contents.set_parameters(parameters.SerializeAsString());
  const absl::Status refusal =
      LoadModelFile(EncodeModelFile(contents)).status();
  EXPECT_TRUE(absl::IsInvalidArgument(refusal));
  EXPECT_THAT(refusal.ToString(), HasSubstr("mean_in"));
}

}  // namespace
}  // namespace pith
