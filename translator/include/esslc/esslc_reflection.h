// The C API's reflection, which mirrors <esslc/reflection.h>. It declares only types, so it needs
// no library. <esslc/esslc.h> includes it.
//
// An embedded header carries a copy of this file, which `#pragma once` would not recognise.
#ifndef ESSLC_REFLECTION_TYPES
#define ESSLC_REFLECTION_TYPES 1

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
// C lets any int stand for an enum. This does the same in C++, so that the library can refuse it.
#define ESSLC_ANY_INT : int
#else
#define ESSLC_ANY_INT
#endif

// In place of a location, a binding, an offset or a slot: there is none.
#define ESSLC_NONE UINT32_MAX

// NOLINTBEGIN(performance-enum-size)

// WebGL has vertex and fragment shaders. The others are for the GLSL that the bridge takes.
typedef enum esslc_stage ESSLC_ANY_INT {
  ESSLC_STAGE_UNKNOWN,
  ESSLC_STAGE_VERTEX,
  ESSLC_STAGE_FRAGMENT,
  ESSLC_STAGE_TESS_CONTROL,
  ESSLC_STAGE_TESS_EVALUATION,
  ESSLC_STAGE_GEOMETRY,
  ESSLC_STAGE_COMPUTE,
  ESSLC_STAGE_TASK,
  ESSLC_STAGE_MESH,
  ESSLC_STAGE_RAY_GENERATION,
  ESSLC_STAGE_INTERSECTION,
  ESSLC_STAGE_ANY_HIT,
  ESSLC_STAGE_CLOSEST_HIT,
  ESSLC_STAGE_MISS,
  ESSLC_STAGE_CALLABLE,
} esslc_stage;

typedef enum esslc_target ESSLC_ANY_INT {
  ESSLC_TARGET_ESSL,  // the input's own version
  ESSLC_TARGET_ESSL100,
  ESSLC_TARGET_ESSL300,
  ESSLC_TARGET_GLSL120,
  ESSLC_TARGET_GLSL150,
  ESSLC_TARGET_GLSL330,
  ESSLC_TARGET_GLSL410,
  ESSLC_TARGET_GLSL460,
  ESSLC_TARGET_SPIRV,
  ESSLC_TARGET_HLSL,
  ESSLC_TARGET_MSL,
  ESSLC_TARGET_WGSL,
} esslc_target;

typedef enum esslc_parameter_source ESSLC_ANY_INT {
  ESSLC_PARAMETER_NATIVE,
  ESSLC_PARAMETER_UNIFORM,
  ESSLC_PARAMETER_NATIVE_PLUS_UNIFORM,
  ESSLC_PARAMETER_ATTRIBUTE,
  ESSLC_PARAMETER_PUSH_CONSTANT,
  ESSLC_PARAMETER_CONSTANT_BUFFER,
  ESSLC_PARAMETER_NATIVE_OR_UNIFORM,
} esslc_parameter_source;

typedef enum esslc_front_face ESSLC_ANY_INT {
  ESSLC_FRONT_FACE_COUNTER_CLOCKWISE,
  ESSLC_FRONT_FACE_CLOCKWISE,
} esslc_front_face;

typedef enum esslc_entry_kind ESSLC_ANY_INT {
  ESSLC_ENTRY_BUFFER,
  ESSLC_ENTRY_TEXTURE,
  ESSLC_ENTRY_SAMPLER,
} esslc_entry_kind;

typedef enum esslc_scalar_type ESSLC_ANY_INT {
  ESSLC_SCALAR_NONE,
  ESSLC_SCALAR_BOOLEAN,  // four bytes in a block
  ESSLC_SCALAR_INT32,
  ESSLC_SCALAR_UINT32,
  ESSLC_SCALAR_FLOAT32,
  ESSLC_SCALAR_FLOAT16,
  ESSLC_SCALAR_FLOAT64,
  ESSLC_SCALAR_INT8,
  ESSLC_SCALAR_UINT8,
  ESSLC_SCALAR_INT16,
  ESSLC_SCALAR_UINT16,
  ESSLC_SCALAR_INT64,
  ESSLC_SCALAR_UINT64,
} esslc_scalar_type;

