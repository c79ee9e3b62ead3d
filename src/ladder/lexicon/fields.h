#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "text_input.h"

namespace gladder::ladder {

/// What may separate the fields of a line, the least ambiguous first. A blank stands for any run.
inline constexpr std::string_view kSeparators = "\t;|, ";

/// `text` without the Markdown fence that it was pasted in, if any. Its lines keep their numbers.
[[nodiscard]] std::string_view without_fence(std::string_view text);

/// `line` without blanks at its ends or a comment, so empty if it holds nothing else.
[[nodiscard]] std::string_view without_comment(std::string_view line);

/// The next line that is neither blank nor a comment nor an empty row of a spreadsheet.
[[nodiscard]] std::optional<std::string_view> next_content(LineReader& lines);

/// Replaces `fields` with those of `line`, trimmed and unquoted. Empty ones at the end are dropped.
void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields);

}  // namespace gladder::ladder
