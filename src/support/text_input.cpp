#include "text_input.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "gladder/error.h"
#include "input_budget.h"
#include "utf8.h"

namespace gladder {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr char kDosEndOfFile = '\x1A';

/// A control code other than tab, line feed, vertical tab, form feed and carriage return.
bool is_binary(unsigned char byte) { return byte < ' ' && (byte < '\t' || byte > '\r'); }

/// Whether `bytes` are ASCII text. The inner loop has a fixed length, so compilers vectorise it.
bool is_plain_ascii(std::string_view bytes) {
  constexpr std::size_t kBlock = 256;
  const auto odd = [](char c) -> unsigned char {
    return (static_cast<signed char>(c) < ' ') & (static_cast<unsigned char>(c - '\t') > 4);
  };
  for (; bytes.size() >= kBlock; bytes.remove_prefix(kBlock)) {
    unsigned char found = 0;
    for (std::size_t i = 0; i < kBlock; ++i) found |= odd(bytes[i]);
    if (found != 0) return false;
  }
  return std::ranges::none_of(bytes, odd);
}

/// The number of the line that holds the character after `text`.
std::size_t line_after(std::string_view text) {
  LineReader lines(text, "");
  while (lines.next_of_any_length()) {
  }
  return lines.line() + (text.empty() || text.ends_with('\n') || text.ends_with('\r') ? 1 : 0);
}

/// The encoding of `bytes` if its units are wider than a byte, and otherwise null.
const char* wide_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() % 2 != 0) return nullptr;

  // Without a mark: no text in a byte encoding has NUL, but UTF-16 has one in each line end, blank
  // and ASCII letter. In other scripts too, most high bytes are as small as control codes.
  const std::string_view sample = bytes.substr(0, 4096);
  if (sample.find('\0') == std::string_view::npos) return nullptr;
  for (const std::size_t high : {1, 0}) {
    std::size_t ascii = 0;
    std::size_t alphabetic = 0;
    std::size_t line_ends = 0;
    for (std::size_t at = 0; at < sample.size(); at += 2) {
      const auto upper = static_cast<unsigned char>(sample[at + high]);
      const auto lower = static_cast<unsigned char>(sample[at + 1 - high]);
      ascii += upper == 0 && !is_binary(lower);
      alphabetic += upper > 0 && upper < ' ';
      line_ends += upper == 0 && (lower == '\n' || lower == '\r');
    }
    const std::size_t units = sample.size() / 2;
    if ((ascii > 0 && (ascii + alphabetic) * 10 >= units * 9) || line_ends * 16 > units) {
      return high == 1 ? "UTF-16LE" : "UTF-16BE";
    }
  }
  return nullptr;
}

std::string convert_to_utf8(std::string& bytes, const char* encoding, std::string_view name) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(
        fmt::format("{}: this system cannot read {}; save it as UTF-8", name, encoding));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);

  const InputBudget budget(name);
  std::string text;
  std::string block(std::size_t{1} << 16, '\0');
  char* input = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* output = block.data();
    std::size_t room = block.size();
    const bool stopped = iconv(converter, &input, &left, &output, &room) == std::size_t(-1);
    const bool damaged = stopped && errno != E2BIG;
    claim_append(text, output - block.data());
    text.append(block.data(), output);
    if (damaged) {
      fail_at(name, line_after(text),
              fmt::format("this is not text in UTF-8 or {}; save the file as UTF-8", encoding));
    }
  }
  return text;
}

void refuse_binary(std::string_view text, std::string_view name) {
  const auto* const odd = std::ranges::find_if(text, is_binary);
  if (odd == text.end()) return;
  fail_at(name, line_after({text.begin(), odd}),
          fmt::format("binary data (byte 0x{:02X}), not text; save the file as plain text",
                      static_cast<unsigned>(*odd)));
}

/// Tells UTF-8 from Windows-1252, in which an accented letter is almost never valid UTF-8.
bool is_utf8_text(std::string_view text, std::string_view name) {
  std::size_t first_bad = 0;
  std::size_t bad = 0;
  std::size_t good = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t at = text.size() - rest.size();
    const char32_t letter = take_code_point(rest);
    if (letter == kNotUtf8) {
      if (bad++ == 0) first_bad = at;
    } else if (letter >= 0x80) {
      ++good;
    }
  }
  if (bad > 0 && good >= bad) {
    fail_at(name, line_after(text.substr(0, first_bad)),
            "this line is not valid UTF-8, though the rest is; save the file in one encoding");
  }
  return bad == 0;
}

}  // namespace

std::string decode_text(std::string bytes, std::string_view name) {
  if (is_plain_ascii(bytes)) return bytes;
  if (const char* encoding = wide_encoding(bytes)) bytes = convert_to_utf8(bytes, encoding, name);
  std::string_view unmarked = bytes;
  while (unmarked.starts_with(kUtf8Mark)) unmarked.remove_prefix(kUtf8Mark.size());
  bytes.erase(0, bytes.size() - unmarked.size());
  if (bytes.ends_with(kDosEndOfFile)) bytes.pop_back();
  refuse_binary(bytes, name);
  if (is_utf8_text(bytes, name)) return bytes;
  return convert_to_utf8(bytes, "WINDOWS-1252", name);
}

std::string excerpt(std::string_view text) {
  constexpr int kMaxLetters = 40;
  std::string shown;
  for (int count = 0; count < kMaxLetters && !text.empty(); ++count) {
    const char32_t letter = take_code_point(text);
    const bool control = letter < ' ' || (letter >= 0x7F && letter < 0xA0) || letter == kNotUtf8;
    append_code_point(shown, letter == '\t' ? U' ' : control ? U'?' : letter);
  }
  return text.empty() ? shown : shown + "...";
}

std::string_view trim(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

void fail_at(std::string_view name, std::size_t line, std::string_view problem) {
  throw InputError(fmt::format("{}:{}: {}", name, line, problem));
}

void LineReader::refuse(std::string_view problem) const {
  throw LimitError(fmt::format("{}:{}: {}", name_, line_, problem));
}

void LineReader::require_modest(std::string_view line) const {
  constexpr std::size_t kLongest = std::size_t{64} << 20;
  constexpr std::size_t kHarmless = 1 << 14;
  constexpr double kBytesOfFields = 24;  // For each byte, in a growing list of views.
  if (line.size() <= kHarmless) return;
  if (line.size() > kLongest) refuse("the line is longer than 64 MiB; break it up");
  claim_memory(kBytesOfFields * static_cast<double>(line.size()));
}

std::optional<std::string_view> LineReader::next() {
  const auto line = next_of_any_length();
  if (line) require_modest(*line);
  return line;
}

std::optional<std::string_view> LineReader::next_of_any_length() {
  constexpr std::size_t kWindow = 256;
  if (rest_.empty()) return std::nullopt;
  std::size_t end = 0;
  // A window at a time, or the search for LF would cross a whole file of CR again for each line.
  for (std::size_t found = kWindow; found == kWindow; end += found) {
    const std::string_view window = rest_.substr(end, kWindow);
    found = std::min(window.find('\n'), window.size());
    found = std::min(window.substr(0, found).find('\r'), found);
  }
  const std::string_view text = rest_.substr(0, end);
  rest_.remove_prefix(end);
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++line_;
  return text;
}

}  // namespace gladder
