#include "translator/bridge/foreign/vulkan.h"

#include <algorithm>
#include <charconv>

#include "translator/base/format.h"

namespace esslc::foreign {
namespace {

constexpr int max_draw_buffers = 8;

bool is_vulkan_keyword(Spelling name) {
  return name.is_one_of("sampler", "samplerShadow", "texture1D", "texture1DArray", "texture2D",
                        "texture2DArray", "texture2DMS", "texture2DMSArray", "texture2DRect",
                        "texture3D", "textureBuffer", "textureCube", "textureCubeArray",
                        "subpassInput", "subpassInputMS");
}

constexpr std::string_view lookups[] = {"texture",        "textureProj", "textureLod",
                                        "textureProjLod", "textureGrad", "textureProjGrad"};

// Of texture2DProjLod, shadow1D or textureCubeGradARB, the name since GLSL 1.30.
std::optional<std::string_view> modern_lookup(std::string_view name) {
  const auto drop_any = [&](std::initializer_list<std::string_view> starts) {
    const auto* found = std::ranges::find_if(
        starts, [&](std::string_view start) { return name.starts_with(start); });
    if (found != starts.end()) name.remove_prefix(found->size());
    return found != starts.end();
  };
  if (!drop_any({"texture", "shadow"}) ||
      !drop_any({"1D", "2DRect", "2DArray", "2D", "3D", "Cube"})) {
    return std::nullopt;
  }
  if (name.ends_with("ARB")) name.remove_suffix(3);
  const auto* found = std::ranges::find(lookups, "texture" + std::string(name));
  return found == std::end(lookups) ? std::nullopt : std::optional(*found);
}

class Port {
 public:
  explicit Port(Rewrite& rewrite) : rewrite_(rewrite), shader_(rewrite.shader) {}

  void run() {
    rewrite_.replace(0, fmt::format("#version {}{}", std::max(shader_.version, oldest_for_spirv),
                                    shader_.is_es ? " es" : ""));
    for (const Spelling name : shader_.words()) {
      if (!may_change(name)) continue;
      const bool is_users_function = shader_.declares_function(name);
      for (const std::size_t i : shader_.find_all(name)) port_name(i, is_users_function);
    }
    reverse_winding();
    declare_output("gl_FragColor", "");
    declare_output("gl_FragData", fmt::format("[{}]", frag_data_length()));
  }

 private:
  static bool may_change(Spelling name) {
    return name.starts_with("texture") || name.starts_with("shadow") || is_vulkan_keyword(name) ||
           name.is_one_of("shared", "packed", "attribute", "varying");
  }

  void port_name(std::size_t index, bool is_users_function) {
    const Spelling name = shader_[index];
    const bool is_users = shader_[index + 1] != "(" || is_users_function;
    const std::optional<std::string_view> lookup = modern_lookup(name);
    if (shader_.is_in_layout(index)) {
      if (name == "shared" || name == "packed") rewrite_.replace(index, "std140");
    } else if (name == "attribute" || name == "varying") {
      rewrite_.replace(index, name == "varying" && shader_.stage == Stage::vertex ? "out" : "in");
    } else if (lookup && !is_users) {
      rewrite_.replace(index, std::string(*lookup));
      // The old functions give a colour, with the result as its luminance.
      if (name.starts_with("shadow")) {
        rewrite_.surround(index, shader_.closer_of(index + 1), "vec4(vec3(", "), 1.0)");
      }
    } else if (is_users && is_taken(index)) {
      rewrite_.rename(index);
    }
  }

  bool is_taken(std::size_t index) const {
    const Spelling name = shader_[index];
    // A user's `texture` function is an overload of the built-in one.
    if (is_modern_lookup(name)) return shader_[index + 1] != "(";
    return is_vulkan_keyword(name);
  }

  // Vulkan puts the origin of a patch at its upper left, which mirrors each triangle.
  void reverse_winding() {
    if (shader_.stage != Stage::tess_evaluation) return;
    for (std::size_t i = 0; i < shader_.size(); ++i) {
      if (shader_.is_layout_qualifier(i) && shader_[i].is_one_of("cw", "ccw")) {
        rewrite_.replace(i, shader_[i] == "cw" ? "ccw" : "cw");
      }
    }
    if (shader_.find_in_layout("cw") == shader_.size()) rewrite_.append("layout(cw) in;\n");
  }

  void declare_output(std::string_view builtin, std::string_view length) {
    const std::string name = fmt::format("esslc_{}", builtin.substr(3));
    rewrite_.declare_before(shader_.find(builtin), fmt::format("out vec4 {}{};\n", name, length));
    rewrite_.replace_all(builtin, name);
  }

  int frag_data_length() const {
    int length = 1;
    for (const std::size_t i : shader_.find_all("gl_FragData")) {
      const Spelling subscript = shader_[i + 2];
      int last = max_draw_buffers - 1;
      if (shader_[i + 3] == "]") {
        std::from_chars(subscript.data(), subscript.data() + subscript.size(), last);
      }
      length = std::max(length, last + 1);
    }
    return length;
  }

  Rewrite& rewrite_;
  const Shader& shader_;
};

}  // namespace

std::optional<std::size_t> find_vulkan_syntax(const Shader& shader) {
  std::size_t first = std::min(shader.find("gl_VertexIndex"), shader.find("gl_InstanceIndex"));
  for (const std::string_view qualifier :
       {"set", "push_constant", "constant_id", "input_attachment_index", "local_size_x_id",
        "buffer_reference"}) {
    first = std::min(first, shader.find_in_layout(qualifier));
  }
  if (shader.stage >= Stage::ray_generation) first = std::min(first, shader.find("main"));
  return first < shader.size() ? std::optional(first) : std::nullopt;
}

bool is_modern_lookup(std::string_view name) { return std::ranges::count(lookups, name) != 0; }

void port_to_vulkan(Rewrite& rewrite) { Port(rewrite).run(); }

}  // namespace esslc::foreign
