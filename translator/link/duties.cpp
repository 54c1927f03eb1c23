#include "translator/link/duties.h"

#include "translator/link/generated_names.h"

namespace esslc::link {
namespace {

constexpr std::string_view depth_range_duty =
    "Set near and far to the viewport's depth range, and diff to far - near.";

struct UniformDuty {
  std::string_view variable;  // in the output
  std::string_view member;
  Duty kind;
  std::string_view text;
};

constexpr UniformDuty uniform_duties[] = {
    {depth_range_name, ".near", Duty::depth_range_near, depth_range_duty},
    {depth_range_name, ".far", Duty::depth_range_far, depth_range_duty},
    {depth_range_name, ".diff", Duty::depth_range_diff, depth_range_duty},
    {sample_count_name, "", Duty::sample_count, "Set it to the framebuffer's number of samples."},
    {view_index_name, "", Duty::view_index,
     "Draw once for each view, with this set to the view's index."},
    {height_name, "", Duty::framebuffer_height, height_duty},
    {state_array_name, "", Duty::sampler_state,
     "Set it to the sampler's TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_WRAP_R (for a shadow "
     "sampler, TEXTURE_COMPARE_FUNC) and TEXTURE_MIN_FILTER, as WebGL numbers them."},
};

Duty duty_kind_of(const DrawParameter& parameter) {
  if (parameter.name == first_vertex_name) return Duty::first_vertex;
  if (parameter.name == first_instance_name) return Duty::first_instance;
  if (parameter.builtin == "gl_DrawID") return Duty::draw_index;
  return parameter.builtin == "gl_BaseVertex" ? Duty::base_vertex : Duty::base_instance;
}

std::string_view duty_text(const DrawParameter& parameter, Api api, const TargetRow& target) {
  if (parameter.duty_kind == Duty::first_vertex) {
    return "Before each draw, put its first vertex in the buffer, or its base vertex if it is "
           "indexed.";
  }
  if (parameter.duty_kind == Duty::first_instance) {
    return "Before each draw, put its first instance in the buffer.";
  }
  switch (parameter.source) {
    case DrawParameter::Source::native:
      return parameter.duty_kind == Duty::base_vertex && api == Api::opengl && !target.is_glsl()
                 ? "In a draw without indices this is the first vertex, where OpenGL has 0."
                 : "None: the driver supplies the value.";
    case DrawParameter::Source::uniform: return "Set the uniform before each draw.";
    case DrawParameter::Source::native_plus_uniform:
      return "Set the uniform to the draw's index before each single draw, and to the first index "
             "before a multi-draw. Where the driver has no gl_DrawID, make only single draws.";
    case DrawParameter::Source::attribute:
      return "Give the attribute the draw's index, for every vertex of the draw.";
    case DrawParameter::Source::push_constant:
      return "Push the value before each draw, and 0 before a plain one.";
    case DrawParameter::Source::constant_buffer:
      return "Put the value in the buffer before each draw, and 0 before a plain one.";
    case DrawParameter::Source::native_or_uniform: break;
  }
  return "If the program has the uniform, set it before each draw.";
}

}  // namespace

void assign_duty(Uniform& uniform) {
  for (const UniformDuty& duty : uniform_duties) {
    if (!uniform.output_name.starts_with(duty.variable) || !uniform.name.ends_with(duty.member)) {
      continue;
    }
    uniform.duty_kind = duty.kind;
    uniform.duty = duty.text;
  }
}

void assign_duty(DrawParameter& parameter, Api api, const TargetRow& target) {
  parameter.duty_kind = duty_kind_of(parameter);
  parameter.duty = duty_text(parameter, api, target);
}

}  // namespace esslc::link
