#include "format/comments.h"

#include <fmt/format.h>

#include <ostream>

#include "read_budget.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr int kMarkerVersion = 1;

std::string marker_point(std::string_view key, const std::optional<Point>& point) {
  return point ? fmt::format(" {}={},{}", key, point->x.to_string(), point->y.to_string()) : "";
}

/// Takes "gladder 1:" and returns its version.
std::optional<std::int64_t> take_marker(Scanner& scanner) {
  const auto version = scanner.take("gladder ") ? scanner.number() : std::nullopt;
  return scanner.take(":") ? version : std::nullopt;
}

}  // namespace

void read_comment(std::string_view text, Reading& reading, const LineReader& lines) {
  if (text.starts_with(' ')) text.remove_prefix(1);
  Scanner scanner(text);
  const auto version = take_marker(scanner);
  if (!version) {
    lines.budget().claim_append(reading.document.comments);
    lines.budget().claim(static_cast<double>(text.size() + sizeof(std::string)));
    reading.document.comments.emplace_back(text);
    return;
  }
  if (*version != kMarkerVersion) lines.fail("a newer Gladder wrote this file; upgrade to read it");
  for (const std::string_view field : split(scanner.rest())) {
    Scanner value(field);
    if (value.take("board=")) {
      reading.board_corner = read_point(value.rest(), lines);
    } else if (value.take("position=")) {
      reading.position = read_point(value.rest(), lines);
    } else if (value.take("generation=")) {
      reading.generation = read_generation(value.rest(), lines);
    } else {
      lines.fail(fmt::format("'{}' is not board=, position= or generation=", excerpt(field)));
    }
  }
}

void write_comment(std::ostream& out, std::string_view prefix, std::string_view text) {
  for (LineReader lines(text, ""); const auto line = lines.next_of_any_length();) {
    std::string clean;
    for (const unsigned char byte : *line) {
      // UTF-8 spells the upper control codes as 0xC2 and then the code itself.
      if (clean.ends_with('\xC2') && byte < 0xA0) {
        clean.back() = ' ';
      } else {
        clean += byte < ' ' || byte == 0x7F ? ' ' : static_cast<char>(byte);
      }
    }
    // Indented, a name or a comment that looks like our marker is not read as one.
    if (Scanner words(trim(clean)); take_marker(words)) clean = fmt::format("  {}", trim(clean));
    out << prefix << clean << '\n';
  }
}

void write_comments(std::ostream& out, std::string_view prefix, const Document& document,
                    const Marker& marker) {
  const std::string fields =
      marker_point("board", marker.board_corner) +
      (marker.generation == 0 ? "" : " generation=" + marker.generation.to_string()) +
      marker_point("position", marker.position);
  if (!fields.empty()) out << fmt::format("{}gladder {}:{}\n", prefix, kMarkerVersion, fields);
  for (const std::string& comment : document.comments) {
    if (comment.empty()) out << trim(prefix) << '\n';
    write_comment(out, prefix, comment);
  }
}

}  // namespace gladder::life
