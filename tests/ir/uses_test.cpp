#include "translator/ir/uses.h"

#include "tests/ir/parsed.h"

namespace esslc::test {
namespace {

using ir::Feature;
using ir::Features;

TEST_CASE("callees, globals and writes are listed once each") {
  Parsed shader(R"(
      uniform float gain;
      float total;
      float scaled(float x) { x *= gain; return x * gain; }
      void split(out float whole) { modf(total, whole); }
      void main() { split(total); total = scaled(scaled(total)); })");
  const auto uses = [&](std::string_view name) {
    return ir::uses_of(shader.module(), shader.function(name));
  };
  CHECK(uses("scaled").globals == std::vector{shader.variable_id("gain")});
  CHECK(uses("scaled").written == std::vector{shader.variable_id("x")});
  CHECK_FALSE(uses("scaled").has_side_effects);
  CHECK(uses("split").written == std::vector{shader.variable_id("whole")});
  CHECK(uses("split").has_side_effects);
  CHECK(uses("main").callees ==
        std::vector{shader.function_id("scaled"), shader.function_id("split")});
  CHECK(uses("main").written == std::vector{shader.variable_id("total")});
}

TEST_CASE("each feature is found, and no other") {
  const auto features_in = [](const std::string& body) {
    Parsed shader(
        "uniform vec3 v; uniform int i; uniform lowp isampler2D ids; "
        "uniform lowp sampler2DShadow depths; void main() {" +
        body + "}");
    return ir::uses_of(shader.module(), shader.function("main")).features;
  };
  CHECK(features_in("v[1]; dFdx(v);") == Features{});
  CHECK(features_in("texelFetch(ids, ivec2(0), 0);") == Features{Feature::texel_fetch});
  CHECK(features_in("v[i];") == Features{Feature::dynamic_index});
  CHECK(features_in("int n;") == Features{Feature::uninitialised_local});
  CHECK(features_in("int n = i; n++ + n;") == Features{Feature::nested_side_effect});
  CHECK(features_in("switch (i) { default: break; }") == Features{Feature::switch_statement});
  CHECK(features_in("discard;") == Features{Feature::discard_statement});
  CHECK(features_in("dFdy(v);") == Features{Feature::y_derivative});
  CHECK(features_in("atanh(v);") == Features{Feature::inverse_hyperbolic});
  CHECK(features_in("texture(ids, v.xy);") == Features{Feature::integer_look_up});
  CHECK(features_in("texture(depths, v);") == Features{Feature::shadow_look_up});
  CHECK(features_in("textureProj(ids, v);") ==
        Features{Feature::integer_look_up, Feature::projective_look_up});
}

TEST_CASE("notes can be made again after a rewrite") {
  Parsed shader(R"(
      uniform vec4 values;
      uniform int before, after;
      out float result;
      void main() { result = values[before]; })");
  ir::Module& module = shader.module();
  ir::Function& main = shader.function("main");

  shader.node(ir::Op::index).operand(1) = module.add_reference(shader.variable_id("after"));
  ir::note_uses(module, main);
  CHECK(std::ranges::count(main.globals, shader.variable_id("before")) == 0);
  CHECK(shader.variable("after").is_active);

  shader.node(ir::Op::index).operand(1) = module.add_scalar(int_type, {0});
  ir::note_uses(module, main);
  CHECK(main.features.empty());
}

}  // namespace
}  // namespace esslc::test
