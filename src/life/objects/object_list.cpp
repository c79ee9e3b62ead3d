// The objects of a pattern as a table, JSON, CSV and a page.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <ostream>
#include <span>
#include <unordered_map>

#include "gladder/life/census.h"
#include "gladder/life/objects.h"
#include "objects/gallery.h"
#include "pattern/tree.h"
#include "text_input.h"

namespace gladder::life {
namespace {

/// Empty for what stays in place.
std::string_view direction_of(const Recurrence& motion) {
  constexpr std::array<std::string_view, 9> kCompass = {
      "north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east"};
  const auto sign = [](std::int64_t distance) { return std::clamp<std::int64_t>(distance, -1, 1); };
  return kCompass[4 + (3 * sign(motion.dy)) + sign(motion.dx)];
}

/// The objects with one apgcode, or the parts that have none.
struct Species {
  std::string_view apgcode;
  std::int64_t count = 0;
  /// Where the first few are.
  std::vector<std::string> places;
};

std::vector<Species> commonest_species_first(const std::vector<Object>& objects,
                                             std::int64_t most_places) {
  std::map<std::string_view, Species> by_code;
  for (const Object& object : objects) {
    const std::string_view apgcode = object.apgcode ? *object.apgcode : std::string_view();
    Species& species = by_code[apgcode];
    species.apgcode = apgcode;
    if (species.count++ == most_places) species.places.emplace_back("...");
    if (species.count > most_places) continue;
    const Box box = object.cells.bounds().value_or(Box{});
    const std::string_view direction = direction_of(object.recurrence.value_or(Recurrence{}));
    species.places.push_back(fmt::format("({}, {}){}{}", box.left.to_string(), box.top.to_string(),
                                         direction.empty() ? "" : " ", direction));
  }
  std::vector<Species> all;
  all.reserve(by_code.size());
  for (auto& [apgcode, species] : by_code) all.push_back(std::move(species));
  std::ranges::stable_sort(all, {}, [](const Species& species) {
    return std::pair(species.apgcode.empty(), -species.count);
  });
  return all;
}

std::string heading_of(const ObjectList& list) {
  const auto count = std::ranges::count_if(
      list.objects, [](const Object& object) { return object.apgcode.has_value(); });
  return fmt::format("{} object{} under rule {}", count, count == 1 ? "" : "s",
                     excerpt(list.automaton.name()));
}

std::string line_on_active(const Species& active) {
  return fmt::format("{} {} not recur: {}", active.count,
                     active.count == 1 ? "part does" : "parts do", fmt::join(active.places, ", "));
}

/// Writes a row for each object. `text_of` gives the text for some of its fields, and `place` is
/// the format of left and top. Like objects share their cells, so the rest is worked out once for
/// them.
void write_rows(std::ostream& out, const ObjectList& list,
                std::string (*text_of)(std::span<const Field>),
                fmt::format_string<std::string, std::string> place, std::string_view separator) {
  struct Form {
    const Object* model = nullptr;
    std::string before;
    std::string after;
    /// Of its box, from its tree's origin.
    Point corner;
  };
  std::unordered_map<const Node*, Form> forms;
  std::string row;
  for (const Object& object : list.objects) {
    const auto& [root, origin] = Tree::of(object.cells);
    Form& form = forms[root.get()];
    if (form.model == nullptr || form.model->apgcode != object.apgcode ||
        form.model->recurrence != object.recurrence) {
      const Record record = object.fields(list.automaton.rule());
      const std::vector<Field>& fields = record.fields();
      const auto left = std::ranges::find(fields, "left", &Field::name);
      const Box box = object.cells.bounds().value_or(Box{});
      form = {&object,
              text_of({fields.begin(), left}),
              text_of({left + 2, fields.end()}),
              {box.left - origin.x, box.top - origin.y}};
    }
    row.assign(&object == list.objects.data() ? "" : separator).append(form.before);
    fmt::format_to(std::back_inserter(row), place, (origin.x + form.corner.x).to_string(),
                   (origin.y + form.corner.y).to_string());
    out << row.append(form.after);
  }
}

std::string json_members_of(std::span<const Field> fields) {
  std::vector<std::string> members;
  for (const auto& [name, value] : fields)
    members.push_back(fmt::format(R"("{}":{})", name, value.to_json()));
  return fmt::to_string(fmt::join(members, ","));
}

std::string csv_cells_of(std::span<const Field> fields) {
  std::vector<std::string> cells;
  for (const Field& field : fields) {
    const std::string text = field.value.to_json();
    // No value has a comma or a quotation mark in it.
    std::erase(cells.emplace_back(text == "null" ? "" : text), '"');
  }
  return fmt::to_string(fmt::join(cells, ","));
}

}  // namespace

std::optional<std::string_view> Object::name(const Rule& rule) const {
  const std::string_view found = apgcode ? common_name(*apgcode, rule.name()) : "";
  return found.empty() ? std::nullopt : std::optional(found);
}

Record Object::fields(const Rule& rule) const {
  const auto or_null = [](std::string_view text) { return text.empty() ? Value() : Value(text); };
  const auto of_motion = [&](std::int64_t Recurrence::* member) {
    return recurrence ? Value((*recurrence).*member) : Value();
  };
  const Box box = cells.bounds().value_or(Box{});
  return {{"apgcode", apgcode},
          {"name", name(rule)},
          {"period", of_motion(&Recurrence::period)},
          {"dx", of_motion(&Recurrence::dx)},
          {"dy", of_motion(&Recurrence::dy)},
          {"direction", or_null(direction_of(recurrence.value_or(Recurrence{})))},
          {"left", box.left},
          {"top", box.top},
          {"population", cells.population()}};
}

std::map<std::string, std::int64_t> ObjectList::counts() const {
  std::map<std::string, std::int64_t> counts;
  for (const Object& object : objects) {
    if (object.apgcode) ++counts[*object.apgcode];
  }
  return counts;
}

void ObjectList::write_table(std::ostream& out) const {
  constexpr std::int64_t kPlacesInTable = 3;
  constexpr std::string_view kLine = "{:>9}  {:<18}  {:<22}  {}\n";
  out << heading_of(*this) << "\n\n" << fmt::format(kLine, "count", "apgcode", "name", "left, top");
  for (const Species& species : commonest_species_first(objects, kPlacesInTable)) {
    out << (species.apgcode.empty()
                ? '\n' + line_on_active(species) + '\n'
                : fmt::format(kLine, species.count, species.apgcode,
                              common_name(species.apgcode, automaton.rule().name()),
                              fmt::join(species.places, ", ")));
  }
}

void ObjectList::write_json(std::ostream& out, const Record& first) const {
  Record by_code;
  for (const auto& [apgcode, count] : counts()) by_code.add(apgcode, count);
  // The list may be too long to hold as a Record, so it goes out an object at a time.
  std::string head = Record(first).add("objects", std::move(by_code)).to_json();
  head.pop_back();
  const bool is_empty = objects.empty();
  out << head << R"(,"list":[)" << (is_empty ? "" : "{");
  write_rows(out, *this, json_members_of, R"(,"left":"{}","top":"{}",)", "},{");
  out << (is_empty ? "" : "}") << "]}\n";
}

void ObjectList::write_csv(std::ostream& out) const {
  const Record any = Object().fields();
  for (const Field& field : any.fields())
    out << field.name << (&field == &any.fields().back() ? '\n' : ',');
  write_rows(out, *this, csv_cells_of, ",{},{},", "\n");
  if (!objects.empty()) out << '\n';
}

void ObjectList::write_html(std::ostream& out) const {
  constexpr std::int64_t kPlacesOnPage = 10;
  std::string opening =
      fmt::format("<p>{}. Places are (left, top).</p>\n", as_html_text(heading_of(*this)));
  std::vector<Card> cards;
  for (const Species& species : commonest_species_first(objects, kPlacesOnPage)) {
    if (species.apgcode.empty()) {
      opening += fmt::format("<p>{}</p>\n", line_on_active(species));
    } else {
      cards.push_back({species.apgcode, common_name(species.apgcode, automaton.rule().name()),
                       species.count,
                       fmt::format("<small><span>{}</span></small>",
                                   fmt::join(species.places, ",</span> <span>"))});
    }
  }
  Gallery{"Objects", std::move(opening), cards, automaton}.write(out);
}

}  // namespace gladder::life
