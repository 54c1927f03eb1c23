#include <benchmark/benchmark.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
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

// The input as that side must be given it, if it can take it and accepts it.
std::optional<Input> accepted_by(const Side& side, Input input) {
  if (!side.version.empty()) {
    constexpr std::string_view version = "#version 300 es";
    if (!input[0].text.starts_with(version)) return {};
    input[0].text.replace(0, version.size(), "#version " + std::string(side.version));
  }
  return side.job(input) ? std::optional(input) : std::nullopt;
}

// Counts only the inputs that both sides accept.
Comparison compare(const std::string& title, const Side& measured, const Side& reference,
                   const std::vector<Input>& inputs) {
  Comparison comparison{title, title + '/' + measured.name, title + '/' + reference.name};
  std::vector<Input> for_measured;
  std::vector<Input> for_reference;
  for (const Input& input : inputs) {
    const auto theirs = accepted_by(reference, input);
    const auto ours = theirs ? accepted_by(measured, input) : std::nullopt;
    if (!ours) continue;
    for_measured.push_back(*ours);
    for_reference.push_back(*theirs);
    ++comparison.input_count;
    for (const Shader& shader : input) comparison.bytes += shader.text.size();
  }
  const auto register_side = [](const std::string& name, const Side& side, std::vector<Input> all) {
    if (all.empty()) return;
    register_timing(name, [job = side.job, all = std::move(all)] {
      for (const Input& input : all) benchmark::DoNotOptimize(job(input));
    });
  };
  register_side(comparison.measured, measured, std::move(for_measured));
  register_side(comparison.reference, reference, std::move(for_reference));
  return comparison;
}

}  // namespace

std::vector<Comparison> register_speed(const std::vector<Shader>& found) {
  peer::start();
  const std::vector<Shader> shaders = without_crashes(found);
  const std::vector<Input> stages = each_alone(shaders);
  const std::vector<Input> programs = paired_by_stem(shaders);
  const auto to = [](Target target) { return translating({.target = target}); };
  return {
      compare("preprocess", preprocessing(), peer::preprocessing(), stages),
      compare("check", checking(), peer::parsing(), stages),
      compare("essl", to(Target::essl), peer::parsing(), stages),
      compare("glsl330", to(Target::glsl330), peer::parsing(), stages),
      compare("wgsl", to(Target::wgsl), peer::parsing(), stages),
      compare("spirv", to(Target::spirv), peer::to_spirv(), stages),
      compare("hlsl", to(Target::hlsl), peer::to_hlsl(), stages),
      compare("msl", to(Target::msl), peer::to_msl(), stages),
      compare("minify", translating({.minify = true}), peer::parsing(), stages),
      compare("new-compiler", translating_afresh(), peer::parsing(), stages),
      compare("reflect", checking({.reflect = true}), peer::reflecting(), programs),
      compare("desktop-check", checking().as_330(), checking().as_300(), stages),
      compare("desktop-essl", to(Target::essl300).as_330(), to(Target::essl300).as_300(), stages),
      compare("desktop-spirv", to(Target::spirv).as_330(), to(Target::spirv).as_300(), stages),
      compare("other-check", checking().as_310(), peer::parsing().as_310(), stages),
      compare("other-spirv", translating({.api = Api::opengl, .target = Target::spirv}).as_310(),
              peer::to_spirv(), stages),
      compare("scripts", scanning_scripts(), searching_bytes(), {{{"app.js", plain_script()}}}),
      compare("c", translating_from_c(false), translating(), stages),
      compare("c-reflect", translating_from_c(true), translating({.reflect = true}), programs),
  };
}

}  // namespace esslc::bench
