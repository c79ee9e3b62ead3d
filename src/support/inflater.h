#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace gladder {

[[nodiscard]] inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Unpacks gzip data a block at a time, by zlib.
class Inflater {
 public:
  /// `more` gives the next bytes of the data, and nothing after the last.
  explicit Inflater(std::function<std::string_view()> more);
  ~Inflater();

  /// Valid until the next call. Empty at the end, or where the damage begins.
  [[nodiscard]] std::string_view next_block();
  /// What is wrong with the data, and the remedy. Empty if nothing has been so far.
  [[nodiscard]] const std::string& damage() const { return damage_; }

 private:
  /// Returns false if no input is left.
  bool refill();
  /// Returns false if only padding follows the member that has ended.
  bool find_next_member();

  std::function<std::string_view()> more_;
  std::string_view input_;
  std::string block_;
  std::unique_ptr<z_stream_s> stream_;
  std::string damage_;
  bool has_ended_ = false;
};

}  // namespace gladder
