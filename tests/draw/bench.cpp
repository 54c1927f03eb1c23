// The library against each way that a host could write by hand, on batches of single triangles.
// The uniform loop is what ANGLE does. A way that draws a wrong picture here is left out.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <numeric>

#include "tests/draw/scene.h"

namespace esslc::test {
namespace {

constexpr GLenum index_type = GL_UNSIGNED_SHORT;

// A batch, and the ways to draw it that need no library.
class Work {
 public:
  Work(Call call, int size) : draws({.call = call, .size = size}), is_indexed_(is_indexed(call)) {
    std::ranges::fill(draws.counts, 3);
  }

  void uniform_loop(GLint uniform) const {
    for (int i = 0; i < size(); ++i) {
      glUniform1i(uniform, i);
      draw_one(i);
    }
  }

  void attribute_loop(GLint attribute, bool is_integer) const {
    for (int i = 0; i < size(); ++i) {
      is_integer ? glVertexAttribI4i(attribute, i, 0, 0, 1)
                 : glVertexAttrib1f(attribute, static_cast<float>(i));
      draw_one(i);
    }
    glVertexAttrib1f(attribute, 0);
  }

  void direct() {
    if (!is_indexed_) {
      return glMultiDrawArrays(GL_TRIANGLES, draws.starts.data(), draws.counts.data(), size());
    }
    offsets_.resize(size());
    std::ranges::transform(draws.starts, offsets_.begin(), buffer_offset);
    glMultiDrawElements(GL_TRIANGLES, draws.counts.data(), index_type, offsets_.data(), size());
  }

  // Each command's base instance is its index, which only the attribute reads.
  void indirect() {
    const std::size_t words = is_indexed_ ? 5 : 4;
    commands_.resize(words * size());
    for (int i = 0; i < size(); ++i) {
      GLint* command = &commands_[words * i];
      command[0] = draws.counts[i];
      command[1] = 1;
      command[2] = draws.starts[i] / (is_indexed_ ? 2 : 1);
      command[words - 1] = i;
    }
    const GlBuffer buffer(GL_DRAW_INDIRECT_BUFFER, commands_);
    is_indexed_ ? glMultiDrawElementsIndirect(GL_TRIANGLES, index_type, nullptr, size(), 0)
                : glMultiDrawArraysIndirect(GL_TRIANGLES, nullptr, size(), 0);
  }

  void indirect_with_ids(GLint attribute, bool is_integer, const GlBuffer& ids) {
    glBindBuffer(GL_ARRAY_BUFFER, ids.id());
    is_integer ? glVertexAttribIPointer(attribute, 1, GL_INT, 0, nullptr)
               : glVertexAttribPointer(attribute, 1, GL_INT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(attribute, 1);
    glEnableVertexAttribArray(attribute);
    indirect();
    glDisableVertexAttribArray(attribute);
  }

  draw::Result with(draw::Context& context) const {
    return is_indexed_
               ? context.multi_draw_elements(GL_TRIANGLES, draws.counts, index_type, draws.starts)
               : context.multi_draw_arrays(GL_TRIANGLES, draws.starts, draws.counts);
  }

  int size() const { return draws.recipe.size; }

  Draws draws;
  Picture expected;

 private:
  void draw_one(int i) const {
    is_indexed_
        ? glDrawElements(GL_TRIANGLES, draws.counts[i], index_type, buffer_offset(draws.starts[i]))
        : glDrawArrays(GL_TRIANGLES, draws.starts[i], draws.counts[i]);
  }

  bool is_indexed_;
  std::vector<const void*> offsets_;
  std::vector<GLint> commands_;
};

struct Way {
  std::string name;
  const Program& program;
  std::function<void(Work&)> draw;
};

class Suite {
 public:
  Suite() {
    // WebGL 2 always has it, so the hand-written ways must too.
    if (scene_.features.fixed_restart) glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    add_hand_written_ways();  // the first is the uniform loop, whose picture is the right one
    add_library_ways();
  }

