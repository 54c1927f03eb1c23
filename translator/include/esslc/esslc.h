// The C API. It mirrors <esslc/compiler.h>, and needs C99.
//
// Strings are UTF-8 and end in a zero, unless a size stands beside them. Nothing that is passed in
// is kept after the call, but for the include reader and its `user` pointer.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <esslc/esslc_reflection.h>
#include <esslc/export.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(performance-enum-size)

typedef enum esslc_profile ESSLC_ANY_INT {
  ESSLC_PROFILE_AUTO,  // webgl1 for ESSL 1.00, webgl2 for 3.00, the bridge for any other version
  ESSLC_PROFILE_WEBGL1,
  ESSLC_PROFILE_WEBGL2,
  ESSLC_PROFILE_GLES,  // without the rules that only WebGL has
} esslc_profile;

// The API that desktop GLSL, or ESSL 3.10 or 3.20, was written for.
typedef enum esslc_api ESSLC_ANY_INT {
  ESSLC_API_AUTO,  // for SPIR-V, HLSL and MSL, Vulkan from GLSL 4.50 and ESSL 3.10 on; else either
  ESSLC_API_OPENGL,
  ESSLC_API_VULKAN,
} esslc_api;

// What gl_DrawID becomes.
typedef enum esslc_draw_id_mode ESSLC_ANY_INT {
  ESSLC_DRAW_ID_MODE_AUTO,  // the native value where the driver has one, plus the uniform
  ESSLC_DRAW_ID_MODE_UNIFORM,
  ESSLC_DRAW_ID_MODE_NATIVE,
  ESSLC_DRAW_ID_MODE_ATTRIBUTE,
} esslc_draw_id_mode;

// Which extensions the page has enabled.
typedef enum esslc_extension_choice ESSLC_ANY_INT {
  ESSLC_EXTENSIONS_NAMED,  // those that an #extension line names, active or not
  ESSLC_EXTENSIONS_ALL,
  ESSLC_EXTENSIONS_LISTED,  // those given to esslc_options_add_extension, which may be none
} esslc_extension_choice;

typedef enum esslc_severity ESSLC_ANY_INT {
  ESSLC_SEVERITY_WARNING,
  ESSLC_SEVERITY_ERROR,
} esslc_severity;

// NOLINTEND(performance-enum-size)

// Options ----------------------------------------------------------------------------------------

// Build it once and use it for many calls. While nobody changes it, threads can share it.
typedef struct esslc_options esslc_options;

// What the GPU offers.
typedef struct esslc_limits {
  int max_vertex_attribs;
  int max_vertex_uniform_vectors;
  int max_fragment_uniform_vectors;
  int max_varying_vectors;
  int max_vertex_output_vectors;
  int max_fragment_input_vectors;
  int max_vertex_texture_image_units;
  int max_texture_image_units;
  int max_combined_texture_image_units;
  int max_draw_buffers;
  int max_dual_source_draw_buffers;
  int max_vertex_uniform_blocks;
  int max_fragment_uniform_blocks;
  int max_uniform_block_size;
  int min_program_texel_offset;
  int max_program_texel_offset;
  int max_clip_distances;
  int max_cull_distances;
  int max_combined_clip_and_cull_distances;
  int max_views;
  int max_samples;
} esslc_limits;

ESSLC_API esslc_limits esslc_limits_desktop(void);  // the default
ESSLC_API esslc_limits esslc_limits_webgl1_minimum(void);
ESSLC_API esslc_limits esslc_limits_webgl2_minimum(void);

typedef struct esslc_include_request {
  const char* name;      // what stands between the quotes or the angle brackets
  const char* includer;  // the name of the file that has the directive
  bool is_angled;
} esslc_include_request;

typedef struct esslc_include_reply esslc_include_reply;

// Calls esslc_include_provide if it has the file, and just returns if it has not.
typedef void (*esslc_include_reader)(void* user, const esslc_include_request* request,
                                     esslc_include_reply* reply);

// Copies the file. `#pragma once` tells files apart by their names.
ESSLC_API void esslc_include_provide(esslc_include_reply* reply, const char* name, const char* text,
                                     size_t size);

// Gives the defaults of the command line, or NULL if memory has run out.
ESSLC_API esslc_options* esslc_options_create(void);
ESSLC_API void esslc_options_destroy(esslc_options* options);

// A setter that fails (a NULL string, a number that is not in its enum, no memory) spoils the
// object: every call that is given it reports that. So there is one place to look for errors.

// What is judged, and how.
ESSLC_API void esslc_options_set_profile(esslc_options* options, esslc_profile profile);
ESSLC_API void esslc_options_set_api(esslc_options* options, esslc_api api);
ESSLC_API void esslc_options_set_extensions(esslc_options* options, esslc_extension_choice choice);
// By WebGL name: "WEBGL_multi_draw". This also chooses ESSLC_EXTENSIONS_LISTED.
ESSLC_API void esslc_options_add_extension(esslc_options* options, const char* name);
ESSLC_API void esslc_options_set_limits(esslc_options* options, const esslc_limits* limits);
// The least that the shader's profile promises, in place of the limits.
ESSLC_API void esslc_options_set_minimum_limits(esslc_options* options, bool on);
ESSLC_API void esslc_options_set_warnings_as_errors(esslc_options* options, bool on);
ESSLC_API void esslc_options_silence_warning(esslc_options* options, const char* code);