typedef enum esslc_texture_shape ESSLC_ANY_INT {
  ESSLC_SHAPE_NONE,
  ESSLC_SHAPE_LINE,    // 1D
  ESSLC_SHAPE_FLAT,    // 2D
  ESSLC_SHAPE_VOLUME,  // 3D
  ESSLC_SHAPE_CUBE,
  ESSLC_SHAPE_RECTANGLE,
  ESSLC_SHAPE_BUFFER,
} esslc_texture_shape;

typedef enum esslc_type_kind ESSLC_ANY_INT {
  ESSLC_TYPE_VALUE,          // a scalar, a vector or a matrix
  ESSLC_TYPE_SAMPLER,        // sampler2D: a texture with its sampling state
  ESSLC_TYPE_TEXTURE,        // texture2D
  ESSLC_TYPE_SAMPLER_STATE,  // sampler
  ESSLC_TYPE_IMAGE,          // image2D
  ESSLC_TYPE_SUBPASS_INPUT,
  ESSLC_TYPE_ACCELERATION_STRUCTURE,
  ESSLC_TYPE_OTHER,  // such as a buffer reference
} esslc_type_kind;

// The value that belongs in a uniform which the output adds, or in a draw parameter.
typedef enum esslc_duty ESSLC_ANY_INT {
  ESSLC_DUTY_NONE,
  ESSLC_DUTY_DEPTH_RANGE_NEAR,
  ESSLC_DUTY_DEPTH_RANGE_FAR,
  ESSLC_DUTY_DEPTH_RANGE_DIFF,  // far - near
  ESSLC_DUTY_SAMPLE_COUNT,
  ESSLC_DUTY_VIEW_INDEX,
  ESSLC_DUTY_FRAMEBUFFER_HEIGHT,  // in pixels
  ESSLC_DUTY_SAMPLER_STATE,       // TEXTURE_WRAP_S, _T, _R and TEXTURE_MIN_FILTER, as in WebGL
  ESSLC_DUTY_DRAW_INDEX,
  ESSLC_DUTY_BASE_VERTEX,  // 0 in a draw without indices
  ESSLC_DUTY_BASE_INSTANCE,
  ESSLC_DUTY_FIRST_VERTEX,  // the base vertex in a draw with indices
  ESSLC_DUTY_FIRST_INSTANCE,
} esslc_duty;

// The first eight have the numbers of VkDescriptorType.
typedef enum esslc_descriptor_kind ESSLC_ANY_INT {
  ESSLC_DESCRIPTOR_SAMPLER,
  ESSLC_DESCRIPTOR_COMBINED_IMAGE_SAMPLER,  // in HLSL and MSL, the two have the same slot
  ESSLC_DESCRIPTOR_SAMPLED_IMAGE,
  ESSLC_DESCRIPTOR_STORAGE_IMAGE,
  ESSLC_DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
  ESSLC_DESCRIPTOR_STORAGE_TEXEL_BUFFER,
  ESSLC_DESCRIPTOR_UNIFORM_BUFFER,
  ESSLC_DESCRIPTOR_STORAGE_BUFFER,
  ESSLC_DESCRIPTOR_INPUT_ATTACHMENT,
  ESSLC_DESCRIPTOR_ACCELERATION_STRUCTURE,
} esslc_descriptor_kind;

