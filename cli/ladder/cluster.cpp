// `cluster` and `correct`, which read and print alike.

#include "gladder/ladder/cluster.h"

#include <fmt/format.h>

#include <iostream>

#include "gladder/ladder/puzzle.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/shared_options.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

std::vector<Parameter> with_sequence_options(const std::vector<Parameter>& own) {
  return extended(
      extended({{"FILE", "A list, a table with counts, FASTA or FASTQ, or - for stdin"}}, own),
      {{"--distance K", "How many letters may differ: 1 (the default) or 2"},
       {"--cut A..B", "First take these letters of each read, from 1"},
       {"-o,--output FILE", "Write the rows to a file"},
       {"--threads N", "Threads to use (default: one for each core)"},
       {"--json", "Print the totals in JSON, in place of the rows"}});
}

ladder::Counting read_cut(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--cut");
  if (!text) return {};
  try {
    // A lone number is more likely meant as a length than as one letter.
    const ladder::Range range = ladder::Range::parse(*text);
    if (range.least > 0 && text->find("..") != text->npos) return {range.least, range.most};
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the message below says more.
  }
  throw InputError(fmt::format(
      "--cut: '{}' is no range of letters; give the first and the last, from 1, as in 17..28",
      *text));
}

/// What both commands check and open before they read anything.
class SequenceJob {
 public:
  explicit SequenceJob(const Arguments& arguments)
      : distance(arguments.integer("--distance", 1, 2).value_or(1)),
        counting(read_cut(arguments)),
        context{.threads = read_ladder_threads(arguments), .progress = bar_.callback()},
        wants_totals_(arguments.has("--json")) {
    stop_by_force_if_late();
    require_separate_files(arguments, {"FILE", "--output"});
    require_separate_files(arguments, {"--dict", "--output"});
    if (arguments.has("--output") || !wants_totals_) {
      output_.emplace(arguments.text("--output").value_or("-"));
    }
  }

  void begin(const char* stage) { bar_.restart(stage); }

  Exit finish(const ladder::AssignedReads& rows, const Record& totals) {
    if (output_) {
      begin("Writing");
      erase_progress_bar();
      // A bar would be drawn among the rows.
      const bool is_on_screen = &output_->stream() == &std::cout && is_terminal(Stream::kOut);
      const Progress unseen = [](double) { return !stop_requested(); };
      rows.write(output_->stream(), {.progress = is_on_screen ? unseen : context.progress});
      output_->commit();
    }
    erase_progress_bar();
    if (wants_totals_) std::cout << totals.to_json() << '\n';
    return rows.size() > 0 ? Exit::kAnswer : Exit::kNone;
  }

 private:
  ProgressBar bar_{"Reading"};

 public:
  const std::size_t distance;
  const ladder::Counting counting;
  const Context context;

 private:
  bool wants_totals_;
  std::optional<Output> output_;
};

Exit run_cluster(const Arguments& arguments) {
  const ladder::ClusterMethod method =
      ladder::cluster_method_named(arguments.text("--method").value_or("directional"));
  SequenceJob job(arguments);
  const ladder::Lexicon reads = count_reads(arguments, job.counting, job.context);
  job.begin("Clustering");
  const ladder::Clusters clusters = ladder::cluster(reads, {job.distance, method}, job.context);
  return job.finish(clusters.rows, clusters.fields());
}

Exit run_correct(const Arguments& arguments) {
  if (!arguments.has("--dict") && !arguments.has("--words")) {
    throw InputError("there is no whitelist; give it with --dict");
  }
  SequenceJob job(arguments);
  const ladder::Lexicon whitelist = load_whitelist(arguments, job.context);
  job.begin("Reading");
  const ladder::Lexicon reads = count_reads_for(whitelist, arguments, job.counting, job.context);
  job.begin("Correcting");
  const ladder::Corrections corrections =
      ladder::correct(reads, whitelist, job.distance, job.context);
  return job.finish(corrections.rows, corrections.fields());
}

}  // namespace

Command ladder_cluster_command() {
  return {"cluster",
          "Merge sequences that are misreadings of each other, such as UMIs",
          with_reading_options(with_sequence_options(
              {{"--method NAME", "directional (the default, as in UMI-tools) or components"}})),
          {"gladder ladder cluster umis.tsv",
           "gladder ladder cluster reads.fastq.gz --cut 17..28 --distance 2 -o clusters.tsv"},
          run_cluster};
}

Command ladder_correct_command() {
  return {"correct",
          "Match each sequence with the nearest one of a whitelist",
          with_reading_options(with_sequence_options(
              {{"-d,--dict FILE", "The whitelist"}, {"--words W,..", "The whitelist itself"}})),
          {"gladder ladder correct reads.fastq.gz --cut 1..16 --dict whitelist.txt.gz -o cells.tsv",
           "gladder ladder correct counts.tsv --dict SampleSheet.csv --json"},
          run_correct};
}

}  // namespace gladder::cli
