// esslc_bench [--benchmark_filter=REGEX ...] [FOLDER...]
//
// Times the library on one thread, on the vertex and fragment shaders below the folders.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <regex>

#include "tests/bench/comparison.h"

namespace esslc::bench {
namespace {

// Keeps the best time of each benchmark: whatever else the machine does can only add to it.
class Recorder : public benchmark::ConsoleReporter {
 public:
  Recorder() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    const auto is_measured = [](const Run& run) { return run.run_type == Run::RT_Iteration; };
    const auto seconds = [](const Run& run) {
      return run.cpu_accumulated_time / static_cast<double>(run.iterations);
    };
    if (runs.empty() || !is_measured(runs.front())) return;
    const Run& best = *std::ranges::min_element(runs, {}, seconds);
    seconds_[best.run_name.function_name] = seconds(best);
    ConsoleReporter::ReportRuns({best});
  }

  // Of the measured side and of the reference, unless a filter left one out.
  std::optional<std::pair<double, double>> times_of(const Comparison& comparison) const {
    if (!seconds_.contains(comparison.measured) || !seconds_.contains(comparison.reference)) {
      return {};
    }
    return std::pair(seconds_.at(comparison.measured), seconds_.at(comparison.reference));
  }

 private:
  std::map<std::string, double> seconds_;
};

void print_speed(const Recorder& recorder, const std::vector<Comparison>& comparisons) {
  fmt::print("\n{:<16}{:>7}{:>10}{:>12}{:>9}{:>6}  {}\n", "Work", "Inputs", "MB/s", "Other MB/s",
             "Ratio", "Goal", "Other");
  for (const Comparison& row : comparisons) {
    const auto times = recorder.times_of(row);
    if (!times) continue;
    const double megabytes = static_cast<double>(row.bytes) / 1e6;
    fmt::print("{:<16}{:>7}{:>10.1f}{:>12.1f}{:>9.2f}{:>6}  {}\n", row.title, row.input_count,
               megabytes / times->first, megabytes / times->second, times->second / times->first,
               row.goal == 0 ? "" : fmt::to_string(row.goal), row.reference);
  }
}

void print_scaling(const Recorder& recorder, const std::vector<Comparison>& comparisons) {
  fmt::print("\n{:<21}{:>12}{:>12}\n", "Ten times the", "Time", "Memory");
  for (const Comparison& row : comparisons) {
    if (const auto times = recorder.times_of(row)) {
      fmt::print("{:<21}{:>10.1f} x{:>10.1f} x\n", row.title, times->second / times->first,
                 row.memory_ratio);
    }
  }
}

bool are_all_measurable(const std::vector<Comparison>& comparisons) {
  bool are_all = true;
  for (const Comparison& row : comparisons) {
    if (row.input_count != 0) continue;
    fmt::print(stderr, "{}: no input was accepted on both sides\n", row.title);
    are_all = false;
  }
  return are_all;
}

int run(std::vector<std::string> folders) {
  const bool has_own_shaders = folders.empty();
  if (has_own_shaders) folders = {ESSLC_SHADERS};
  std::vector<Comparison> speed = register_speed(read_shaders(folders));
  std::ranges::move(register_sharing(), std::back_inserter(speed));
  const std::vector<Comparison> scaling = register_scaling();
  Recorder recorder;
  benchmark::RunSpecifiedBenchmarks(&recorder);
  print_speed(recorder, speed);
  print_scaling(recorder, scaling);
  // Another folder may well lack, say, ESSL 3.00 or whole programs.
  const bool has_speed = are_all_measurable(speed) || !has_own_shaders;
  return are_all_measurable(scaling) && has_speed ? 0 : 1;
}

}  // namespace

bool is_wanted(const std::string& name) {
  const std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") return true;
  const bool is_negative = filter.starts_with('-');
  const std::regex pattern(filter.substr(is_negative ? 1 : 0), std::regex::extended);
  return std::regex_search(name, pattern) != is_negative;
}

void register_timing(const std::string& name, std::function<void()> work) {
  const auto repeat = [work = std::move(work)](benchmark::State& state) {
    while (state.KeepRunning()) work();
  };
  // The bridge works on a thread of its own, whose time must count too.
  benchmark::RegisterBenchmark(name.c_str(), repeat)
      ->Unit(benchmark::kMillisecond)
      ->MeasureProcessCPUTime();
}

}  // namespace esslc::bench

int main(int argc, char** argv) {
  // Defaults, which the same options later on the line override.
  std::string repetitions = "--benchmark_repetitions=5";
  std::string min_time = "--benchmark_min_time=0.03";
  std::string interleaving = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments = {argv[0], repetitions.data(), min_time.data(),
                                  interleaving.data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  try {
    return esslc::bench::run({arguments.begin() + 1, arguments.begin() + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "esslc_bench: %s\n", error.what());
    return 2;
  }
}
