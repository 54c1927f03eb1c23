#include "translator/base/diagnostics.h"

#include <algorithm>
#include <utility>

#include <esslc/options.h>

#include "translator/base/characters.h"
#include "translator/base/sources.h"
#include "translator/rules/preprocess.h"

namespace esslc {
namespace {

constexpr std::uint32_t max_errors = 100;
constexpr std::uint32_t max_warnings = 100;
constexpr std::size_t max_message_size = 600;

char hyphenated(char c) { return c == '_' ? '-' : c; }

bool is_silenced(const Rule& rule, const Options& options) {
  return std::ranges::any_of(options.silenced_warnings, [&](const std::string& code) {
    return std::ranges::equal(code, rule.name, {}, {}, hyphenated);
  });
}

std::string shortened(std::string message) {
  if (message.size() <= max_message_size) return message;
  return fmt::format("{}...", clipped(message, max_message_size));
}

}  // namespace

std::string Rule::code() const {
  std::string code(name);
  std::ranges::transform(code, code.begin(), hyphenated);
  return code;
}

Diagnostics::Report Diagnostics::Report::note(Location location, std::string message) const {
  if (diagnostic_ != nullptr) {
    diagnostic_->notes.push_back({sources_.position_of(location), shortened(std::move(message))});
  }
  return *this;
}

Diagnostics::Report Diagnostics::Report::help(std::string text) const {
  if (diagnostic_ != nullptr) diagnostic_->help = shortened(std::move(text));
  return *this;
}

void Diagnostics::start(const Options& options, std::string_view file) {
  options_ = &options;
  file_ = file;
  reported_.clear();
  locations_.clear();
  error_count_ = 0;
  report_count_ = 0;
  is_for_verdict_ = false;
}

Diagnostics::Report Diagnostics::add(const Rule& rule, Location location, fmt::format_args args) {
  ++report_count_;
  Severity severity = rule.severity;
  if (severity == Severity::warning) {
    if (is_silenced(rule, *options_)) return {sources_, nullptr};
    if (options_->warnings_as_errors) {
      severity = Severity::error;
    } else if (is_for_verdict_ || reported_.size() >= error_count_ + max_warnings) {
      return {sources_, nullptr};
    }
  }
  if (severity == Severity::error && ++error_count_ == max_errors + 1) {
    abandon(rules::too_many_errors, Location::none, max_errors);
  }
  if (is_for_verdict_) throw Abandoned{};

  Diagnostic diagnostic{severity, rule.code(), shortened(fmt::vformat(rule.text, args)),
                        sources_.position_of(location)};
  if (location == Location::none) diagnostic.position.file = file_;
  sources_.append_trace(location, diagnostic.notes);
  locations_.push_back(location);
  return {sources_, &reported_.emplace_back(std::move(diagnostic))};
}

void Diagnostics::help_with_first_error(std::string_view text) {
  const auto error = std::ranges::find(reported_, Severity::error, &Diagnostic::severity);
  if (error != reported_.end()) error->help.append(error->help.empty() ? "" : "; ").append(text);
}

std::vector<Diagnostic> Diagnostics::take() {
  std::vector<std::pair<std::vector<std::uint32_t>, std::size_t>> order;
  order.reserve(locations_.size());
  for (const Location location : locations_) {
    order.emplace_back(sources_.reading_order(location), order.size());
  }
  std::sort(order.begin(), order.end());

  std::vector<Diagnostic> sorted;
  sorted.reserve(order.size());
  for (const auto& [key, index] : order) sorted.push_back(std::move(reported_[index]));
  reported_.clear();
  locations_.clear();
  return sorted;
}

}  // namespace esslc
