// The table of formats that can be written, and the checks that come before any writer runs.

#include <fmt/format.h>

#include <array>

#include "format/writing.h"
#include "gladder/error.h"
#include "gladder/output_file.h"
#include "pattern/within_grid.h"
#include "rule/behaviour.h"
#include "rule/definition.h"
#include "rule/pairing.h"
#include "rule/range/range.h"
#include "rule/scanner.h"
#include "stoppable_output.h"
#include "text_input.h"

namespace gladder::life {
namespace {

enum class FormatLayout {
  tree,     // Its size follows the distinct squares.
  runs,     // Its size follows the live cells.
  drawing,  // Every cell of a rectangle, on the plane. It has no rule, place or generation.
  board,    // The same, read as a board with dead edges.
};

struct FormatTraits {
  Format format;
  /// The first is its name; all may be extensions.
  std::string_view names;
  FormatLayout layout;
  bool holds_states;
  void (*write)(std::ostream&, const Document&, const Context&);
};

/// For a writer that writes as it goes, and needs no memory to speak of.
template <void kWrite(std::ostream&, const Document&)>
void streamed(std::ostream& out, const Document& document, const Context& /*context*/) {
  kWrite(out, document);
}

constexpr auto kFormatTraits = std::to_array<FormatTraits>({
    {Format::rle, "rle", FormatLayout::runs, true, streamed<write_rle>},
    {Format::macrocell, "mc macrocell", FormatLayout::tree, true, write_macrocell},
    {Format::plaintext, "cells plaintext", FormatLayout::drawing, false, streamed<write_plaintext>},
    {Format::life_105, "life105 lif life lif105", FormatLayout::runs, false,
     streamed<write_life_105>},
    {Format::life_106, "life106 lif106", FormatLayout::runs, false, streamed<write_life_106>},
    {Format::mcell, "mcl mcell", FormatLayout::runs, true, streamed<write_mcell>},
    {Format::json, "json", FormatLayout::board, true, streamed<write_json_matrix>},
    {Format::matrix, "matrix txt text", FormatLayout::board, true, streamed<write_text_matrix>},
    {Format::csv, "csv", FormatLayout::board, true, streamed<write_csv>},
    {Format::tsv, "tsv", FormatLayout::board, true, streamed<write_tsv>},
    {Format::pbm, "pbm", FormatLayout::board, false, streamed<write_pbm>},
    {Format::png, "png", FormatLayout::board, false, write_png},
    {Format::zip, "zip", FormatLayout::tree, true, write_zip},
});

const FormatTraits& traits_of(Format format) {
  return *std::find_if(kFormatTraits.begin(), kFormatTraits.end(),
                       [&](const FormatTraits& traits) { return traits.format == format; });
}

std::optional<Format> find_format(std::string_view name) {
  std::string wanted = lower_case(name);
  std::erase_if(wanted, [](char c) { return !is_lower(c) && !is_digit(c); });
  for (const FormatTraits& traits : kFormatTraits) {
    for (const std::string_view known : split(traits.names)) {
      if (known == wanted) return traits.format;
    }
  }
  return std::nullopt;
}

void require_same_b0_meaning(const Document& document, Format format, bool may_change) {
  const Topology& grid = document.topology;
  const Background background = background_of(RuleDefinition::of(document.rule, grid));
  if (background == Background::dead || is_literal_without_board(document.rule, grid)) return;
  const FormatLayout layout = traits_of(format).layout;
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("cannot write {} under the B0 rule {}: {}", name_of(format),
                                 document.rule.name(), cause),
                     Remedy::other_format);
  };
  if (grid.is_literal()) {
    if (layout == FormatLayout::board) return;
    refuse(
        "a board's cells are literal, but that format's would mean those that differ from the "
        "background; write a matrix or a picture");
  }
  if (!drawn_box(document)) return;
  if (layout == FormatLayout::board) {
    refuse(
        "these cells are those that differ from the background, but that format's would be "
        "literal; write rle or mc");
  }
  if (layout == FormatLayout::drawing && background == Background::alternating && !may_change &&
      document.pattern.generation().bit(0)) {
    refuse(
        "the background is live in odd generations, and that format has no generation; write "
        "rle or mc");
  }
}

void require_size_within_limits(const Document& document, Format format) {
  constexpr std::int64_t kMostDrawnCells = std::int64_t{1} << 30;
  constexpr std::int64_t kMostListedCells = 100'000'000;
  const FormatLayout layout = traits_of(format).layout;
  if (layout == FormatLayout::tree) return;
  const Box box = drawn_box(document).value_or(Box{});
  if (layout != FormatLayout::runs
          ? box.width() * box.height() <= kMostDrawnCells
          : fits_as_runs(document.pattern) &&
                (format != Format::life_106 || document.pattern.population() <= kMostListedCells)) {
    return;
  }
  const auto roughly = [](const BigInt& value) {
    const std::string digits = value.to_string();
    return digits.size() <= 12 ? digits
                               : fmt::format("{}.{}e{}", digits[0], digits[1], digits.size() - 1);
  };
  throw LimitError(
      fmt::format("{} live cells in a box of {} by {} would be huge as {}; write a macrocell file",
                  roughly(document.pattern.population()), roughly(box.width()),
                  roughly(box.height()), name_of(format)),
      Remedy::macrocell_file);
}

