#include "gladder/output_file.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "gladder/error.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder {
namespace {

namespace fs = std::filesystem;

class OutputFileTest : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = fs::temp_directory_path() / "gladder-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { fs::remove_all(folder_); }

  static void save(const fs::path& path, const std::string& text) {
    OutputFile file(path);
    file.stream() << text;
    file.commit();
  }

  fs::path folder_;
  ReadBudget budget_{"a"};
};

TEST_F(OutputFileTest, LeavesNoTraceWithoutACommit) {
  save(folder_ / "a", "old");
  OutputFile(folder_ / "a").stream() << std::string(200'000, 'x');
  EXPECT_EQ(read_bytes(folder_ / "a", budget_), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

TEST_F(OutputFileTest, KeepsLinksAndPermissions) {
  constexpr auto kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  save(folder_ / "a", "old");
  fs::permissions(folder_ / "a", kPrivate);
  fs::create_symlink("a", folder_ / "link");
  save(folder_ / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder_ / "link"));
  EXPECT_EQ(read_bytes(folder_ / "a", budget_), "new");
  EXPECT_EQ(fs::status(folder_ / "a").permissions(), kPrivate);
}

TEST_F(OutputFileTest, CompressesByName) {
  const std::string text(200'000, 'x');
  save(folder_ / "a.gz", text);
  const std::string packed = read_bytes(folder_ / "a.gz", budget_);
  EXPECT_LT(packed.size(), 1000U);
  EXPECT_EQ(gunzip_if_needed(packed + packed, budget_), text + text);
  EXPECT_THROW(std::ignore = gunzip_if_needed(packed.substr(0, 50), budget_), InputError);
}

TEST_F(OutputFileTest, ReportsFailures) {
  EXPECT_THROW(OutputFile(folder_ / "missing" / "a"), FileError);
  EXPECT_THROW(OutputFile{folder_}, FileError);
  EXPECT_THROW(save("/dev/full", "text"), FileError);
}

}  // namespace
}  // namespace gladder