// An optional feature of a Vulkan or WebGPU device.
typedef enum esslc_device_feature ESSLC_ANY_INT {
  ESSLC_FEATURE_BUFFER_DEVICE_ADDRESS,
  ESSLC_FEATURE_WEBGPU_CLIP_DISTANCES,
  ESSLC_FEATURE_WEBGPU_DUAL_SOURCE_BLENDING,
  ESSLC_FEATURE_DUAL_SRC_BLEND,
  ESSLC_FEATURE_GEOMETRY_SHADER,
  ESSLC_FEATURE_IMAGE_CUBE_ARRAY,
  ESSLC_FEATURE_LARGE_POINTS,
  ESSLC_FEATURE_MULTI_VIEWPORT,
  ESSLC_FEATURE_MULTIVIEW,
  ESSLC_FEATURE_RUNTIME_DESCRIPTOR_ARRAY,
  ESSLC_FEATURE_SAMPLE_RATE_SHADING,
  ESSLC_FEATURE_SHADER_BUFFER_INT64_ATOMICS,
  ESSLC_FEATURE_SHADER_CLIP_DISTANCE,
  ESSLC_FEATURE_SHADER_CULL_DISTANCE,
  ESSLC_FEATURE_SHADER_DRAW_PARAMETERS,
  ESSLC_FEATURE_SHADER_FLOAT16,
  ESSLC_FEATURE_SHADER_FLOAT64,
  ESSLC_FEATURE_SHADER_IMAGE_GATHER_EXTENDED,
  ESSLC_FEATURE_SHADER_INPUT_ATTACHMENT_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_INPUT_ATTACHMENT_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_SHADER_INT16,
  ESSLC_FEATURE_SHADER_INT64,
  ESSLC_FEATURE_SHADER_INT8,
  ESSLC_FEATURE_SHADER_OUTPUT_LAYER,
  ESSLC_FEATURE_SHADER_OUTPUT_VIEWPORT_INDEX,
  ESSLC_FEATURE_SHADER_RESOURCE_MIN_LOD,
  ESSLC_FEATURE_SHADER_RESOURCE_RESIDENCY,
  ESSLC_FEATURE_SHADER_SAMPLED_IMAGE_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_SAMPLED_IMAGE_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_SHADER_STORAGE_BUFFER_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_SHADER_STORAGE_IMAGE_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_STORAGE_IMAGE_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_SHADER_STORAGE_IMAGE_MULTISAMPLE,
  ESSLC_FEATURE_SHADER_STORAGE_IMAGE_READ_WITHOUT_FORMAT,
  ESSLC_FEATURE_SHADER_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT,
  ESSLC_FEATURE_SHADER_STORAGE_TEXEL_BUFFER_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_STORAGE_TEXEL_BUFFER_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_SHADER_TESSELLATION_AND_GEOMETRY_POINT_SIZE,
  ESSLC_FEATURE_SHADER_UNIFORM_BUFFER_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_UNIFORM_BUFFER_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_SHADER_UNIFORM_TEXEL_BUFFER_ARRAY_DYNAMIC_INDEXING,
  ESSLC_FEATURE_SHADER_UNIFORM_TEXEL_BUFFER_ARRAY_NON_UNIFORM_INDEXING,
  ESSLC_FEATURE_STORAGE_BUFFER_16BIT_ACCESS,
  ESSLC_FEATURE_STORAGE_BUFFER_8BIT_ACCESS,
  ESSLC_FEATURE_STORAGE_INPUT_OUTPUT16,
  ESSLC_FEATURE_STORAGE_PUSH_CONSTANT16,
  ESSLC_FEATURE_STORAGE_PUSH_CONSTANT8,
  ESSLC_FEATURE_TESSELLATION_SHADER,
  ESSLC_FEATURE_UNIFORM_AND_STORAGE_BUFFER_16BIT_ACCESS,
  ESSLC_FEATURE_UNIFORM_AND_STORAGE_BUFFER_8BIT_ACCESS,
  ESSLC_FEATURE_VARIABLE_POINTERS,
  ESSLC_FEATURE_VARIABLE_POINTERS_STORAGE_BUFFER,
  ESSLC_FEATURE_VULKAN_MEMORY_MODEL,
  ESSLC_FEATURE_VULKAN_MEMORY_MODEL_DEVICE_SCOPE,
} esslc_device_feature;

// NOLINTEND(performance-enum-size)

// The stages in which `main` reaches something.
typedef struct esslc_stage_use {
  bool vertex;
  bool fragment;
  uint32_t mask;  // 1 << esslc_stage, for those two and for the stages of other GLSL
} esslc_stage_use;

