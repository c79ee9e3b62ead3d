#include "puzzle/dates.h"

#include <fmt/format.h>

#include <chrono>

#include "gladder/error.h"
#include "gladder/ladder/puzzle.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

std::chrono::year_month_day parse_date(std::string_view date) {
  const auto number = [&](std::size_t start, std::size_t digits) {
    return spelled_number<unsigned>(date.substr(start, digits)).value_or(0);
  };
  if (date.size() == 10 && date[4] == '-' && date[7] == '-' && number(0, 4) > 0) {
    const auto day = std::chrono::year(static_cast<int>(number(0, 4))) /
                     std::chrono::month(number(5, 2)) / std::chrono::day(number(8, 2));
    if (day.ok()) return day;
  }
  throw InputError(fmt::format("'{}' is not a date; write it like 2025-03-14", excerpt(date)));
}

}  // namespace

std::uint64_t seed_for_date(std::string_view date) {
  const std::chrono::year_month_day day = parse_date(date);
  return int{day.year()} * 10000 + unsigned{day.month()} * 100 + unsigned{day.day()};
}

std::string date_after(std::string_view date, std::size_t days) {
  const std::chrono::sys_days first = parse_date(date);
  const std::chrono::sys_days last = std::chrono::year(9999) / 12 / 31;
  if (days > static_cast<std::size_t>((last - first).count())) {
    throw InputError(
        fmt::format("a series from {} would run past the year 9999; start earlier", date));
  }
  const std::chrono::year_month_day day = first + std::chrono::days(days);
  return fmt::format("{:04}-{:02}-{:02}", int{day.year()}, unsigned{day.month()},
                     unsigned{day.day()});
}

}  // namespace gladder::ladder
