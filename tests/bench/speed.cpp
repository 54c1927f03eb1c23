#include <benchmark/benchmark.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <map>
#include <optional>
#include <stdexcept>

#include "tests/bench/comparison.h"
#include "tests/bench/sides.h"

namespace esslc::bench {
namespace {

// glslang crashes on some valid shaders, such as those with recursive macros. A child process tries
// them first, and another takes over after each one that ends it.
std::vector<Shader> without_crashes(std::vector<Shader> shaders) {
  using Counter = std::atomic<std::size_t>;
  void* shared =
      mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::bad_alloc();
  Counter& next = *new (shared) Counter(0);
  while (next < shaders.size()) {
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start a process");
    if (child == 0) {
      for (; next < shaders.size(); ++next) {
        peer::preprocessing().job({shaders[next]});
        peer::parsing().job({shaders[next]});
      }
      _exit(0);
    }
    waitpid(child, nullptr, 0);
    if (next < shaders.size()) shaders.erase(shaders.begin() + static_cast<std::ptrdiff_t>(next));
  }
  munmap(shared, sizeof(Counter));
  return shaders;
}

// The input as that side must be given it, if it can take it.
std::optional<Input> given_to(const Side& side, const Input& input) {
  constexpr std::string_view version = "#version 300 es";
  if (side.version.empty()) return input;
  if (!input[0].text.starts_with(version)) return {};
  Input given = input;
  given[0].text.replace(0, version.size(), "#version " + std::string(side.version));
  return given;
}

void register_side(const std::string& name, const Side& side, std::vector<Input> inputs) {
  register_timing(name, [job = side.job, inputs = std::move(inputs)] {
    for (const Input& input : inputs) benchmark::DoNotOptimize(job(input));
  });
}

class Table {
 public:
  // Counts only the inputs that both sides accept.
  void add(const std::string& title, const Side& measured, const Side& reference,
           const std::vector<Input>& inputs, double goal = 0) {
    Comparison row{title, title + '/' + measured.name, title + '/' + reference.name};
    if (!is_wanted(row.measured)) return;
    row.goal = goal;
    const std::string work =
        reference.work.empty() ? title : std::string(reference.work).append(reference.version);
    std::vector<Input> for_measured;
    std::vector<Input> for_reference;
    std::vector<std::string> names;
    for (const Input& input : inputs) {
      std::optional<Input> theirs = given_to(reference, input);
      std::optional<Input> ours = given_to(measured, input);
      if (!theirs || !ours || !accepts(work, reference, *theirs) || !measured.job(*ours)) continue;
      for_measured.push_back(std::move(*ours));
      for_reference.push_back(std::move(*theirs));
      names.push_back(input[0].name);
      for (const Shader& shader : input) row.bytes += shader.text.size();
    }
    row.input_count = names.size();
    if (!names.empty()) {
      register_side(row.measured, measured, std::move(for_measured));
      const auto [timing, is_new] = timings_.try_emplace({work, std::move(names)}, row.reference);
      if (is_new) register_side(row.reference, reference, std::move(for_reference));
      row.reference = timing->second;
    }
    rows.push_back(std::move(row));
  }

  std::vector<Comparison> rows;

 private:
  bool accepts(const std::string& work, const Side& side, const Input& input) {
    const auto [verdict, is_new] = verdicts_.try_emplace({work, input[0].name});
    if (is_new) verdict->second = side.job(input);
    return verdict->second;
  }

  // By a reference's work, and the names of its inputs.
  std::map<std::pair<std::string, std::string>, bool> verdicts_;
  std::map<std::pair<std::string, std::vector<std::string>>, std::string> timings_;
};

}  // namespace

std::vector<Comparison> register_speed(const std::vector<Shader>& found) {
  peer::start();
  const std::vector<Shader> shaders = without_crashes(found);
  const std::vector<Input> stages = each_alone(shaders);
  const std::vector<Input> programs = paired_by_stem(shaders);
  const auto to = [](Target target) { return translating({.target = target}); };
  Table table;
  table.add("preprocess", preprocessing(), peer::preprocessing(), stages, 8);
  table.add("check", checking(), peer::parsing(), stages, 27);
  table.add("essl", to(Target::essl), peer::parsing(), stages, 22);
  table.add("glsl330", to(Target::glsl330), peer::parsing(), stages, 22);
  table.add("wgsl", to(Target::wgsl), peer::parsing(), stages, 15);
  table.add("spirv", to(Target::spirv), peer::to_spirv(), stages, 28);
  table.add("hlsl", to(Target::hlsl), peer::to_hlsl(), stages, 5.5);
  table.add("msl", to(Target::msl), peer::to_msl(), stages, 5.5);
  table.add("minify", translating({.minify = true}), peer::parsing(), stages);
  table.add("new-compiler", translating_afresh(), translating(), stages, 0.87);
  table.add("reflect", checking({.reflect = true}), peer::reflecting(), programs);
  table.add("desktop-check", checking().as_330(), checking().as_300(), stages, 0.8);
  table.add("desktop-essl", to(Target::essl300).as_330(), to(Target::essl300).as_300(), stages,
            0.8);
  table.add("desktop-spirv", to(Target::spirv).as_330(), to(Target::spirv).as_300(), stages, 0.8);
  table.add("other-check", checking().as_310(), peer::parsing().as_310(), stages, 0.9);
  table.add("other-spirv", translating({.api = Api::opengl, .target = Target::spirv}).as_310(),
            peer::to_spirv(), stages, 0.6);
  table.add("scripts", scanning_scripts(), searching_bytes(), {{{"app.js", plain_script()}}});
  table.add("c", translating_from_c(false), translating(), stages);
  table.add("c-reflect", translating_from_c(true), translating({.reflect = true}), programs);
  return table.rows;
}

}  // namespace esslc::bench
