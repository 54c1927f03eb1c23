#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/enums.h>
#include <esslc/reflection_enums.h>

namespace esslc {

// The stages in which `main` reaches something.
struct StageUse {
  bool vertex = false;
  bool fragment = false;
  std::uint16_t others = 0;  // bit N for the Stage with number N, which other versions of GLSL have

  constexpr bool has(Stage stage) const {
    if (stage == Stage::vertex) return vertex;
    return stage == Stage::fragment ? fragment : (others >> static_cast<int>(stage) & 1) != 0;
  }
};

// What every variable has. A struct is listed member by member.
struct ReflectedVariable {
  std::string name;         // as WebGL gives it: "lights[0].colour", "bones[0]"
  std::string output_name;  // the same in the translated shader; it differs if a part was renamed
  std::string type;         // "vec3", "sampler2D"
  std::string precision;    // "highp", or empty for a type that has none
  std::uint32_t size = 1;   // an array's length
  DataType data_type;       // the same as `type`
};

// A location is the shader's own, or the one that SPIR-V, HLSL, MSL and WGSL output assigns.
struct Attribute : ReflectedVariable {
  std::optional<std::uint32_t> location;
};

struct Varying : ReflectedVariable {
  std::optional<std::uint32_t> location;
  std::uint32_t component = 0;  // in SPIR-V and WGSL, where many small varyings share locations
  std::string interpolation;    // "smooth", "flat" or "noperspective"
  bool is_invariant = false;
};

struct FragmentOutput : ReflectedVariable {
  std::uint32_t location = 0;
  std::uint32_t index = 0;  // 1 for the second source of dual-source blending
};

// Where a block or a sampler is bound in SPIR-V, HLSL, MSL or WGSL.
struct Binding {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::uint32_t count = 1;            // of its descriptors or slots
  std::optional<std::uint32_t> slot;  // HLSL's register or MSL's index, among those of its kind
  // In WGSL a sampler is two resources: its texture is at `binding`, and its state is here.
  std::optional<std::uint32_t> sampler_binding;
};

// A uniform's place in its block, in bytes, by the std140 rules.
struct BlockMember {
  std::string block;  // "Lights[0]" if the block is an array: its elements are laid out alike
  std::uint32_t offset = 0;
  std::uint32_t array_stride = 0;   // 0 unless it is an array
  std::uint32_t matrix_stride = 0;  // 0 unless it is a matrix
  bool is_row_major = false;        // false unless it is a matrix
};

struct Uniform : ReflectedVariable {
  StageUse stages;
  std::optional<BlockMember> member;  // also of a loose uniform, where the target gathers those
  std::optional<Binding> binding;     // of a sampler
  std::string duty;                   // of one that the output adds: what the host must put there
  // What its initialiser gives each component, in the order of `glUniform`. Empty if it has none.
  std::vector<double> default_value;
  Duty duty_kind = Duty::none;  // the same as `duty`
};

// An array of blocks is listed element by element: "Lights[0]", "Lights[1]".
struct UniformBlock {
  std::string name;
  std::string output_name;
  std::uint32_t size = 0;         // in bytes, to the end of the last member, as a browser gives it
  std::uint32_t padded_size = 0;  // a multiple of 16: a buffer of this size suits every API
  std::string layout = "std140";  // for "shared" and "packed", only a GL driver knows the offsets
  StageUse stages;
  std::optional<Binding> binding;
  bool holds_loose_uniforms = false;  // it was made for a target other than GLSL
  bool is_storage = false;            // a `buffer` block, which other versions of GLSL have
};

// Where the output finds gl_DrawID, gl_BaseVertex, gl_BaseInstance or, in HLSL, the start of
// gl_VertexID, gl_VertexIndex or gl_InstanceIndex.
struct DrawParameter {
  enum class Source : std::uint8_t {
    native,
    uniform,
    native_plus_uniform,
    attribute,
    push_constant,
    constant_buffer,
    native_or_uniform,
  };

