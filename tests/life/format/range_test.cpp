// The neighbourhoods of rules with a range, and what Golly makes of their files.

#include <fmt/format.h>

#include <sstream>

#include "checks.h"

namespace gladder::life {
namespace {

/// The cells that see a lone one with a weight from 1 to `most`.
Pattern cells_that_see_one(int range, std::string_view shape, int most = 1) {
  const std::string rule = fmt::format("R{},C2,S,B1-{},N{}", range, most, shape);
  return after_reference_steps(read_document("o!", "", {.rule = rule}), 1).shifted(range, range);
}

TEST(RangeRule, HasEachShape) {
  for (const auto& [shape, picture] : std::vector<std::pair<std::string, std::string>>{
           {"2", "2bo$b3o$2ob2o$b3o$2bo!"},
           {"B", "bobo$obobo$bobo$obobo$bobo!"},
           {"D", "obobo$bobo$o3bo$bobo$obobo!"},
           {"+", "2bo$2bo$2ob2o$2bo$2bo!"},
           {"X", "o3bo$bobo2$bobo$o3bo!"},
           {"*", "obobo$b3o$2ob2o$b3o$obobo!"},
           {"#", "bobo$5o$bobo$5o$bobo!"},
           {"H", "3o$4o$2ob2o$b4o$2b3o!"},
           {"A", "obo$b2o$2ob2o$2b2o$2bobo!"},
           {"3", "o$bo$3b2o$2bo$2bo!"},
           {"FC1E2", "2bo$bobo$o3bo$bobo$2bo!"},
           {"@C00000", "4$3b2o!"},
           {"W0190000000000000000000002", "4$3bo!"},
       }) {
    EXPECT_EQ(cells_that_see_one(2, shape), cells_of("#CXRLE Pos=0,0\nx = 5, y = 5\n" + picture))
        << shape;
  }
  EXPECT_EQ(cells_that_see_one(2, "G", 2).population(), 12);
  EXPECT_EQ(cells_that_see_one(2, "L").population(), 36);
}

TEST(RangeRule, SavingSaysWhereGollyWouldDiffer) {
  const auto loss_under = [](const char* rule) {
    std::ostringstream out;
    const auto losses = write_document(out, read_document("3o!", "", {.rule = rule}), Format::rle);
    return losses.empty() ? "" : losses[0].description;
  };
  EXPECT_EQ(loss_under("R2,C0,M0,S5..9,B0..3,NM"), "");
  EXPECT_EQ(loss_under("Bugs:T20,20"), "");
  EXPECT_THAT(loss_under("R2,C0,M0,S5..9,B0..3,NM:T20,20"), testing::HasSubstr("under B0"));
  EXPECT_THAT(loss_under("R1,C2,S2,B0,NW119101111"), testing::HasSubstr("weights"));
  EXPECT_THAT(loss_under("Bugs:T0,20"), testing::HasSubstr("infinite side"));
  EXPECT_THAT(loss_under("Bugs:T40000,40000"), testing::HasSubstr("so large"));
}

}  // namespace
}  // namespace gladder::life
