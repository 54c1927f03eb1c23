#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>

#include "translator/base/format.h"
#include "translator/base/ids.h"

namespace esslc {

class Sources;
struct Options;

// A row of the tables in translator/rules.
struct Rule {
  std::string_view name;
  Severity severity;
  std::string_view text;

  // The name, with hyphens.
  std::string code() const;
};

// Thrown when work on a shader cannot go on. The reason has been reported.
struct Abandoned {};

// Collects what is wrong with one shader or one link.
class Diagnostics {
 public:
  // Adds to the diagnostic that was just reported.
  class Report {
   public:
    Report note(Location location, std::string message) const;
    Report help(std::string text) const;
    // False for a warning that is silenced or past the limit, so that costly help can be spared.
    bool is_kept() const { return diagnostic_ != nullptr; }

   private:
    friend class Diagnostics;
    Report(const Sources& sources, Diagnostic* diagnostic)
        : sources_(sources), diagnostic_(diagnostic) {}

    const Sources& sources_;
    Diagnostic* diagnostic_;
  };

  explicit Diagnostics(const Sources& sources) : sources_(sources) {}

  // Starts afresh. A diagnostic without a location is about the file of this name.
  // Both arguments must last as long as there are reports.
  void start(const Options& options, std::string_view file);

  // Until the next start, only the verdict is wanted: nothing is kept, and an error abandons.
  void stop_at_first_error() { is_for_verdict_ = true; }

  // Throws Abandoned when there are too many errors.
  template <class... Args>
  [[gnu::cold, gnu::noinline]] Report report(const Rule& rule, Location location,
                                             const Args&... args) {
    return add(rule, location, fmt::make_format_args(args...));
  }

  template <class... Args>
  [[noreturn, gnu::cold, gnu::noinline]] void abandon(const Rule& rule, Location location,
                                                      const Args&... args) {
    report(rule, location, args...);
    throw Abandoned{};
  }

  bool has_errors() const { return error_count_ != 0; }
  std::uint32_t error_count() const { return error_count_; }
  // Counts the warnings that are silenced too.
  std::uint32_t report_count() const { return report_count_; }

  // Adds to the help of the first error, if there is one.
  void help_with_first_error(std::string_view text);
  // In the order of the source.
  std::vector<Diagnostic> take();

 private:
  Report add(const Rule& rule, Location location, fmt::format_args args);

  const Sources& sources_;
  const Options* options_ = nullptr;
  std::string_view file_;
  std::vector<Diagnostic> reported_;
  std::vector<Location> locations_;  // of each of `reported_`
  std::uint32_t error_count_ = 0;
  std::uint32_t report_count_ = 0;
  bool is_for_verdict_ = false;
};

}  // namespace esslc