  std::string builtin;  // "gl_DrawID"
  Source source = Source::uniform;
  std::string name;                       // of the uniform, the attribute or the buffer's member
  std::optional<std::uint32_t> location;  // of the attribute
  std::optional<std::uint32_t> offset;    // in the push constants or the constant buffer
  std::optional<std::uint32_t> slot;      // of the constant buffer
  std::string duty;                       // what the host must do, in a sentence
  Duty duty_kind = Duty::none;            // the value, which a `native` source has without help
};

// One binding of a descriptor set or a bind group, or a run of slots in HLSL and MSL.
struct Descriptor {
  std::string name;  // of the block or the sampler: "esslc_Uniforms", "maps[0]"
  DescriptorKind kind = DescriptorKind::uniform_buffer;
  std::uint32_t set = 0;
  std::uint32_t binding = 0;  // in HLSL and MSL, the first slot
  std::uint32_t count = 1;    // 0 for an array without a size
  StageUse stages;
  std::uint32_t size = 0;  // of a buffer, padded
  DataType data_type;      // of anything else
};

struct RenamedName {
  std::string name;
  std::string output_name;
};

// The next four are for WGSL, and their strings are WebGPU's own.

// A limit of the device that must be higher than WebGPU's default.
struct DeviceLimit {
  std::string name;  // "maxInterStageShaderVariables"
  std::uint32_t value = 0;
};

// An entry of a bind group layout.
struct LayoutEntry {
  enum class Kind : std::uint8_t { buffer, texture, sampler };

  std::string name;  // of the block or the sampler: "Lights[1]", "maps[2]"
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  StageUse stages;
  Kind kind = Kind::buffer;
  std::string type;            // "uniform"; a texture's sample type; a sampler's binding type
  std::string view_dimension;  // of a texture
  std::uint32_t min_binding_size = 0;  // of a buffer, as is the next
  bool has_dynamic_offset = false;
};

// An attribute, a column of one that is a matrix, or the draw ID.
struct VertexAttribute {
  std::string name;
  std::uint32_t shader_location = 0;
  std::string format;  // "float32x3": the one that has just the shader's type
};

// A colour attachment that the fragment shader writes.
struct ColorTarget {
  std::uint32_t location = 0;
  std::string sample_type;  // "float", "sint" or "uint"
};

// What a SPIR-V, HLSL, MSL or WGSL shader cannot correct, and so leaves to the host.
struct PipelineState {
  enum class FrontFace : std::uint8_t { counter_clockwise, clockwise };

  std::string entry_point;
  FrontFace front_face = FrontFace::counter_clockwise;  // to set where WebGL's default is wanted
  bool needs_last_provoking_vertex = false;             // some varying is flat
  std::uint32_t push_constant_size = 0;
  // By the API's names: "shaderDrawParameters" in Vulkan, "clip-distances" in WebGPU.
  std::vector<std::string> device_features;

  Target target = Target::spirv;
  // These four are only for WGSL.
  std::vector<DeviceLimit> device_limits;
  std::vector<LayoutEntry> layout_entries;  // sorted by set, then by binding
  std::vector<VertexAttribute> vertex_attributes;
  std::vector<ColorTarget> color_targets;

  std::vector<DeviceFeature> features;  // the same as `device_features`
};

// What a renderer needs to bind a program, or a stage on its own. Only what is active is listed,
// in the order of declaration, the vertex shader's first. A block is active unless it is
// `packed` and unused, and so are all its members.
struct Reflection {
  std::vector<Attribute> attributes;
  std::vector<Uniform> uniforms;
  std::vector<UniformBlock> blocks;
  std::vector<Varying> varyings;
  std::vector<FragmentOutput> outputs;
  std::vector<DrawParameter> draw_parameters;
  std::vector<RenamedName> renamed;
  std::uint32_t view_count = 0;           // layout(num_views = N)
  std::optional<PipelineState> pipeline;  // for SPIR-V, HLSL, MSL and WGSL
  std::vector<Descriptor> descriptors;    // likewise: all that is bound, by set, then by binding
};

// The enumerator's own spelling: "push_constant", "clockwise".
ESSLC_API std::string_view name_of(DrawParameter::Source source);
ESSLC_API std::string_view name_of(PipelineState::FrontFace face);
ESSLC_API std::string_view name_of(LayoutEntry::Kind kind);

}  // namespace esslc
