#include <gtest/gtest.h>

#include "os/process.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith {
namespace {

TEST(CpuQuota, IsTheLeastOfTheGroupAndThoseAboveItRoundedUp) {
  const testing::Workspace work;
  const auto quota = [&](const char* group) {
    return os::CpuQuota(work.Path("root"), group);
  };
  work.Write("root/pods/pith/cpu.max", "max 100000\n");
  EXPECT_EQ(quota("pods/pith"), std::nullopt);

  work.Write("root/pods/cpu.max", "250000 100000\n");
  EXPECT_EQ(quota("pods/pith"), 3);
  work.Write("root/pods/pith/cpu.max", "10000 100000\n");
  EXPECT_EQ(quota("pods/pith"), 1);

  work.Write("root/cpu.max", "200000 100000\n");  // As a container sees it.
  EXPECT_EQ(quota(""), 2);
}

}  // namespace
}  // namespace pith
