// Fails the allocations of each job in turn. The job must throw, or else give its usual answer.
// Usage: allocation_test [all [JOB]]; without "all", a long job gets an even sample of failures.

#include <unistd.h>

#include <functional>
#include <iostream>
#include <sstream>

#include "failing_allocator.h"
#include "gladder/classic.h"
#include "gladder/error.h"
#include "gladder/ladder/cluster.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/render.h"
#include "gladder/ladder/statistics.h"
#include "gladder/life/analysis.h"
#include "gladder/life/batch.h"
#include "gladder/life/census.h"
#include "gladder/life/checkpoint.h"
#include "gladder/life/edit_history.h"
#include "gladder/life/occurrences.h"
#include "gladder/life/render.h"
#include "gladder/life/replay.h"

namespace gladder {
namespace {

using life::Document;
using life::Engine;
using life::Format;

struct Job {
  std::string name;
  /// Writes its answer.
  std::function<void(std::ostream&)> run;
};

void describe(std::ostream& out, const life::Pattern& pattern) {
  out << pattern.generation() << ' ' << pattern.population() << ' ' << pattern.hash();
}

void add_format_jobs(std::vector<Job>& jobs) {
  using enum Format;
  Document document = life::open_document("soup:40x9");
  document.comments = {"A comment that is too long to fit inside a string"};
  for (const Format format :
       {rle, macrocell, plaintext, life_105, life_106, mcell, json, csv, pbm, png, zip}) {
    jobs.push_back({"format " + std::string(name_of(format)), [=](std::ostream& out) {
                      std::ostringstream file;
                      file.exceptions(std::ios::badbit);
                      write_document(file, document, format);
                      describe(out, life::read_document(file.str()).pattern);
                    }});
  }
  jobs.push_back({"rule table", [](std::ostream& out) {
                    const Document own = life::read_document(
                        "x = 2, y = 1, rule = Own\nAB!\n@RULE Own\n@TABLE\nn_states:3\n"
                        "neighborhood:vonNeumann\nsymmetries:rotate4\nvar a={1,2}\n0,a,0,0,0,a\n");
                    life::Simulation simulation(own.pattern, own.rule, {}, {Engine::reference, 1});
                    simulation.advance(2);
                    describe(out, simulation.pattern());
                  }});
}

/// After a failure the simulation is asked to go on, since a caller may save it or try again.
void add_engine_jobs(std::vector<Job>& jobs) {
  using enum Engine;
  for (const auto& [chosen, rule] : {std::pair(reference, "B3/S23"),
                                     {automatic, "B3/S23"},
                                     {dense, "B3/S23:T40,40"},
                                     {dense, "345/2/4:K40*,40"},
                                     {dense, "Bugs:T40,40"},
                                     {sparse, "B34/S34"},
                                     {sparse, "B3/S23:T30,30"},
                                     {sparse, "B3/S23History"},
                                     {hash, "B3/S23"},
                                     {stream, "B3/S23"},
                                     {hash, "B3/S23History:P40,40"}}) {
    const Document start = life::open_document("soup:24x24", {.rule = rule});
    const life::SimulationOptions options{.engine = chosen, .threads = 1};
    jobs.push_back({std::string(name_of(chosen)) + ' ' + rule, [=](std::ostream& out) {
                      const int goal = chosen == reference ? 2 : 12;
                      life::Simulation simulation(start.pattern, start.rule, start.topology,
                                                  options);
                      try {
                        simulation.advance(goal);
                      } catch (const std::bad_alloc&) {
                        simulation.advance(goal - simulation.generation());
                      }
                      describe(out, simulation.pattern());
                    }});
  }
}

void add_life_jobs(std::vector<Job>& jobs, const std::filesystem::path& scratch) {
  const Document glider = life::built_in_document("glider");
  for (const char* name : {"glider", "4o$bo!"}) {
    jobs.push_back({std::string("analysis of ") + name, [=](std::ostream& out) {
                      const life::Analysis found = life::analyse(life::open_document(name).pattern,
                                                                 {}, {}, {}, {Engine::sparse, 1});
                      out << name_of(found.kind) << found.apgcode.value_or("")
                          << found.lifespan.value_or(0);
                    }});
  }
  jobs.push_back({"pictures", [=](std::ostream& out) {
                    const life::PictureOptions small{.size = 16};
                    render_png(out, glider.pattern, {}, small);
                    render_svg(out, glider.pattern, {}, small);
                    render_gif(out, {&glider.pattern, 1}, {}, small);
                    const std::vector<life::PopulationSample> series = {{0, 5}, {9, 7}};
                    render_population_plot(out, series);
                  }});
  const auto take_census = [] {
    life::CensusTaker taker({"abc"});
    life::Census census = taker.blank();
    taker.extend(census, {2, 3}, {.threads = 1});
    return census;
  };
  jobs.push_back({"census", [=](std::ostream& out) { take_census().write_table(out); }});
  jobs.push_back({"census file", [=, census = take_census()](std::ostream& out) {
                    census.save(scratch);
                    life::Census::load(scratch).write_html(out);
                  }});
  jobs.push_back({"checkpoint", [=](std::ostream& out) {
                    life::Checkpoint checkpoint(scratch, glider);
                    checkpoint.save(life::Simulation(glider.pattern.shifted(3, 4)));
                    describe(out, checkpoint.load().value());
                  }});
  jobs.push_back({"edits", [=](std::ostream& out) {
                    life::EditHistory history(life::Draft{glider}.clip());
                    const life::Draft turned =
                        history.present().reoriented(life::Draft::Turn::clockwise);
                    history.record_edit("paste", history.present().pasted(turned, 40, 1));
                    history.save(scratch);
                    describe(out, life::EditHistory::load(scratch).present().document.pattern);
                  }});
  jobs.push_back({"page", [=](std::ostream& out) {
                    render_html(out, glider, {.frames = 5}, {.threads = 1});
                  }});
  jobs.push_back({"boards", [cells = glider.pattern.window({0, 0, 3, 7})](std::ostream& out) {
                    std::vector<life::State> later(cells.size());
                    step_boards(life::Automaton::parse("B3/S23:T4,4"), cells, 2, later);
                    describe(out, life::Pattern::from_window(later, 4));
                  }});
  jobs.push_back({"occurrences", [cells = glider.pattern](std::ostream& out) {
                    const life::Pattern two = cells | cells.shifted(30, 0);
                    const life::FindOptions options{.any_orientation = false, .margin = 1};
                    describe(out, replace(two, cells, cells.transposed(), {}, options));
                    describe(out, components(two).front().places);
                  }});
  jobs.push_back({"grid game", [](std::ostream& out) {
                    std::vector<std::string> rules(9, "dead");
                    rules[1] = "alive";
                    out << grid_game({{0, 1}, {0, 0}}, 1, rules)[1][1];
                  }});
}

void add_ladder_jobs(std::vector<Job>& jobs) {
  using namespace ladder;
  for (const char* list : {"hot\ndot\nDög\n", "word,count\nhot,3\ndot,4\n", R"(["hot","dot"])",
                           "HOT very warm [adj]\nDOT a spot [n]\n"}) {
    jobs.push_back({std::string("list ") + list[0], [=](std::ostream& out) {
                      const Lexicon words = Lexicon::parse(list, "list");
                      for (std::size_t at = 0; at < words.size(); ++at) out << words.word(at);
                    }});
  }
  const auto make_graph = [] {
    return WordGraph(Lexicon::from_words({"hot", "dot", "dog", "lot", "log", "cog", "do", "god"}),
                     Moves::parse("change,insert,delete,anagram"));
  };
  jobs.push_back({"ladders", [=](std::ostream& out) {
                    const WordGraph graph = make_graph();
                    const LadderSet found = solve(graph, "hit", "cog");
                    out << found.count() << found.sample(1, 1)[0][2] << found.best()[2]
                        << solve(graph, "hit", "cig").explanation();
                    for_each_ladder(graph, "hit", "cog", 1,
                                    [&](const Ladder& words) { return bool(out << words[2]); });
                    out << statistics(graph).edges << diameter(graph, 1).steps
                        << make_puzzle(graph, {.length = 3, .par = 2}).value()[0];
                  }});
  jobs.push_back(
      {"series", [](std::ostream& out) {
         const WordGraph graph(Lexicon::read(ListEntries{{"Hôt", "dot", "dog", "lot", "log"}},
                                             {.spelling = {.fold_accents = true},
                                              .graphemes = true,
                                              .as_listed = true,
                                              .exclude = {ListText{"lot", "less"}}})
                                   .family_safe());
         const Series series = set_series(graph, {.number = 2, .length = 3, .par = {1, 2}});
         for (const auto format : {PuzzleFormat::csv, PuzzleFormat::html})
           write_puzzles(out, graph.lexicon(), series.puzzles, format);
         out << words_near(graph, "hit", 2).back().word;
       }});
  jobs.push_back({"sequences", [](std::ostream& out) {
                    const Lexicon listed = Lexicon::from_words({"aaaa", "ccga", "cctt"});
                    const Lexicon reads = listed.count_alike(
                        ListText{">1\nAAAN\n>2\nAAAA\n>3\nAAAA\n>4\nCC\n", "reads"});
                    for (const std::size_t distance : {1, 2})
                      cluster(reads, {distance}).rows.write(out);
                    correct(reads, listed).rows.write(out);
                    out << closest_pairs(WordGraph(listed)).pairs[0].first;
                  }});
  jobs.push_back({"ladder graphs", [found = solve(make_graph(), "hit", "cog")](std::ostream& out) {
                    for (const auto format :
                         {GraphFormat::svg, GraphFormat::dot, GraphFormat::json})
                      write_graph(out, found, format);
                  }});
}

struct Outcome {
  bool has_failed = false;
  std::optional<std::string> answer;
};

Outcome run_failing(const Job& job, long allocation) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);
  fail_allocation_after(allocation);
  try {
    job.run(out);
  } catch (const std::bad_alloc&) {
    return {stop_failing_allocations(), std::nullopt};
  } catch (const LimitError&) {
    return {stop_failing_allocations(), std::nullopt};
  } catch (const Error& error) {
    return {stop_failing_allocations(), std::string("a false complaint: ") + error.what()};
  }
  const bool has_failed = stop_failing_allocations();
  return {has_failed, out.str()};
}