// What the preprocessor starts with. Macros are applied in order, and a NULL value means 1.
ESSLC_API void esslc_options_define(esslc_options* options, const char* name, const char* value);
ESSLC_API void esslc_options_undefine(esslc_options* options, const char* name);
ESSLC_API void esslc_options_add_prelude(esslc_options* options, const char* name, const char* text,
                                         size_t size);
// No file outside these folders is ever read.
ESSLC_API void esslc_options_add_include_folder(esslc_options* options, const char* folder);
// The reader replaces the file system and the include folders. NULL brings them back.
ESSLC_API void esslc_options_set_include_reader(esslc_options* options, esslc_include_reader reader,
                                                void* user);
ESSLC_API void esslc_options_set_include_once(esslc_options* options, bool on);

// What is written.
ESSLC_API void esslc_options_set_target(esslc_options* options, esslc_target target);
ESSLC_API void esslc_options_set_draw_id(esslc_options* options, esslc_draw_id_mode mode);
ESSLC_API void esslc_options_set_draw_id_name(esslc_options* options, const char* name);
ESSLC_API void esslc_options_set_guarded(esslc_options* options, bool on);  // on at first
ESSLC_API void esslc_options_set_flip_y(esslc_options* options, bool on);
ESSLC_API void esslc_options_set_minify(esslc_options* options, bool on);
ESSLC_API void esslc_options_set_line_directives(esslc_options* options, bool on);
ESSLC_API void esslc_options_set_reflect(esslc_options* options, bool on);

// Where resources go in SPIR-V, HLSL and MSL. For the last two, ESSLC_NONE takes the first free.
ESSLC_API void esslc_options_set_uniform_bindings(esslc_options* options, uint32_t set,
                                                  uint32_t first_binding);
ESSLC_API void esslc_options_set_sampler_bindings(esslc_options* options, uint32_t set,
                                                  uint32_t first_binding);
ESSLC_API void esslc_options_set_draw_id_slot(esslc_options* options, uint32_t slot);
// What glBindAttribLocation does. A matrix takes the next locations too.
ESSLC_API void esslc_options_set_attribute_location(esslc_options* options, const char* name,
                                                    uint32_t location);

// Diagnostics ------------------------------------------------------------------------------------

// A place in a file that the user wrote.
typedef struct esslc_position {
  const char* file;
  uint32_t line;    // from 1; 0 if the message is about the whole file
  uint32_t column;  // from 1, in characters
  uint32_t length;
  const char* excerpt;  // the source line, clipped if it is long
  size_t excerpt_size;
  uint32_t excerpt_column;  // where `column` falls in the excerpt
} esslc_position;

// A related place: an earlier declaration, a macro's definition, an #include.
typedef struct esslc_note {
  esslc_position position;
  const char* message;
} esslc_note;

typedef struct esslc_diagnostic {
  esslc_severity severity;
  const char* code;  // stable: "undeclared-identifier"
  const char* message;
  esslc_position position;
  const esslc_note* notes;
  size_t note_count;
  const char* help;  // how to mend it, or ""
} esslc_diagnostic;

// The diagnostics as the command prints them, or NULL if memory has run out. Call free() on it.
ESSLC_API char* esslc_render(const esslc_diagnostic* diagnostics, size_t count, bool colour);

// Compiling --------------------------------------------------------------------------------------

// A shader's text. The members after `size` may be left zero.
typedef struct esslc_source {
  const char* name;  // shown in diagnostics; `#include "a"` looks beside it first
  const char* text;
  size_t size;
  esslc_stage stage;  // if unknown, from `#pragma shader_stage(...)` or the name
  // Where the text starts in its file, for a shader that lies inside a page.
  uint32_t first_line;
  uint32_t first_column;
  // Its macros and preludes are this stage's own, after those of the call. The rest is not read.
  const esslc_options* stage_options;
} esslc_source;

// All that it points to lasts until it is destroyed, even if the compiler goes first.
typedef struct esslc_result {
  bool ok;
  esslc_stage stage;
  int version;  // of the input: 100, 300, 450
  const esslc_diagnostic* diagnostics;
  size_t diagnostic_count;
  const char* const* includes;  // the names of the files that were included, each once
  size_t include_count;
  const char* output;  // text with a zero after it, or SPIR-V words, aligned for uint32_t
  size_t output_size;  // in bytes
  esslc_reflection reflection;
  const uint32_t* words;  // `output` if it is SPIR-V, else NULL
  size_t word_count;
} esslc_result;

typedef struct esslc_program_result {
  bool ok;  // both stages are, and they link
  esslc_result vertex;
  esslc_result fragment;
  const esslc_diagnostic* diagnostics;  // from linking
  size_t diagnostic_count;
  esslc_reflection reflection;
} esslc_program_result;

