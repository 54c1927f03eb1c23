#include <benchmark/benchmark.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <functional>
#include <memory>
#include <stdexcept>

#include <esslc/bridge.h>
#include <esslc/compiler.h>
#include <esslc/esslc.h>

#include "tests/bench/comparison.h"
#include "tests/bench/peer.h"

namespace esslc::bench {
namespace {

// Does one job on one shader, and says whether it was accepted.
using Job = std::function<bool(const Shader&)>;

struct Side {
  std::string name;
  Job job;
  bool needs_310 = false;  // glslang makes no SPIR-V from an older ESSL
};

Side ours(Result (Compiler::*call)(const Source&, const Options&), Target target = Target::essl) {
  return {"esslc", [call, options = Options{.target = target},
                    compiler = std::make_shared<Compiler>(bridge())](const Shader& shader) {
            return (*compiler.*call)({shader.name, shader.text, shader.stage}, options).ok;
          }};
}

Side ours_in_c() {
  const std::shared_ptr<esslc_compiler> compiler(esslc_compiler_create(nullptr),
                                                 esslc_compiler_destroy);
  return {"c", [compiler](const Shader& shader) {
            const esslc_source source{
                shader.name.c_str(), shader.text.data(), shader.text.size(),
                shader.stage == Stage::vertex ? ESSLC_STAGE_VERTEX : ESSLC_STAGE_FRAGMENT};
            const esslc_result* result = esslc_translate(compiler.get(), &source, nullptr);
            const bool ok = result->ok;
            esslc_result_destroy(result);
            return ok;
          }};
}

Side theirs(bool (*call)(const std::string&, Stage), bool needs_310 = false) {
  return {"glslang", [call](const Shader& shader) { return call(shader.text, shader.stage); },
          needs_310};
}

void register_side(const std::string& name, Job job, std::vector<Shader> shaders) {
  const auto run = [job = std::move(job), shaders = std::move(shaders)](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const Shader& shader : shaders) benchmark::DoNotOptimize(job(shader));
    }
  };
  // The bridge works on a thread of its own, whose time must count too.
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Unit(benchmark::kMillisecond)
      ->MeasureProcessCPUTime();
}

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
        peer::preprocess(shaders[next].text, shaders[next].stage);
        peer::parse(shaders[next].text, shaders[next].stage);
      }
      _exit(0);
    }
    waitpid(child, nullptr, 0);
    if (next < shaders.size()) shaders.erase(shaders.begin() + static_cast<std::ptrdiff_t>(next));
  }
  munmap(shared, sizeof(Counter));
  return shaders;
}

// Counts only the shaders that both sides accept.
Comparison compare(const std::string& title, const Side& measured, const Side& reference,
                   const std::vector<Shader>& shaders) {
  Comparison comparison{title, title + '/' + measured.name, title + '/' + reference.name};
  std::vector<Shader> for_measured;
  std::vector<Shader> for_reference;
  for (const Shader& shader : shaders) {
    Shader adapted = shader;
    if (reference.needs_310) {
      constexpr std::string_view version = "#version 300 es";
      if (!shader.text.starts_with(version)) continue;
      adapted.text.replace(0, version.size(), "#version 310 es");
    }
    if (!measured.job(shader) || !reference.job(adapted)) continue;
    for_measured.push_back(shader);
    for_reference.push_back(std::move(adapted));
    ++comparison.shader_count;
    comparison.bytes += shader.text.size();
  }
  if (comparison.shader_count != 0) {
    register_side(comparison.measured, measured.job, std::move(for_measured));
    register_side(comparison.reference, reference.job, std::move(for_reference));
  }
  return comparison;
}

}  // namespace

std::vector<Comparison> register_speed(const std::vector<Shader>& found) {
  peer::start();
  const std::vector<Shader> shaders = without_crashes(found);
  const auto to = [](Target target) { return ours(&Compiler::translate, target); };
  return {
      compare("preprocess", ours(&Compiler::preprocess), theirs(peer::preprocess), shaders),
      compare("check", ours(&Compiler::check), theirs(peer::parse), shaders),
      compare("essl", to(Target::essl), theirs(peer::parse), shaders),
      compare("glsl330", to(Target::glsl330), theirs(peer::parse), shaders),
      compare("spirv", to(Target::spirv), theirs(peer::to_spirv, true), shaders),
      compare("hlsl", to(Target::hlsl), theirs(peer::to_hlsl, true), shaders),
      compare("msl", to(Target::msl), theirs(peer::to_msl, true), shaders),
      compare("c-api", ours_in_c(), to(Target::essl), shaders),
  };
}

}  // namespace esslc::bench
