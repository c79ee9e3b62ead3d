// The one place where bytes become text. iconv, which is part of the C library, does the work.

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "gladder/error.h"
#include "read_budget.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder {
namespace {

using namespace std::string_view_literals;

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

const char* encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  // Without a mark, UTF-16 shows by the NUL that pads each separator, or the first letter.
  const auto separates = [](char c) { return " \t\r\n,;"sv.find(c) != std::string_view::npos; };
  const std::string_view head = bytes.substr(0, bytes.size() % 2 == 0 ? 256 : 0);
  for (const std::size_t high : {1, 0}) {
    std::size_t padded = 0;
    for (std::size_t at = 0; at < head.size(); at += 2)
      padded += head[at + high] == '\0' && separates(head[at + 1 - high]) ? 1 : 0;
    // One in 16 letters is too many for the stray NULs that some exports leave.
    if (32 * padded > head.size()) return high == 1 ? "UTF-16LE" : "UTF-16BE";
  }
  if (const std::size_t nul = head.find('\0'); nul < 2) return nul == 1 ? "UTF-16LE" : "UTF-16BE";

  // An accented letter of Windows-1252 is almost never valid UTF-8.
  std::size_t valid = 0;
  std::size_t invalid = 0;
  while (!bytes.empty()) {
    const char32_t letter = take_code_point(bytes);
    if (letter >= 0x80) ++(letter == kNotUtf8 ? invalid : valid);
  }
  if (invalid == 0) return "";
  return invalid > valid ? "WINDOWS-1252" : "UTF-8";
}

/// Hunspell and Python have some names of their own.
const char* name_for_iconv(const std::string& encoding) {
  if (encoding == "microsoft-cp1251") return "CP1251";
  if (encoding == "TIS620-2533") return "TIS-620";
  if (encoding == "utf-8-sig") return "UTF-8";
  return encoding == "latin-1" || encoding == "Latin-1" ? "LATIN1" : encoding.c_str();
}

std::string convert(std::string& bytes, const std::string& encoding, ReadBudget& budget,
                    Remedy remedy) {
  const std::string& name = budget.name();
  iconv_t converter = iconv_open("UTF-8", name_for_iconv(encoding));
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(fmt::format(
        "{}: this system cannot read '{}'; save it as UTF-8, or use a name that `iconv -l` lists",
        name, excerpt(encoding)));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);

  std::string text;
  std::string block(std::size_t{1} << 16, '\0');
  char* input = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* output = block.data();
    std::size_t room = block.size();
    const bool stopped = iconv(converter, &input, &left, &output, &room) == std::size_t(-1);
    const bool damaged = stopped && errno != E2BIG;
    budget.claim_append(text, output - block.data());
    text.append(block.data(), output);
    if (damaged) {
      fail_at(name, line_after(text),
              fmt::format("this line is not valid {}; save the whole file as UTF-8{}", encoding,
                          remedy == Remedy::none ? "" : ", or name its encoding"),
              remedy);
    }
  }
  budget.release(static_cast<double>(bytes.size()));
  return text;
}

void remove_byte_order_marks(std::string& text) {
  text.erase(0, text.size() - without_byte_order_marks(text).size());
}

void refuse_binary(std::string_view text, std::string_view name) {
  const auto* const odd = std::ranges::find_if(text, is_binary);
  if (odd == text.end()) return;
  fail_at(name, line_after({text.begin(), odd}),
          fmt::format("binary data (byte 0x{:02X}), not text; save the file as plain text",
                      static_cast<unsigned>(*odd)));
}

/// For bytes that are not simply ASCII text.
std::string decode(std::string bytes, const std::string& encoding, ReadBudget& budget,
                   Remedy remedy) {
  remove_byte_order_marks(bytes);
  if (!encoding.empty()) bytes = convert(bytes, encoding, budget, remedy);
  remove_byte_order_marks(bytes);
  if (bytes.ends_with(kEndOfFileInDos)) bytes.pop_back();
  refuse_binary(bytes, budget.name());
  return bytes;
}

}  // namespace

std::string_view without_byte_order_marks(std::string_view text) {
  while (text.starts_with("\uFEFF")) text.remove_prefix("\uFEFF"sv.size());
  return text;
}

std::string assumed_encoding(std::string_view bytes) {
  return is_plain_ascii(bytes) ? "" : encoding_of(without_byte_order_marks(bytes));
}

bool is_wide_encoding(std::string_view assumed) {
  return assumed.starts_with("UTF-16") || assumed == "UTF-32";
}

std::string decode_text(std::string bytes, ReadBudget& budget) {
  if (is_plain_ascii(bytes)) return bytes;
  const std::string encoding = encoding_of(without_byte_order_marks(bytes));
  return decode(std::move(bytes), encoding, budget, Remedy::none);
}

std::string decode_text_from(std::string bytes, const std::string& encoding, ReadBudget& budget) {
  if (encoding.empty() && is_plain_ascii(bytes)) return bytes;
  return decode(std::move(bytes), encoding, budget, Remedy::encoding);
}

}  // namespace gladder
