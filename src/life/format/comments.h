#pragma once

// Comments, and the one among them that is ours. What a format has no field for goes into a line
// that other programs pass over:
//
//     #C gladder 1: board=0,0 generation=100 position=-3,5

#include <iosfwd>
#include <optional>
#include <string_view>

#include "format/reading.h"

namespace gladder::life {

struct Marker {
  std::optional<Point> board_corner = {};
  BigInt generation = {};
  std::optional<Point> position = {};
};

/// Takes in the text of a comment line, after its "#C" or the like.
void read_comment(std::string_view text, Reading& reading, const LineReader& lines);

/// Writes the marker, if it says anything, and the comments, each line after `prefix`.
void write_comments(std::ostream& out, std::string_view prefix, const Document& document,
                    const Marker& marker = {});
/// Writes each line of `text` after `prefix`, without control codes. Writes nothing if it is empty.
void write_comment(std::ostream& out, std::string_view prefix, std::string_view text);

}  // namespace gladder::life
