#include "life_answers.h"

#include <algorithm>
#include <ostream>

#include "gladder/life/run.h"

namespace gladder::web {
namespace {

std::string_view name_of_edges(const life::Topology& grid) {
  if (grid.edges() == life::Edges::plane) return "plane";
  if (!grid.is_literal()) return "suffix";
  return grid.edges() == life::Edges::dead ? "dead" : "torus";
}

Value fields_of_floating(const std::optional<life::Draft>& clip) {
  if (!clip) return nullptr;
  return Record{{"box", life::fields_of(clip->selection)}, {"rule", clip->document.rule.name()}};
}

life::Document named_built_in(const std::string& name) {
  life::Document document = life::built_in_document(name);
  document.name = name;
  return document;
}

/// Answers carry the comments, outside any budget.
void drop_excess_comments(life::Document& document) {
  constexpr std::size_t kMostBytes = 1 << 20;
  std::size_t bytes = 0;
  const auto excess = std::ranges::find_if(document.comments, [&](const std::string& comment) {
    return (bytes += comment.size() + sizeof(std::string)) > kMostBytes;
  });
  if (excess == document.comments.end()) return;
  document.comments = std::vector(document.comments.begin(), excess);
  document.warnings.emplace_back("the viewer keeps only the first 1 MiB of comments");
}

class BoundedText : public std::streambuf {
 public:
  explicit BoundedText(const MemoryBudget& budget) : memory(budget) {}

  std::string text;
  Reservation memory;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    constexpr std::size_t kMostBytes = std::size_t{256} << 20;
    if (text.size() + count > kMostBytes) {
      throw LimitError("the file would have more than 256 MiB; save it as macrocell, or save less");
    }
    // As it grows it is copied.
    memory.resize(2 * static_cast<double>(text.size() + count), "the file");
    text.append(bytes, count);
    return count;
  }
  int overflow(int byte) override {
    const char letter = static_cast<char>(byte);
    if (byte != traits_type::eof()) xsputn(&letter, 1);
    return 0;
  }
};

}  // namespace

Record state_of(Workspace& workspace, const std::string& id) {
  const std::shared_ptr<Session> session = workspace.sessions.find(id);
  const std::optional<double> progress = session->progress();
  const std::shared_ptr<const Desk> desk = session->desk();
  const life::Document& document = desk->document();
  const life::Automaton automaton = automaton_of(document);
  return fields_of(document.pattern, automaton)
      .add({{"id", id},
            {"states", automaton.states()},
            {"edges", name_of_edges(document.topology)},
            {"board", life::fields_of(board_of(document.topology))},
            {"earliest", desk->history.earliest().generation()},
            {"progress", progress},
            {"selection", life::fields_of(desk->draft().selection)},
            {"floating", fields_of_floating(desk->floating)},
            {"undo", desk->history.undo_action()},
            {"redo", desk->history.redo_action()},
            {"unsaved", workspace.shelf.trouble_with(id)}});
}

Record described_state_of(Workspace& workspace, const std::string& id) {
  const std::shared_ptr<const Desk> desk = workspace.sessions.find(id)->desk();
  const life::Document& document = desk->document();
  return state_of(workspace, id)
      .add({{"name", document.name},
            {"comments", document.comments},
            {"hexagonal", automaton_of(document).is_hexagonal()}});
}

life::Document entry_of(Workspace& workspace, const std::string& id, const Context& context) {
  if (auto document = workspace.collection().open(id, context)) return std::move(*document);
  if (const auto work = workspace.shelf.load(id, context)) return work->present().document;
  throw Refusal(Status::kNotFound, "there is no such pattern; search for it again");
}

std::optional<life::Document> document_in(Workspace& workspace, Request& request,
                                          const Context& context) {
  const Fields query = Fields::of_query(request);
  std::optional<life::Document> document;
  if (query.has("built_in")) {
    document = named_built_in(query.text("built_in"));
  } else if (query.has("entry")) {
    document = entry_of(workspace, query.text("entry"), context);
  } else if (query.flag("first")) {
    document = workspace.first_pattern ? *workspace.first_pattern : named_built_in("gosper-gun");
  } else if (!request.body.empty() && !query.has("soup")) {
    document = life::read_document_within(
        std::move(request.body), query.has("name") ? query.text("name") : "pattern", {}, context);
  }
  if (document) drop_excess_comments(*document);
  return document;
}

life::Theme theme_in(const Fields& fields) {
  using enum life::Theme;
  return fields.choice<life::Theme>("theme", {{"light", light}, {"dark", dark}});
}

Response file_response(const MemoryBudget& budget,
                       const std::function<void(std::ostream&)>& write) {
  BoundedText file(budget);
  std::ostream out(&file);
  out.exceptions(std::ios::badbit);
  write(out);
  return {std::move(file.text), kBytesType, std::move(file.memory)};
}

}  // namespace gladder::web