  void add_benchmarks(const std::string& group, Work& work) {
    for (const Way& way : ways_) {
      const auto run = [this, &way, &work](benchmark::State& state) { measure(state, way, work); };
      benchmark::RegisterBenchmark((group + " " + way.name).c_str(), run)
          ->MeasureProcessCPUTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }

 private:
  static std::vector<GLint> count_to(int size) {
    std::vector<GLint> ids(size);
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
  }

  const Program& program(DrawIdMode mode) { return scene_.program(Shader::essl100, mode); }

  void add_library_ways() {
    const auto add = [this](const char* name, DrawIdMode mode, bool is_trusted = false) {
      const Program& chosen = program(mode);
      context_.register_program(chosen.id(), chosen.reflection);
      ways_.push_back({name, chosen, [this, is_trusted](Work& work) {
                         context_.set_trusted(is_trusted);
                         last_path_ = work.with(context_).path;
                       }});
    };
    add("library:advised", context_.advice().mode);
    add("library:trusted", context_.advice().mode, true);
    add("library:auto", DrawIdMode::automatic);
  }

  void add_hand_written_ways() {
    const Program& by_uniform = program(DrawIdMode::uniform);
    const GLint uniform = by_uniform.uniform("esslc_DrawID");
    ways_.push_back({"hand:uniform-loop", by_uniform, [=](Work& work) {
                       work.uniform_loop(uniform);
                       glUniform1i(uniform, 0);
                     }});

    const Program& by_attribute = program(DrawIdMode::attribute);
    const GLint attribute = by_attribute.attribute("esslc_DrawID");
    const bool is_integer = holds_essl300(scene_.target);
    ways_.push_back({"hand:attribute-loop", by_attribute,
                     [=](Work& work) { work.attribute_loop(attribute, is_integer); }});

    const Features& features = scene_.features;
    if (features.indirect && features.base_instance) {
      ways_.push_back({"hand:attribute-indirect", by_attribute, [=, this](Work& work) {
                         work.indirect_with_ids(attribute, is_integer, ids_);
                       }});
    }
    if (!features.draw_id) return;
    ways_.push_back({"hand:direct", program(DrawIdMode::native), &Work::direct});
    if (!features.indirect) return;
    ways_.push_back({"hand:indirect", program(DrawIdMode::native), &Work::indirect});
  }

  // Small batches come many times: a way is right only if it stays so as the driver's queue fills.
  Picture picture_of(const Way& way, Work& work) {
    canvas_.start(way.program);
    scene_.bind(work.draws.recipe);
    last_path_ = draw::Path::none;
    for (int drawn = 0; drawn < 2000; drawn += work.size()) way.draw(work);
    return canvas_.picture();
  }

  void measure(benchmark::State& state, const Way& way, Work& work) {
    if (work.expected.pixels.empty()) work.expected = picture_of(ways_.front(), work);
    if (picture_of(way, work) != work.expected) return state.SkipWithError("draws a wrong picture");
    if (last_path_ != draw::Path::none) state.SetLabel(std::string(name_of(last_path_)));
    for ([[maybe_unused]] const auto iteration : state) {
      way.draw(work);
      glFinish();
    }
  }

  Scene& scene_ = Scene::shared();
  const Canvas canvas_{320, 2};
  const GlBuffer ids_{GL_ARRAY_BUFFER, count_to(100000)};
  draw::Context context_{GlContext::load};
  draw::Path last_path_ = draw::Path::none;
  std::vector<Way> ways_;
};

// Ends with the ratios that matter, from each way's least CPU time.
class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    const auto is_repeat = [](const Run& run) { return run.run_type == Run::RT_Iteration; };
    std::vector<Run> repeats;
    std::ranges::copy_if(runs, std::back_inserter(repeats), is_repeat);
    if (repeats.empty()) return;
    const Run best = std::ranges::min(repeats, {}, &Run::GetAdjustedCPUTime);
    ConsoleReporter::ReportRuns({best});
    if (best.iterations == 0 || best.GetAdjustedCPUTime() == 0) return;
    const std::string& name = best.run_name.function_name;
    const std::size_t space = name.find(' ');
    times_[name.substr(0, space)][name.substr(space + 1)] = best.GetAdjustedCPUTime();
  }

  void Finalize() override {
    std::printf("\n%-16s %-16s %22s %20s\n", "batch", "way", "speed-up on the loop",
                "cost / best by hand");
    for (const auto& [group, times] : times_) {
      if (!times.contains("hand:uniform-loop")) continue;
      const double loop = times.at("hand:uniform-loop");
      for (const auto& [way, time] : times) {
        if (!way.starts_with("library:")) continue;
        std::printf("%-16s %-16s %22.2f %20.2f\n", group.c_str(), way.c_str(), loop / time,
                    time / best_by_hand(times, way != "library:auto"));
      }
    }
  }

 private:
  using Times = std::map<std::string, double>;

  // An `auto` program has no attribute, so those ways are no match for it.
  static double best_by_hand(const Times& times, bool with_attribute) {
    double best = times.at("hand:uniform-loop");
    for (const auto& [way, time] : times) {
      if (way.starts_with("hand:") && (with_attribute || !way.starts_with("hand:attribute"))) {
        best = std::min(best, time);
      }
    }
    return best;
  }

  std::map<std::string, Times> times_;
};

}  // namespace
}  // namespace esslc::test

int main(int count, char** arguments) try {
  using namespace esslc::test;
  // Defaults come first, so that the command line overrules them.
  std::vector<std::string> words = {arguments[0], "--benchmark_repetitions=5",
                                    "--benchmark_min_time=0.1",
                                    "--benchmark_enable_random_interleaving=true"};
  words.insert(words.end(), arguments + 1, arguments + count);
  std::vector<char*> flags;
  flags.reserve(words.size());
  for (std::string& word : words) flags.push_back(word.data());
  count = static_cast<int>(flags.size());
  benchmark::Initialize(&count, flags.data());
  if (benchmark::ReportUnrecognizedArguments(count, flags.data())) return 2;

  benchmark::AddCustomContext("driver", test_context().renderer());
  Suite suite;
  std::map<std::string, Work> batches;
  for (const Call call : {Call::arrays, Call::elements}) {
    for (const int size : {100, 1000, 10000, 100000}) {
      const std::string group = (is_indexed(call) ? "elements/" : "arrays/") + std::to_string(size);
      suite.add_benchmarks(group, batches.try_emplace(group, call, size).first->second);
    }
  }
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