// A variable's type, or that of an array's elements.
typedef struct esslc_data_type {
  esslc_type_kind kind;
  esslc_scalar_type scalar;  // of a value's components, or of a texel's
  uint8_t columns;           // mat2x3 has 2 columns and 3 rows, and vec3 has 3 rows
  uint8_t rows;
  esslc_texture_shape shape;
  bool is_layered;  // sampler2DArray
  bool is_shadow;
  bool is_multisampled;
} esslc_data_type;

// What every variable has. A struct is listed member by member.
typedef struct esslc_variable {
  const char* name;           // as WebGL gives it: "lights[0].colour", "bones[0]"
  const char* output_name;    // the same in the translated shader
  const char* type;           // "vec3", "sampler2D"
  const char* precision;      // "highp", or "" for a type that has none
  uint32_t size;              // an array's length
  esslc_data_type data_type;  // the same as `type`
} esslc_variable;

typedef struct esslc_attribute {
  esslc_variable variable;
  uint32_t location;  // or ESSLC_NONE
} esslc_attribute;

typedef struct esslc_varying {
  esslc_variable variable;
  uint32_t location;          // or ESSLC_NONE
  uint32_t component;         // in SPIR-V and WGSL, where many small varyings share locations
  const char* interpolation;  // "smooth", "flat" or "noperspective"
  bool is_invariant;
} esslc_varying;

typedef struct esslc_fragment_output {
  esslc_variable variable;
  uint32_t location;
  uint32_t index;  // 1 for the second source of dual-source blending
} esslc_fragment_output;

// Where a block or a sampler is bound in SPIR-V, HLSL, MSL or WGSL.
typedef struct esslc_binding {
  uint32_t set;
  uint32_t binding;
  uint32_t slot;             // HLSL's register or MSL's index, or ESSLC_NONE
  uint32_t count;            // of its descriptors or slots
  uint32_t sampler_binding;  // in WGSL, where a sampler's texture is at `binding`; or ESSLC_NONE
} esslc_binding;

// A uniform's place in its block, in bytes, by the std140 rules.
typedef struct esslc_block_member {
  const char* block;
  uint32_t offset;
  uint32_t array_stride;   // 0 unless it is an array
  uint32_t matrix_stride;  // 0 unless it is a matrix
  bool is_row_major;
} esslc_block_member;

typedef struct esslc_uniform {
  esslc_variable variable;
  esslc_stage_use stages;
  const esslc_block_member* member;  // or NULL
  const esslc_binding* binding;      // of a sampler, or NULL
  const char* duty;  // of one that the output adds: what the host must put there; else ""
  const double* default_value;  // what its initialiser gives each component
  size_t default_count;         // 0 if it has none
  esslc_duty duty_kind;         // the same as `duty`
} esslc_uniform;

typedef struct esslc_uniform_block {
  const char* name;
  const char* output_name;
  uint32_t size;         // in bytes, to the end of the last member, as a browser gives it
  uint32_t padded_size;  // a multiple of 16: a buffer of this size suits every API
  const char* layout;    // "std140"; for "shared" and "packed", only a GL driver knows the offsets
  esslc_stage_use stages;
  const esslc_binding* binding;  // or NULL
  bool holds_loose_uniforms;     // it was made for a target other than GLSL
  bool is_storage;               // a `buffer` block, which other versions of GLSL have
} esslc_uniform_block;

// Where the output finds gl_DrawID, gl_BaseVertex, gl_BaseInstance or, in HLSL, the start of
// gl_VertexID, gl_VertexIndex or gl_InstanceIndex.
typedef struct esslc_draw_parameter {
  const char* builtin;  // "gl_DrawID"
  esslc_parameter_source source;
  const char* name;      // of the uniform, the attribute or the buffer's member
  uint32_t location;     // of the attribute, or ESSLC_NONE
  uint32_t offset;       // in the push constants or the constant buffer, or ESSLC_NONE
  uint32_t slot;         // of the constant buffer, or ESSLC_NONE
  const char* duty;      // what the host must do, in a sentence
  esslc_duty duty_kind;  // the value, which a native source has without help
} esslc_draw_parameter;

