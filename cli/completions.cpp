// Each shell completes the names of commands, then a command's options, and otherwise files.

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "manual.h"

namespace gladder::cli {
namespace {

/// "-o" and "--output" for "-o,--output FILE"; nothing for a positional parameter.
std::vector<std::string> option_names(const Parameter& parameter) {
  std::vector<std::string> names;
  if (!parameter.usage.starts_with('-')) return names;
  std::istringstream list(parameter.usage.substr(0, parameter.usage.find(' ')));
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

/// The body of a `case` on the words typed so far, each with a blank after it. It sets `names` to
/// the commands that may follow, or `flags` to a command's options. Bash and zsh share it.
std::string case_branches(const std::vector<Topic>& topics) {
  std::map<std::string, std::string> children;
  std::string branches;
  for (const Topic& topic : topics) {
    children[topic.parent.empty() ? "" : topic.parent + " "] += " " + topic.command.name;
    if (topic.command.run == nullptr) continue;
    std::string options = "--help";
    for (const Parameter& parameter : topic.command.parameters) {
      for (const std::string& name : option_names(parameter)) options += " " + name;
    }
    branches += fmt::format("    '{} '*) flags='{}' ;;\n", topic.path(), options);
  }
  for (const auto& [parent, names] : children) {
    branches += fmt::format("    '{}') names='--help{}' ;;\n", parent, names);
  }
  return branches;
}

std::string fish_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + "'";
}

}  // namespace

std::string bash_completion(const std::vector<Topic>& topics) {
  return R"sh(_gladder() {
  local word typed='' names='' flags='' current=${COMP_WORDS[COMP_CWORD]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do typed+="$word "; done
  case $typed in
)sh" + case_branches(topics) +
         R"sh(  esac
  [[ $current == -* ]] || flags=''
  mapfile -t COMPREPLY < <(compgen -W "$names $flags" -- "$current")
}
complete -o default -F _gladder gladder
)sh";
}

std::string zsh_completion(const std::vector<Topic>& topics) {
  return R"sh(#compdef gladder
() {
  local word typed='' names='' flags=''
  for word in "${(@)words[2,CURRENT-1]}"; do typed+="$word "; done
  case $typed in
)sh" + case_branches(topics) +
         R"sh(  esac
  [[ $PREFIX == -* ]] || flags=''
  compadd -- ${=names} ${=flags}
} || _files
)sh";
}

std::string fish_completion(const std::vector<Topic>& topics) {
  std::string text = R"(function __gladder_after
  string match -q -- "$argv" (string join ' ' -- (commandline -opc)[2..-1] '.')
end
)";
  for (const Topic& topic : topics) {
    const std::string before = topic.parent.empty() ? "." : topic.parent + " .";
    text += fmt::format("complete -c gladder -n \"__gladder_after '{}'\" -f -a {} -d {}\n", before,
                        topic.command.name, fish_quoted(topic.command.summary));
    for (const Parameter& parameter : topic.command.parameters) {
      std::string flags;
      for (const std::string& name : option_names(parameter)) {
        flags += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (flags.empty()) continue;
      if (parameter.usage.find(' ') != std::string::npos) flags += " -r";
      text += fmt::format("complete -c gladder -n \"__gladder_after '{} *'\"{} -d {}\n",
                          topic.path(), flags, fish_quoted(parameter.help));
    }
  }
  return text;
}

}  // namespace gladder::cli