/// How Golly 5 would open the file without complaint, but run other cells; or else empty.
std::string_view misreading_of_file(const Document& document, Format format) {
  const RuleDefinition& rule = RuleDefinition::of(document.rule, document.topology);
  const bool has_generation =
      format == Format::rle || traits_of(format).layout == FormatLayout::tree;
  if (!has_generation && document.pattern.generation().bit(0) && rule.tiling != Tiling::blocks &&
      background_of(rule) == Background::alternating &&
      !has_literal_cells(document.rule, document.topology)) {
    return "which reads no generation there, and so has the wrong background";
  }
  if (format == Format::mcell && mcell_placement_matters(document)) {
    return "which reads no position there, and so moves the cells";
  }
  return misreading_by_golly(document.rule, document.topology);
}

std::vector<Loss> losses_in(const Document& document, Format format) {
  std::vector<Loss> losses;
  const FormatLayout layout = traits_of(format).layout;
  const std::string& rule = document.rule.name();
  if (const BigInt outside = count_outside(document.pattern, document.topology); outside > 0) {
    losses.push_back(
        {Loss::Kind::grid, fmt::format("the {} cells outside the grid {}", outside.to_string(),
                                       document.topology.suffix())});
  }
  if (layout == FormatLayout::tree || layout == FormatLayout::runs) {
    if (RuleDefinition::of(document.rule).is_enclosed && format != Format::rle &&
        format != Format::zip) {
      losses.push_back({Loss::Kind::rule, fmt::format("the file of the rule {}", rule)});
    }
    if (const std::string_view cause = misreading_of_file(document, format); !cause.empty()) {
      losses.push_back({Loss::Kind::grid, fmt::format("the meaning in Golly 5, {}", cause)});
    }
    return losses;
  }
  if (const auto box = drawn_box(document); box && (box->left != 0 || box->top != 0)) {
    losses.push_back({Loss::Kind::position,
                      fmt::format("the position (the offset of its top-left cell is {},{})",
                                  box->left.to_string(), box->top.to_string())});
  }
  if (const BigInt& generation = document.pattern.generation(); generation != 0) {
    losses.push_back({Loss::Kind::generation, "the generation " + generation.to_string()});
  }
  if (rule != "B3/S23") losses.push_back({Loss::Kind::rule, "the rule " + rule});
  const Topology& grid = document.topology;
  if (layout == FormatLayout::board ? grid.edges() != Edges::dead || !is_plain_rectangle(grid)
                                    : grid.edges() != Edges::plane) {
    losses.push_back({Loss::Kind::grid, grid.edges() == Edges::plane
                                            ? "the unbounded plane"
                                            : "the grid " + grid.suffix()});
  }
  return losses;
}

}  // namespace

std::string_view name_of(Format format) { return split(traits_of(format).names)[0]; }

Format format_named(std::string_view name) {
  if (const auto format = find_format(name)) return *format;
  std::string names;
  for (const FormatTraits& traits : kFormatTraits) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(traits.format));
  }
  throw InputError(fmt::format("unknown format '{}'; choose from {}", excerpt(name), names));
}

Format format_for_file(const std::filesystem::path& path) {
  const bool is_gzip = lower_case(path.extension().string()) == ".gz";
  if (const auto format = find_format((is_gzip ? path.stem() : path).extension().string())) {
    return *format;
  }
  throw InputError(
      fmt::format("{}: the extension names no format; use .rle, .mc, .cells, .lif, .mcl, .json, "
                  ".txt, .csv, .tsv, .pbm, .png or .zip, or name the format",
                  path.string()),
      Remedy::other_format);
}

void require_writable(const Document& document, Format format, bool may_change) {
  const int highest = may_change ? document.rule.states() - 1 : document.pattern.highest_state();
  if (highest > 1 && !traits_of(format).holds_states) {
    throw InputError(fmt::format(
        "{} has only dead and live cells, so the states up to {} of rule {} would be lost; write "
        "rle or mc",
        name_of(format), highest, document.rule.name()));
  }
  require_same_b0_meaning(document, format, may_change);
  require_suitable_edges(document.rule, document.topology);
}

std::vector<Loss> write_document(std::ostream& out, const Document& document, Format format) {
  return write_document_within(out, document, format, Context());
}

std::vector<Loss> write_document_within(std::ostream& out, const Document& document, Format format,
                                        const Context& context) {
  require_writable(document, format);
  require_size_within_limits(document, format);
  StoppableOutput output(out, context);
  traits_of(format).write(output.stream(), document, context);
  output.stream().flush();
  return losses_in(document, format);
}

std::vector<Loss> save_document(const std::filesystem::path& path, const Document& document) {
  return save_document_within(path, document, Context());
}

std::vector<Loss> save_document_within(const std::filesystem::path& path, const Document& document,
                                       const Context& context) {
  const Format format = format_for_file(path);
  OutputFile file(path);
  std::vector<Loss> losses = write_document_within(file.stream(), document, format, context);
  file.commit();
  return losses;
}

}  // namespace gladder::life
