#pragma once

// Patterns as files hold them: with a rule, a grid and comments.

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"

namespace gladder::life {

enum class Format {
  rle,
  macrocell,
  plaintext,
  life_105,
  life_106,
  mcell,
  json,
  matrix,
  csv,
  tsv,
  pbm,
  png,
  zip,
};

/// "rle", "mc", "cells", "life105", and so on.
[[nodiscard]] std::string_view name_of(Format format);
/// The format with this name or extension, in any case. Throws InputError, listing them all.
[[nodiscard]] Format format_named(std::string_view name);
/// The format that a file's extension stands for, ignoring ".gz". Throws InputError.
[[nodiscard]] Format format_for_file(const std::filesystem::path& path);

struct Document {
  Pattern pattern = {};
  Rule rule = {};
  Topology topology = {};
  /// The format that it was read from; RLE for a name, an apgcode or a soup.
  Format format = Format::rle;
  /// What stands between the cells of a `Format::matrix`. May be empty.
  std::string separator = " ";
  std::string name = {};
  std::vector<std::string> comments = {};
  /// What reading passed over, such as a title row or cells outside the grid.
  std::vector<std::string> warnings = {};
  /// Whether neither the file nor the reader's options named a rule, so that Life was assumed.
  bool is_rule_assumed = false;
};

struct ReadOptions {
  /// Replaces the file's rule. It may end in a grid suffix, or be the path of a rule file.
  std::optional<std::string> rule = {};
  /// Replaces the grid by the plane, or by a board with dead edges or a torus. The board is the
  /// matrix, the picture, the soup, the RLE header's size or else the bounding box, and no cell
  /// moves.
  std::optional<Edges> edges = {};
  /// Searched for rule files after the pattern's own folder.
  std::vector<std::filesystem::path> rule_folders = {};
  /// The limit of a `MemoryBudget`, where no `Context` is given.
  std::size_t memory = 0;
};

/// Reads a pattern in any format, going by its content. Messages call it `name`.
/// Throws InputError, or LimitError if it would not fit in memory.
[[nodiscard]] Document read_document(std::string bytes, std::string_view name = "pattern",
                                     const ReadOptions& options = {});
/// Reads a file, stdin for "-", or one pattern of several as "archive.zip/entry", "ships.rle/2" or
/// "ships.rle/Name". Also throws FileError.
[[nodiscard]] Document load_document(const std::filesystem::path& path,
                                     const ReadOptions& options = {});
/// Takes what a user may type for a pattern: a path as above, a built-in name, an apgcode,
/// "soup:WxH[:SEED[:P%]]", a JSON matrix or RLE.
[[nodiscard]] Document open_document(std::string_view argument, const ReadOptions& options = {});

/// The same three as parts of a job. The cells count against its budget for as long as they live.
[[nodiscard]] Document read_document_within(std::string bytes, std::string_view name,
                                            const ReadOptions& options, const Context& context);
[[nodiscard]] Document load_document_within(const std::filesystem::path& path,
                                            const ReadOptions& options, const Context& context);
[[nodiscard]] Document open_document_within(std::string_view argument, const ReadOptions& options,
                                            const Context& context);

/// The same cells under another rule. The grid stays, as `Automaton::parse` would read it under
/// that rule, unless the text has a suffix. Cells that a new grid would leave out move to its
/// middle, and a single row moves to where a one-dimensional rule reads next. The text is never
/// taken for a path. Throws InputError.
[[nodiscard]] Document with_rule(Document document, std::string_view text);
[[nodiscard]] Document with_rule(Document document, const Rule& rule);
/// The same cells on another grid. A Margolus rule's blocks, or triangles, stay where they were.
[[nodiscard]] Document with_topology(Document document, const Topology& grid);

/// The names that `open_document` knows, such as "glider" and "gosper-gun".
[[nodiscard]] std::vector<std::string_view> built_in_patterns();
/// One of those, whatever files there are. Throws InputError for any other name.
[[nodiscard]] Document built_in_document(std::string_view name);

/// Cells that are each live with probability one half, from (0, 0); the same on every machine.
[[nodiscard]] Pattern random_soup(std::int64_t width, std::int64_t height, std::uint64_t seed = 0);
/// The same with a probability from 0 to 1. Of one seed, a denser soup holds each thinner one.
[[nodiscard]] Pattern random_soup_of_density(std::int64_t width, std::int64_t height,
                                             double density, std::uint64_t seed = 0,
                                             const Context& context = {});

/// Something that a format has no room for.
struct Loss {
  enum class Kind { position, generation, rule, grid };

  Kind kind;
  /// Such as "the rule B36/S23".
  std::string description;
};

/// Throws InputError if the format would change what the cells are or mean: it lacks their states,
/// or takes a B0 rule the other way. `may_change` asks also about every later generation.
void require_writable(const Document& document, Format format, bool may_change = false);

/// Writes the document and returns what was left out. Before writing anything it throws as
/// `require_writable` does, or LimitError if the result would be huge. A context can stop it, but
/// is told no share of the work.
std::vector<Loss> write_document(std::ostream& out, const Document& document, Format format);
std::vector<Loss> write_document_within(std::ostream& out, const Document& document, Format format,
                                        const Context& context);
/// The same, to a file in the format of its extension, whole or not at all. Also throws FileError.
std::vector<Loss> save_document(const std::filesystem::path& path, const Document& document);
std::vector<Loss> save_document_within(const std::filesystem::path& path, const Document& document,
                                       const Context& context);

}  // namespace gladder::life
