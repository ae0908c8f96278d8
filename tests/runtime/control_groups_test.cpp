// The limits of a container, read from a copy of the files that the kernel would show.
#include "runtime/control_groups.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace hunch {
namespace {

class ContainerMemory : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(mkdtemp(root.data())); }
  void TearDown() override { std::filesystem::remove_all(root); }
  void write(const std::string& path, const char* text) const {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << text;
  }

  std::string root = testing::TempDir() + "/hunch-XXXXXX";
};

TEST_F(ContainerMemory, IsUnlimitedWithoutControlGroups) { EXPECT_EQ(container_memory(root), SIZE_MAX); }

TEST_F(ContainerMemory, IsTheLowestLimitOnTheWayUp) {
  write("/proc/self/cgroup", "0::/outer/middle/inner\n");
  write("/sys/fs/cgroup/outer/middle/inner/memory.max", "max\n");
  EXPECT_EQ(container_memory(root), SIZE_MAX);
  write("/sys/fs/cgroup/outer/middle/memory.max", "1000\n");
  write("/sys/fs/cgroup/outer/memory.max", "2000\n");
  write("/sys/fs/cgroup/other/memory.max", "10\n");
  EXPECT_EQ(container_memory(root), 1000);
}

TEST_F(ContainerMemory, IsFoundInVersionOneWhereOnlyTheContainersOwnGroupIsMounted) {
  write("/proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
  EXPECT_EQ(container_memory(root), 536870912);
}

using ContainerProcessors = ContainerMemory;

TEST_F(ContainerProcessors, FollowTheLowestQuota) {
  write("/proc/self/cgroup", "0::/outer/inner\n");
  write("/sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(container_processors(root), SIZE_MAX);
  write("/sys/fs/cgroup/outer/cpu.max", "250000 100000\n");
  EXPECT_EQ(container_processors(root), 3);
  write("/sys/fs/cgroup/outer/inner/cpu.max", "20000 100000\n");
  EXPECT_EQ(container_processors(root), 1);
}

TEST_F(ContainerProcessors, AreFoundInVersionOne) {
  write("/proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:cpuset:/\n");
  write("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(container_processors(root), SIZE_MAX);
  write("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(container_processors(root), 2);
}

}  // namespace
}  // namespace hunch
