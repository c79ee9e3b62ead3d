#include "harmless.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <streambuf>

namespace gladder::cli {
namespace {

bool drives_terminal(utf8proc_int32_t code) {
  const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
  const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || reorders;
}

/// Without a branch, so that megabytes of cells pass at the speed of memory.
bool is_plain_lines(std::string_view text) {
  unsigned char odd = 0;
  for (const unsigned char byte : text) odd |= ((byte < ' ') & (byte != '\n')) | (byte > '~');
  return odd == 0;
}

class HarmlessBuffer : public std::streambuf {
 public:
  explicit HarmlessBuffer(std::ostream& out) : out_(out) {
    setp(block_.data(), block_.data() + block_.size());
  }

  void finish() { pass_on({pbase(), pptr()}); }

 private:
  int_type overflow(int_type c) override {
    // A letter of several bytes, or a CR with its LF, must not be cut in two.
    char* cut = pptr() - 1;
    while (pptr() - cut < 4 && (*cut & 0xC0) == 0x80) --cut;
    if (*cut == '\n' && cut[-1] == '\r') --cut;
    pass_on({pbase(), cut});
    const auto kept = std::copy(cut, pptr(), pbase()) - pbase();
    setp(pbase(), epptr());
    pbump(static_cast<int>(kept));
    return c == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(c));
  }

  void pass_on(std::string_view text) {
    if (is_plain_lines(text)) {
      out_ << text;
      return;
    }
    std::string lines;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text.substr(at, 2) != "\r\n") lines += text[at] == '\r' ? '\n' : text[at];
    }
    out_ << harmless(lines, "\n\t");
  }

  std::ostream& out_;
  std::array<char, std::size_t{1} << 14> block_{};
};

}  // namespace

std::string harmless(std::string_view text, std::string_view allowed) {
  std::string shown;
  while (!text.empty()) {
    utf8proc_int32_t code = static_cast<unsigned char>(text.front());
    const utf8proc_ssize_t length =
        code < 0x80 ? 1
                    : utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    const bool is_safe =
        length > 0 && (!drives_terminal(code) || allowed.find(text.front()) != allowed.npos);
    shown += is_safe ? text.substr(0, length) : "?";
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
  return shown;
}

void write_harmlessly(std::ostream& out, const std::function<void(std::ostream&)>& write) {
  HarmlessBuffer buffer(out);
  std::ostream filtered(&buffer);
  filtered.exceptions(std::ios::badbit);
  write(filtered);
  buffer.finish();
}

}  // namespace gladder::cli