bool survives(const Job& job, bool tries_all) {
  std::cout << job.name << ": " << std::flush;
  std::ostringstream usual;
  job.run(usual);
  long failures = 0;
  for (long allocation = 0;; allocation += tries_all ? 1 : 1 + allocation / 48, ++failures) {
    const Outcome outcome = run_failing(job, allocation);
    if (outcome.answer ? outcome.answer != usual.str() : !outcome.has_failed) {
      std::cout << "WRONG at allocation " << allocation << ": " << outcome.answer.value_or("none")
                << '\n';
      return false;
    }
    if (!outcome.has_failed) break;
  }
  std::cout << failures << " failures\n";
  return failures > 0;
}

}  // namespace
}  // namespace gladder

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): that fails the test too.
  const auto scratch =
      std::filesystem::temp_directory_path() / ("gladder-allocation-" + std::to_string(getpid()));
  std::vector<gladder::Job> jobs;
  add_format_jobs(jobs);
  add_engine_jobs(jobs);
  add_life_jobs(jobs, scratch);
  add_ladder_jobs(jobs);
  bool passes = true;
  for (const gladder::Job& job : jobs) {
    if (argc < 3 || job.name.starts_with(argv[2])) passes &= survives(job, argc > 1);
  }
  std::filesystem::remove(scratch);
  return passes ? 0 : 1;
}
