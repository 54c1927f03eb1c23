// Mesa's glMultiDraw* has three faults, which this path steps around or declines:
//   1. If the first count is 0, nothing is drawn.
//   2. With primitive restart on, gl_DrawID is 0 in every draw.
//   3. Under the threaded context, gl_DrawID starts again part of the way through.
#include <algorithm>

#include "builtins/draw/paths.h"

namespace esslc::draw {
namespace {

bool has_entry_point(const Driver& driver, Lists lists) {
  switch (lists) {
    case Lists::plain: return driver.multi_draw_arrays && driver.multi_draw_elements;
    case Lists::instanced:
      return driver.multi_draw_arrays_instanced && driver.multi_draw_elements_instanced;
    case Lists::based: return driver.multi_draw_arrays_based && driver.multi_draw_elements_based;
  }
  return false;
}

// Where the call that starts at draw `begin` must end. If Mesa may cut the call, any empty draw
// may become a first one.
gl::Int end_of_part(const Driver& driver, const Batch& batch, gl::Int begin) {
  if (!driver.may_split_multi_draws) return batch.size;
  return static_cast<gl::Int>(std::find(batch.counts + begin, batch.counts + batch.size, 0) -
                              batch.counts);
}

}  // namespace

bool DirectPath::can_draw(const Job& job) const {
  const Program& program = job.program;
  if (!has_entry_point(driver_, job.batch.lists)) return false;
  if (program.attribute != absent || job.needs_base_uniforms()) return false;
  if (!program.has_built_in) return program.uniform == absent;
  if (!driver_.is_mesa) return true;
  // Skipping an empty first draw takes the uniform, to make up for the lost index.
  const bool can_start = job.batch.counts[0] != 0 || program.uniform != absent;
  return can_start && !job.restarts && !driver_.may_split_multi_draws;
}

bool DirectPath::try_draw(const Job& job) {
  if (!can_draw(job)) return false;
  const Batch& batch = job.batch;
  if (batch.is_indexed()) {
    offsets_.resize(batch.size);
    std::transform(batch.starts, batch.starts + batch.size, offsets_.begin(), gl::as_pointer);
  }
  ScopedUniforms uniforms(driver_, job.program);
  for (gl::Int begin = 0; begin < batch.size;) {
    if (driver_.is_mesa && batch.counts[begin] == 0) {
      ++begin;
      continue;
    }
    const gl::Int end = end_of_part(driver_, batch, begin);
    uniforms.draw_id.set(begin);
    draw_part(batch, begin, end);
    begin = end;
  }
  return true;
}

void DirectPath::draw_part(const Batch& batch, gl::Int begin, gl::Int end) const {
  const gl::Enum mode = batch.mode;
  const gl::Int* counts = batch.counts + begin;
  const gl::Int size = end - begin;
  if (batch.is_indexed()) {
    const gl::Enum type = batch.index_type;
    const void* const* offsets = offsets_.data() + begin;
    switch (batch.lists) {
      case Lists::plain: return driver_.multi_draw_elements(mode, counts, type, offsets, size);
      case Lists::instanced:
        return driver_.multi_draw_elements_instanced(mode, counts, type, offsets,
                                                     batch.instance_counts + begin, size);
      case Lists::based:
        return driver_.multi_draw_elements_based(
            mode, counts, type, offsets, batch.instance_counts + begin, batch.base_vertices + begin,
            batch.base_instances + begin, size);
    }
  }
  const gl::Int* firsts = batch.starts + begin;
  switch (batch.lists) {
    case Lists::plain: return driver_.multi_draw_arrays(mode, firsts, counts, size);
    case Lists::instanced:
      return driver_.multi_draw_arrays_instanced(mode, firsts, counts,
                                                 batch.instance_counts + begin, size);
    case Lists::based:
      return driver_.multi_draw_arrays_based(mode, firsts, counts, batch.instance_counts + begin,
                                             batch.base_instances + begin, size);
  }
}

}  // namespace esslc::draw
