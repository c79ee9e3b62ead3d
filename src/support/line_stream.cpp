#include "line_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "read_budget.h"

namespace gladder {

LineStream::LineStream(InputFile& file, ReadBudget& budget) : lines_("", budget), file_(&file) {
  if (is_gzip(file.peek())) inflater_.emplace([&file] { return file.next_block(); });
}

std::string LineStream::start_of(InputFile& file) {
  std::string_view start = file.peek();
  if (!is_gzip(start)) return std::string(without_byte_order_marks(start));
  Inflater inflater([&] { return std::exchange(start, {}); });
  return std::string(without_byte_order_marks(inflater.next_block()));
}

void LineStream::require_text(std::string_view part) const {
  if (file_ == nullptr || (assumed_encoding(part).empty() && std::ranges::none_of(part, is_binary)))
    return;
  fail(fmt::format("'{}' is not text in UTF-8; get a fresh copy, or save the file as UTF-8",
                   excerpt(part)));
}

void LineStream::refill() {
  ReadBudget& budget = lines_.budget();
  text_.erase(0, std::exchange(whole_lines_, 0));
  while (whole_lines_ == 0) {
    const std::string_view block = inflater_ ? inflater_->next_block() : file_->next_block();
    if (block.empty()) {
      if (inflater_ && !inflater_->damage().empty()) {
        fail_at(budget.name(), lines_.line() + 1, inflater_->damage());
      }
      if (text_.ends_with(kEndOfFileInDos)) text_.pop_back();
      whole_lines_ = text_.size();
      break;
    }
    lines_.require_within_limit(text_);
    budget.claim_append(text_, block.size());
    // A CR at the very end may yet have its LF to come.
    const std::size_t end =
        block.substr(0, block.size() - (block.back() == '\r' ? 1 : 0)).find_last_of("\r\n");
    if (end != block.npos) whole_lines_ = text_.size() + end + 1;
    text_ += block;
  }
  budget.set_share_read(file_->share_read());
  const std::string_view text(text_.data(), whole_lines_);
  lines_.go_on_with(lines_.line() == 0 ? without_byte_order_marks(text) : text);
}

}  // namespace gladder
