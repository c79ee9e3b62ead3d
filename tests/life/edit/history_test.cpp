#include <gmock/gmock.h>

#include <sstream>

#include "gladder/error.h"
#include "gladder/life/edit_history.h"
#include "gladder/life/simulation.h"
#include "life/edit/scratch_folder.h"
#include "life/engine/family_rules.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

using History = ScratchFolder;

Pattern glider_at(int generation) {
  return glider().shifted(generation / 4, generation / 4).with_generation(generation);
}

/// The actions from the first step to the last.
std::vector<std::string> actions_of(EditHistory history) {
  while (history.undo_action()) history.undo();
  std::vector<std::string> actions;
  for (; history.redo_action(); history.redo()) actions.push_back(history.redo_action().value());
  return actions;
}

void expect_same(const Draft& found, const Draft& wanted) {
  EXPECT_EQ(found.document.pattern, wanted.document.pattern);
  EXPECT_EQ(found.document.pattern.generation(), wanted.document.pattern.generation());
  EXPECT_EQ(found.document.rule.name(), wanted.document.rule.name());
  EXPECT_EQ(found.document.topology, wanted.document.topology);
  EXPECT_EQ(found.document.name, wanted.document.name);
  EXPECT_EQ(found.document.comments, wanted.document.comments);
  EXPECT_EQ(found.selection, wanted.selection);
}

TEST_F(History, UndoesEditsSelectionsAndWholeRuns) {
  EditHistory history({{.pattern = glider()}});
  EXPECT_FALSE(history.undo());
  history.record_run(glider_at(4));
  history.record_run(glider_at(8), true);
  history.record_selection(Box{0, 0, 9, 9});
  history.record_selection(Box{0, 0, 9, 9});
  history.record_run(glider_at(12), true);
  EXPECT_EQ(history.earliest().generation(), 0);
  history.record_edit("clear", history.present().cleared());
  EXPECT_EQ(history.earliest().generation(), 12);
  EXPECT_THAT(actions_of(history), testing::ElementsAre("run", "select", "run", "clear"));
  EXPECT_FALSE(history.redo());

  for (int step = 0; step < 3; ++step) EXPECT_TRUE(history.undo());
  expect_same(history.present(), {{.pattern = glider_at(8)}});
  history.record_run(glider_at(16), true);
  EXPECT_THAT(actions_of(history), testing::ElementsAre("run", "run"));
}

TEST_F(History, KeepsAThousandStepsOrWhatItsBudgetAllows) {
  EditHistory history;
  for (int step = 1; step <= 1010; ++step) history.record_run(glider_at(4 * step));
  EXPECT_EQ(actions_of(history).size(), 1000);
  EXPECT_EQ(history.earliest().generation(), 0);
  history.save(folder / "long");
  EXPECT_EQ(actions_of(EditHistory::load(folder / "long")).size(), 1000);

  const Context context{.memory = 8 << 20};
  EditHistory tight(Draft().with_selection(Box{0, 0, 1999, 999}), context.memory);
  tight.record_edit("drawing", tight.present().pasted({{.pattern = glider()}}, 0, 0));
  tight.record_selection(Box{0, 0, 1999, 999});
  for (int seed = 1; seed <= 60; ++seed) {
    tight.record_edit("fill", tight.present().filled(0.5, seed, context));
    tight.record_run(tight.present().document.pattern.with_generation(seed));
  }
  const std::vector<std::string> actions = actions_of(tight);
  EXPECT_THAT(std::ranges::count(actions, "fill"), testing::AllOf(testing::Gt(2), testing::Lt(30)));
  EXPECT_EQ(actions.front(), "drawing");
  // No run may seem to have come from cells that it did not.
  do {
    EXPECT_EQ(tight.earliest(), tight.present().document.pattern);
  } while (tight.undo());
}

TEST_F(History, ComesBackFromItsFileUnderEveryFamilyOfRules) {
  Samples samples(1);
  FamilyRules rules([&](int low, int high) { return samples.between(low, high); });
  std::vector<Draft> drafts = {{{.pattern = glider_at(4).shifted(BigInt::power_of_two(200), 0),
                                 .name = "<b>é",
                                 .comments = {"one", "", " two "}},
                                Box{-BigInt::power_of_two(99), 0, 5, 6}}};
  for (int family = 0; family < FamilyRules::kFamilies; ++family) {
    const Rule rule = rules.of_family(family);
    drafts.push_back({{samples.soup(4, 4, rule.states()), rule, Topology::parse("T40,40")}});
  }
  for (int round = 0; round < 12; ++round) {
    const Topology grid =
        round % 2 == 0 ? samples.plain_grid(20, 20) : samples.twisted_grid(20, 20);
    drafts.push_back(
        {{.pattern = glider().shifted(grid.corner().x, grid.corner().y), .topology = grid}});
  }
  EditHistory history;
  for (const Draft& draft : drafts) history.record_edit("open", draft);
  history.undo();
  history.save(folder / "work");

  EditHistory loaded = EditHistory::load(folder / "work");
  EXPECT_TRUE(loaded.redo());
  EXPECT_FALSE(loaded.redo());
  for (; !drafts.empty(); drafts.pop_back(), loaded.undo()) {
    const Document& wanted = drafts.back().document;
    expect_same(loaded.present(), drafts.back());
    EXPECT_EQ(Automaton(loaded.present().document.rule, wanted.topology).digest(),
              Automaton(wanted.rule, wanted.topology).digest());
  }
}

TEST_F(History, NoticesAnyDamageToItsFile) {
  EditHistory history({{.pattern = glider()}});
  history.record_selection(Box{0, 0, 1, 1});
  history.save(folder / "work");
  std::ostringstream whole;
  whole << std::ifstream(folder / "work", std::ios::binary).rdbuf();
  for (std::size_t at = 0; at < whole.view().size(); at += 3) {
    std::string changed = whole.str();
    changed[at] ^= 2;
    for (const std::string& bytes : {changed, changed.substr(0, at)}) {
      write("damaged", bytes);
      EXPECT_THROW(std::ignore = EditHistory::load(folder / "damaged"), Error) << at;
    }
  }
}

}  // namespace
}  // namespace gladder::life
