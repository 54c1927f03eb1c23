#include "builtins/draw/drawer.h"

#include <limits>

#include "builtins/draw/restart.h"

namespace esslc::draw {
namespace {

bool behaves_as_webgl2(const Driver& driver, esslc_draw_webgl webgl) {
  switch (webgl) {
    case ESSLC_DRAW_WEBGL_HIGHEST: return driver.has_restart();
    case ESSLC_DRAW_WEBGL_1: return false;
    case ESSLC_DRAW_WEBGL_2:
      require_feature(driver.has_restart(), "primitive restart, which WebGL 2 needs");
      return true;
  }
  refuse(ESSLC_DRAW_INVALID_ENUM, "%d is not a version of WebGL", static_cast<int>(webgl));
}

struct TargetRow {
  bool is_es;
  int since;
  esslc_draw_target target;
  const char* name;
};

constexpr std::array<TargetRow, 7> targets = {{
    {true, 20, ESSLC_DRAW_TARGET_ESSL100, "essl100"},
    {true, 30, ESSLC_DRAW_TARGET_ESSL300, "essl300"},
    {false, 21, ESSLC_DRAW_TARGET_GLSL120, "glsl120"},
    {false, 32, ESSLC_DRAW_TARGET_GLSL150, "glsl150"},
    {false, 33, ESSLC_DRAW_TARGET_GLSL330, "glsl330"},
    {false, 41, ESSLC_DRAW_TARGET_GLSL410, "glsl410"},
    {false, 46, ESSLC_DRAW_TARGET_GLSL460, "glsl460"},
}};

constexpr std::array<const char*, 4> source_names = {"auto", "uniform", "native", "attribute"};

// A float counts exactly only so far.
constexpr gl::Int most_float_ids = 1 << std::numeric_limits<float>::digits;

}  // namespace

Drawer::Drawer(esslc_draw_loader loader, const esslc_draw_settings& settings)
    : driver_(loader),
      is_webgl2_(behaves_as_webgl2(driver_, settings.webgl)),
      state_checks_(driver_, settings.strict, !is_webgl2_) {}

esslc_draw_features Drawer::features() const {
  return {.is_es = driver_.is_es,
          .version = driver_.version,
          .webgl = is_webgl2_ ? ESSLC_DRAW_WEBGL_2 : ESSLC_DRAW_WEBGL_1,
          .attribute_count = driver_.attribute_count,
          .has_instancing = driver_.has_instancing(),
          .has_divisors = driver_.vertex_attrib_divisor != nullptr,
          .has_base_instances = driver_.has_base_instances(),
          .has_uint_indices = driver_.has_uint_indices,
          .has_native_draw_id = driver_.has_draw_id,
          .has_indirect_path = driver_.multi_draw_arrays_indirect != nullptr,
          .has_direct_path = driver_.multi_draw_arrays != nullptr};
}

esslc_draw_advice Drawer::advise() const {
  const esslc_draw_source source = fastest_source();
  esslc_draw_advice advice{.source = source, .source_name = source_names[source]};
  for (const TargetRow& row : targets) {
    if (row.is_es != driver_.is_es || row.since > driver_.version) continue;
    advice.target = row.target;
    advice.target_name = row.name;
  }
  return advice;
}

esslc_draw_source Drawer::fastest_source() const {
  if (driver_.has_draw_id) return ESSLC_DRAW_SOURCE_AUTO;
  const bool can_batch = driver_.multi_draw_arrays_indirect && indirect_.can_feed_attributes();
  // zink's loop over an attribute takes a third of the time of its loop over a uniform.
  return can_batch || driver_.is_zink ? ESSLC_DRAW_SOURCE_ATTRIBUTE : ESSLC_DRAW_SOURCE_UNIFORM;
}

void Drawer::prefer(esslc_draw_path path) {
  if (static_cast<unsigned>(path) > ESSLC_DRAW_PATH_LOOP) {
    refuse(ESSLC_DRAW_INVALID_ENUM, "%u is not a path", static_cast<unsigned>(path));
  }
  if (path == ESSLC_DRAW_PATH_INDIRECT) {
    require_feature(driver_.multi_draw_arrays_indirect, "multi-draw indirect");
  }
  if (path == ESSLC_DRAW_PATH_DIRECT) require_feature(driver_.multi_draw_arrays, "multi-draw");
  preferred_ = path;
}

esslc_draw_path Drawer::draw(const Call& call) {
  const Batch batch = validate(driver_, call);
  const Program program = programs_.current();
  if (batch.size == 0) return ESSLC_DRAW_PATH_NONE;
  if (program.attribute_is_float && batch.size > most_float_ids) {
    refuse(ESSLC_DRAW_INVALID_OPERATION, "a float attribute cannot number %d draws", batch.size);
  }
  const Job job{batch, program, is_webgl2_ && batch.is_indexed()};
  if (!is_trusted_) state_checks_.check(job);

  const ScopedRestart restart(driver_, batch, is_webgl2_);
  if (may_read_built_in(program)) {
    Program native = program;
    native.has_built_in = true;
    if (const esslc_draw_path path = try_paths({batch, native, job.restarts})) return path;
  }
  if (const esslc_draw_path path = try_paths(job)) return path;
  refuse(ESSLC_DRAW_INVALID_OPERATION,
         "this GL context has no call that gives this batch a native gl_DrawID; "
         "translate with --draw-id auto");
}

// Not every driver lists gl_DrawID among a program's inputs. So a program that shows no draw ID may
// still read the built-in, and a call that supplies it is right either way.
bool Drawer::may_read_built_in(const Program& program) const {
  if (program.shows_draw_id()) return false;
  return program.is_registered ? driver_.may_hide_draw_id : driver_.has_draw_id;
}

esslc_draw_path Drawer::try_paths(const Job& job) {
  if (job.program.is_registered && try_draw(preferred_, job)) return preferred_;
  for (const esslc_draw_path path : paths_by_speed(job)) {
    if (try_draw(path, job)) return path;
  }
  return ESSLC_DRAW_PATH_NONE;
}

std::array<esslc_draw_path, 3> Drawer::paths_by_speed(const Job& job) const {
  // The loop fails only a `native` program.
  if (!job.program.is_registered || job.batch.size == 1) {
    return {ESSLC_DRAW_PATH_LOOP, ESSLC_DRAW_PATH_INDIRECT, ESSLC_DRAW_PATH_DIRECT};
  }
  // With no GPU to read the commands, a buffer of them is only a detour.
  if (driver_.is_mesa_rasterizer) {
    return {ESSLC_DRAW_PATH_DIRECT, ESSLC_DRAW_PATH_INDIRECT, ESSLC_DRAW_PATH_LOOP};
  }
  return {ESSLC_DRAW_PATH_INDIRECT, ESSLC_DRAW_PATH_DIRECT, ESSLC_DRAW_PATH_LOOP};
}

bool Drawer::try_draw(esslc_draw_path path, const Job& job) {
  switch (path) {
    case ESSLC_DRAW_PATH_INDIRECT: return indirect_.try_draw(job);
    case ESSLC_DRAW_PATH_DIRECT: return direct_.try_draw(job);
    case ESSLC_DRAW_PATH_LOOP: return loop_.try_draw(job);
    case ESSLC_DRAW_PATH_NONE: break;
  }
  return false;
}

void Drawer::set_divisor(gl::Uint index, gl::Uint divisor) const {
  check_divisor_index(index);
  driver_.vertex_attrib_divisor(index, divisor);
}

gl::Uint Drawer::divisor(gl::Uint index) const {
  check_divisor_index(index);
  return driver_.attribute_state(index, gl::vertex_attrib_array_divisor);
}

void Drawer::check_divisor_index(gl::Uint index) const {
  if (index >= driver_.attribute_count) {
    refuse(ESSLC_DRAW_INVALID_VALUE, "there is no attribute %u: this GL context has %u", index,
           driver_.attribute_count);
  }
  require_feature(driver_.vertex_attrib_divisor, "attribute divisors");
  check_vertex_array_is_bound(driver_);
}

}  // namespace esslc::draw
