#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string_view>

namespace gladder::life {

/// A test with an empty folder of its own.
class ScratchFolder : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void write(const std::filesystem::path& name, std::string_view text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }

  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / std::to_string(std::random_device()());
};

}  // namespace gladder::life
