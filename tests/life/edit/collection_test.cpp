#include "gladder/life/collection.h"

#include <gmock/gmock.h>

#include "gladder/error.h"
#include "life/edit/scratch_folder.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

using Collection = ScratchFolder;

std::vector<std::string> paths_of(const std::vector<PatternCollection::Entry>& entries) {
  std::vector<std::string> paths;
  paths.reserve(entries.size());
  for (const auto& entry : entries) paths.push_back(entry.group + '/' + entry.name);
  return paths;
}

TEST_F(Collection, ListsThePatternsThatLieInItsFolders) {
  for (const char* name : {"own/Quokka.RLE", "own/deep/quokka.cells.gz", "own/quokka.txt",
                           "own/.hidden/quokka.rle", "own/.quokka.rle", "quokka.rle"})
    write(name, "bo$2bo$3o!");
  write("own/another.rle", "#C The QUOKKA's cousin\nx = 3, y = 1\n3o!");
  std::filesystem::create_symlink(folder / "quokka.rle", folder / "own/quokka-outside.rle");
  std::filesystem::create_directory_symlink(folder, folder / "own/up");

  const PatternCollection collection({folder / "own"});
  const auto found = collection.search("quokka");
  ASSERT_THAT(paths_of(found), testing::ElementsAre("own/Quokka.RLE", "own/deep/quokka.cells.gz",
                                                    "own/another.rle"));
  EXPECT_THAT(paths_of(collection.search(" Deep  quok")),
              testing::ElementsAre("own/deep/quokka.cells.gz"));
  EXPECT_EQ(collection.open(found[0].id).value().pattern, glider());
  EXPECT_EQ(collection.open((folder / "quokka.rle").string()), std::nullopt);

  write("own/a quokka.rle", "o!");
  EXPECT_EQ(PatternCollection({folder / "own"}).open(found[0].id).value().name, "Quokka.RLE");
  EXPECT_THROW(PatternCollection({folder / "missing"}), FileError);
}

TEST_F(Collection, HasEveryBuiltInPattern) {
  const PatternCollection collection;
  std::vector<std::string> names;
  for (const auto& [id, name, group] : collection.search("built in")) {
    if (group != "Built in") continue;
    names.push_back(name);
    EXPECT_EQ(collection.open(id).value().pattern, built_in_document(name).pattern);
  }
  EXPECT_THAT(names, testing::ElementsAreArray(built_in_patterns()));
}

}  // namespace
}  // namespace gladder::life