// One binding of a descriptor set or a bind group, or a run of slots in HLSL and MSL.
typedef struct esslc_descriptor {
  const char* name;  // of the block or the sampler: "esslc_Uniforms", "maps[0]"
  esslc_descriptor_kind kind;
  uint32_t set;
  uint32_t binding;  // in HLSL and MSL, the first slot
  uint32_t count;    // 0 for an array without a size
  esslc_stage_use stages;
  uint32_t size;              // of a buffer, padded
  esslc_data_type data_type;  // of anything else
} esslc_descriptor;

typedef struct esslc_renamed_name {
  const char* name;
  const char* output_name;
} esslc_renamed_name;

// The next four structs are for WGSL, and their strings are WebGPU's own.

// A limit of the device that must be higher than WebGPU's default.
typedef struct esslc_device_limit {
  const char* name;  // "maxInterStageShaderVariables"
  uint32_t value;
} esslc_device_limit;

// An entry of a bind group layout.
typedef struct esslc_layout_entry {
  const char* name;  // of the block or the sampler: "Lights[1]", "maps[2]"
  uint32_t set;
  uint32_t binding;
  esslc_stage_use stages;
  esslc_entry_kind kind;
  const char* type;            // "uniform"; a texture's sample type; a sampler's binding type
  const char* view_dimension;  // of a texture, else ""
  uint32_t min_binding_size;   // of a buffer, as is the next
  bool has_dynamic_offset;
} esslc_layout_entry;

// An attribute, a column of one that is a matrix, or the draw ID.
typedef struct esslc_vertex_attribute {
  const char* name;
  uint32_t shader_location;
  const char* format;  // "float32x3": the one that has just the shader's type
} esslc_vertex_attribute;

// A colour attachment that the fragment shader writes.
typedef struct esslc_color_target {
  uint32_t location;
  const char* sample_type;  // "float", "sint" or "uint"
} esslc_color_target;

// What a SPIR-V, HLSL, MSL or WGSL shader cannot correct, and so leaves to the host.
typedef struct esslc_pipeline_state {
  const char* entry_point;
  esslc_front_face front_face;       // to set where WebGL's default is wanted
  bool needs_last_provoking_vertex;  // some varying is flat
  uint32_t push_constant_size;
  const char* const* device_features;  // by the API's names: "shaderDrawParameters"
  size_t device_feature_count;
  // Only for WGSL.
  const esslc_device_limit* device_limits;
  size_t device_limit_count;
  const esslc_layout_entry* layout_entries;  // sorted by set, then by binding
  size_t layout_entry_count;
  const esslc_vertex_attribute* vertex_attributes;
  size_t vertex_attribute_count;
  const esslc_color_target* color_targets;
  size_t color_target_count;
  // For every target: the same as `device_features`, and as many.
  const esslc_device_feature* features;
} esslc_pipeline_state;

// Only what is active is listed. It is empty without esslc_options_set_reflect.
typedef struct esslc_reflection {
  const esslc_attribute* attributes;
  size_t attribute_count;
  const esslc_uniform* uniforms;
  size_t uniform_count;
  const esslc_uniform_block* blocks;
  size_t block_count;
  const esslc_varying* varyings;
  size_t varying_count;
  const esslc_fragment_output* outputs;
  size_t output_count;
  const esslc_draw_parameter* draw_parameters;
  size_t draw_parameter_count;
  const esslc_renamed_name* renamed;
  size_t renamed_count;
  uint32_t view_count;                   // layout(num_views = N)
  const esslc_pipeline_state* pipeline;  // for SPIR-V, HLSL, MSL and WGSL, else NULL
  const esslc_descriptor* descriptors;   // all that is bound, by set, then by binding
  size_t descriptor_count;
} esslc_reflection;

#endif  // ESSLC_REFLECTION_TYPES