// A program of any stages, such as one with a geometry shader.
typedef struct esslc_stages_result {
  bool ok;                              // every stage is, and they link
  const esslc_result* stages;           // in the order in which they were given
  size_t stage_count;                   // 0 if the call could not be carried out
  const esslc_diagnostic* diagnostics;  // from linking
  size_t diagnostic_count;
  esslc_reflection reflection;
} esslc_stages_result;

// It keeps its memory between calls, so reuse it. One object serves one thread at a time; separate
// objects share nothing.
typedef struct esslc_compiler esslc_compiler;

// Adds HLSL, MSL, and the GLSL that needs glslang. This one function is in esslc::bridge.
typedef struct esslc_bridge esslc_bridge;
ESSLC_API const esslc_bridge* esslc_get_bridge(void);

// `bridge` may be NULL. Gives NULL if memory has run out.
ESSLC_API esslc_compiler* esslc_compiler_create(const esslc_bridge* bridge);
ESSLC_API void esslc_compiler_destroy(esslc_compiler* compiler);

// `options` may be NULL, for the defaults. The result never is: a call that cannot be carried out
// has one error, with the code "invalid-argument", "out-of-memory" or "internal-error".
ESSLC_API const esslc_result* esslc_preprocess(esslc_compiler* compiler, const esslc_source* source,
                                               const esslc_options* options);
ESSLC_API const esslc_result* esslc_bundle(esslc_compiler* compiler, const esslc_source* source,
                                           const esslc_options* options);
ESSLC_API const esslc_result* esslc_check(esslc_compiler* compiler, const esslc_source* source,
                                          const esslc_options* options);
ESSLC_API const esslc_result* esslc_translate(esslc_compiler* compiler, const esslc_source* source,
                                              const esslc_options* options);
ESSLC_API void esslc_result_destroy(const esslc_result* result);

// These link the two stages as well. If they do not link, neither gets output.
ESSLC_API const esslc_program_result* esslc_check_program(esslc_compiler* compiler,
                                                          const esslc_source* vertex,
                                                          const esslc_source* fragment,
                                                          const esslc_options* options);
ESSLC_API const esslc_program_result* esslc_translate_program(esslc_compiler* compiler,
                                                              const esslc_source* vertex,
                                                              const esslc_source* fragment,
                                                              const esslc_options* options);
// Destroys its two stages with it.
ESSLC_API void esslc_program_result_destroy(const esslc_program_result* result);

// The same for any stages of one pipeline, in any order: other GLSL has up to five.
ESSLC_API const esslc_stages_result* esslc_check_stages(esslc_compiler* compiler,
                                                        const esslc_source* stages, size_t count,
                                                        const esslc_options* options);
ESSLC_API const esslc_stages_result* esslc_translate_stages(esslc_compiler* compiler,
                                                            const esslc_source* stages,
                                                            size_t count,
                                                            const esslc_options* options);
ESSLC_API void esslc_stages_result_destroy(const esslc_stages_result* result);

// Names and lists --------------------------------------------------------------------------------

ESSLC_API const char* esslc_version(void);

// The spellings of the command line and of its JSON, or NULL for a number that has none.
ESSLC_API const char* esslc_stage_name(esslc_stage stage);
ESSLC_API const char* esslc_profile_name(esslc_profile profile);
ESSLC_API const char* esslc_api_name(esslc_api api);
ESSLC_API const char* esslc_target_name(esslc_target target);
ESSLC_API const char* esslc_draw_id_mode_name(esslc_draw_id_mode mode);
ESSLC_API const char* esslc_severity_name(esslc_severity severity);
ESSLC_API const char* esslc_parameter_source_name(esslc_parameter_source source);
ESSLC_API const char* esslc_front_face_name(esslc_front_face face);
ESSLC_API const char* esslc_entry_kind_name(esslc_entry_kind kind);
ESSLC_API const char* esslc_scalar_type_name(esslc_scalar_type type);
ESSLC_API const char* esslc_texture_shape_name(esslc_texture_shape shape);
ESSLC_API const char* esslc_type_kind_name(esslc_type_kind kind);
ESSLC_API const char* esslc_duty_name(esslc_duty duty);
ESSLC_API const char* esslc_descriptor_kind_name(esslc_descriptor_kind kind);
ESSLC_API const char* esslc_device_feature_name(esslc_device_feature feature);

// The stage that a file's name tells: sky.vert, SkyVS.glsl. If it tells one, and `stem_size` is not
// NULL, that gets the length of the path before the stage and the suffix.
ESSLC_API esslc_stage esslc_stage_in_name(const char* path, size_t* stem_size);

// The candidate that `word` is most likely a misspelling of, or NULL.
ESSLC_API const char* esslc_closest_spelling(const char* word, const char* const* candidates,
                                             size_t count);

// These call `visit` for each extension that the options take, and each diagnostic that the library
// can give. The strings last for that call. They return false if memory has run out.
ESSLC_API bool esslc_each_extension(void (*visit)(void* user, const char* name), void* user);
ESSLC_API bool esslc_each_diagnostic_kind(void (*visit)(void* user, const char* code,
                                                        esslc_severity severity, const char* text),
                                          void* user);

#ifdef __cplusplus
}
#endif
