#include "translator/bridge/glslang/log.h"

#include <charconv>
#include <sstream>

namespace esslc::foreign {
namespace {

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Appends the words with one space before each.
void append_words(std::string& text, std::string_view words) {
  std::istringstream stream{std::string(words)};
  for (std::string word; stream >> word;) text += (text.empty() ? "" : " ") + word;
}

// Takes "0:12: 'x' : undeclared identifier" or "Linking vertex stage: Missing entry point".
void read_message(std::string_view line, GlslangMessage& message) {
  if (consume(line, "0:")) {
    const char* end = std::from_chars(line.data(), line.data() + line.size(), message.line).ptr;
    line.remove_prefix(static_cast<std::size_t>(end - line.data()));
    consume(line, ": ");
  } else if (line.starts_with("Linking ") && line.find(": ") != std::string_view::npos) {
    line.remove_prefix(line.find(": ") + 2);
  }
  constexpr std::string_view end_of_token = "' : ";
  if (const std::size_t end = line.find(end_of_token);
      line.starts_with('\'') && end != std::string_view::npos) {
    if (end > 1) message.text = '`' + std::string(line.substr(1, end - 1)) + "`:";
    line.remove_prefix(end + end_of_token.size());
  }
  append_words(message.text, line);
}

}  // namespace

std::vector<GlslangMessage> read_log(std::string_view log, std::optional<std::size_t> stage,
                                     bool reads_past_errors) {
  std::vector<GlslangMessage> messages;
  std::istringstream lines{std::string(log)};
  for (std::string whole; std::getline(lines, whole);) {
    std::string_view line = whole;
    const bool is_warning = consume(line, "WARNING: ");
    if (is_warning || consume(line, "ERROR: ") || consume(line, "INTERNAL ERROR: ") ||
        consume(line, "UNIMPLEMENTED: ")) {
      const bool follows_error = !messages.empty() && messages.back().severity == Severity::error;
      if (follows_error && !reads_past_errors) break;
      read_message(line, messages.emplace_back(GlslangMessage{
                             is_warning ? Severity::warning : Severity::error, stage}));
    } else if (!messages.empty()) {
      append_words(messages.back().text, line);
    }
  }
  // glslang 12 forgets which stage came first when it compares two.
  constexpr std::string_view unknown_stage = "unknown stage stage";
  for (GlslangMessage& message : messages) {
    if (const std::size_t at = message.text.find(unknown_stage); at != std::string::npos) {
      message.text.replace(at, unknown_stage.size(), "earlier stage");
    }
  }
  return messages;
}

}  // namespace esslc::foreign
