// `cluster` and `correct`, which read and print alike.

#include "gladder/ladder/cluster.h"

#include <fmt/format.h>

#include <charconv>
#include <iostream>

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
  ladder::Counting cut{.first = 0};
  const char* const end = text->data() + text->size();
  const std::string_view rest(std::from_chars(text->data(), end, cut.first).ptr, end);
  const bool is_whole =
      rest.starts_with("..") && std::from_chars(rest.begin() + 2, end, cut.last).ptr == end;
  if (is_whole && cut.first > 0 && cut.first <= cut.last) return cut;
  throw InputError(fmt::format(
      "--cut: '{}' is no range of letters; give the first and the last, from 1, as in 17..28",
      *text));
}

/// What both commands check and open before they read anything, and how they end.
struct SequenceJob {
  explicit SequenceJob(const Arguments& arguments)
      : distance(arguments.integer("--distance", 1, 2).value_or(1)),
        counting(read_cut(arguments)),
        context{.threads = read_ladder_threads(arguments), .progress = bar.callback()},
        wants_totals(arguments.has("--json")) {
    stop_by_force_if_late();
    for (const char* input : {"FILE", "--dict", "--add", "--exclude"}) {
      require_separate_files(arguments, {input, "--output"});
    }
    if (arguments.has("--output") || !wants_totals) {
      output.emplace(arguments.text("--output").value_or("-"));
    }
  }

  void print(const ladder::AssignedReads& rows, const Record& totals) {
    if (output) {
      bar.restart("Writing");
      // On a terminal the bar would be drawn among the rows.
      if (&output->stream() == &std::cout && is_terminal(Stream::kOut)) bar.hide();
      rows.write(output->stream(), context);
      output->commit();
    }
    bar.hide();
    if (wants_totals) std::cout << totals.to_json() << '\n';
  }

  ProgressBar bar{"Reading"};
  std::size_t distance;
  ladder::Counting counting;
  Context context;
  bool wants_totals;
  std::optional<Output> output;
};

Exit run_cluster(const Arguments& arguments) {
  const ladder::ClusterMethod method =
      ladder::cluster_method_named(arguments.text("--method").value_or("directional"));
  SequenceJob job(arguments);
  const ladder::Lexicon reads = count_reads(arguments, job.counting, job.context);
  job.bar.restart("Clustering");
  const ladder::Clusters clusters = ladder::cluster(reads, {job.distance, method}, job.context);
  job.print(clusters.rows, clusters.fields());
  return reads.size() > 0 ? Exit::kAnswer : Exit::kNone;
}

Exit run_correct(const Arguments& arguments) {
  if (!arguments.has("--dict") && !arguments.has("--words")) {
    throw InputError("there is no whitelist; give it with --dict");
  }
  SequenceJob job(arguments);
  const ladder::Lexicon whitelist = load_whitelist(arguments, job.context);
  job.bar.restart("Reading");
  const ladder::Lexicon reads = count_reads_for(whitelist, arguments, job.counting, job.context);
  job.bar.restart("Correcting");
  const ladder::Corrections corrections =
      ladder::correct(reads, whitelist, job.distance, job.context);
  job.print(corrections.rows, corrections.fields());
  if (reads.size() == 0 || whitelist.size() == 0) return Exit::kNone;
  if (corrections.exact + corrections.corrected + corrections.ambiguous == 0) {
    note("no read is near the whitelist; if reads hold more than a barcode, take it with --cut");
  }
  return Exit::kAnswer;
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
