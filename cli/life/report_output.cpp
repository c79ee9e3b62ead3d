#include "life/report_output.h"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>
#include <map>
#include <utility>

#include "life/options.h"
#include "progress_bar.h"

namespace gladder::cli {

std::vector<Parameter> with_report_parameters(std::vector<Parameter> parameters,
                                              std::string json_help) {
  parameters.insert(parameters.end(),
                    {{"-o,--output FILE", "Write the result here, as .json, .csv, .html or .txt"},
                     {"--json", std::move(json_help)},
                     {"--csv", "Print CSV"}});
  return parameters;
}

ReportOutput::ReportOutput(const Arguments& arguments, std::string_view what)
    : file_name_(arguments.text("--output").value_or("-")) {
  if (arguments.has("--json") && arguments.has("--csv"))
    throw InputError("--json and --csv would both print; write one of them to a file with -o");
  if (file_name_ == "-") printed_ = Form::table;
  if (arguments.has("--json")) printed_ = Form::json;
  if (arguments.has("--csv")) printed_ = Form::csv;
  if (file_name_ == "-") return;

  const std::map<std::string, Form> forms = {
      {".txt", Form::table}, {".json", Form::json}, {".csv", Form::csv}, {".html", Form::html}};
  const auto form =
      forms.find(in_lower_case(std::filesystem::path(file_name_).extension().string()));
  if (form == forms.end()) {
    throw InputError(
        fmt::format("{}: {} is written as .json, .csv, .html or .txt", file_name_, what));
  }
  saved_ = form->second;
  file_.emplace(file_name_);
}

std::optional<std::string> ReportOutput::save(const Write& write) {
  if (!file_) return std::nullopt;
  write(file_->stream(), saved_);
  file_->commit();
  return file_name_;
}

void ReportOutput::save_and_print(const Write& write) {
  save(write);
  // All that can be saved is, and stdout may be blocked.
  release_stop_signals();
  if (printed_) write_harmlessly(std::cout, [&](std::ostream& out) { write(out, *printed_); });
}

}  // namespace gladder::cli
