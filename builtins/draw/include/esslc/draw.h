/* WEBGL_multi_draw and ANGLE_instanced_arrays on GL 2.1 to 4.6 and GLES 2.0 to 3.2, for programs
 * whose gl_DrawID esslc has lowered. It links neither GL nor the translator. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(ESSLC_DRAW_EXPORTS)
#define ESSLC_DRAW_API
#elif defined(_WIN32)
#define ESSLC_DRAW_API __declspec(dllexport)
#else
#define ESSLC_DRAW_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(performance-enum-size): C has no narrower enums. */

/* The values are GL's. */
typedef enum esslc_draw_error {
  ESSLC_DRAW_NO_ERROR = 0,
  ESSLC_DRAW_INVALID_ENUM = 0x0500,
  ESSLC_DRAW_INVALID_VALUE = 0x0501,
  ESSLC_DRAW_INVALID_OPERATION = 0x0502,
  ESSLC_DRAW_OUT_OF_MEMORY = 0x0505
} esslc_draw_error;

/* How a batch reaches the driver. */
typedef enum esslc_draw_path {
  ESSLC_DRAW_PATH_NONE = 0, /* in a result: nothing was drawn; in a request: no preference */
  ESSLC_DRAW_PATH_INDIRECT, /* glMultiDraw*Indirect */
  ESSLC_DRAW_PATH_DIRECT,   /* glMultiDraw* */
  ESSLC_DRAW_PATH_LOOP      /* single draws, each after setting the uniform or the attribute */
} esslc_draw_path;

typedef struct esslc_draw_result {
  esslc_draw_error error;
  esslc_draw_path path;
  const char* message; /* "" without an error; good until the next call with the same context */
} esslc_draw_result;

/* ---- Contexts ---- */

/* Serves one GL context, which must be current in every call that takes it. */
typedef struct esslc_draw_context esslc_draw_context;

/* Finds any GL function, those of GL 1.1 too: SDL_GL_GetProcAddress, for one. */
typedef void* (*esslc_draw_loader)(const char* name);

typedef enum esslc_draw_webgl {
  ESSLC_DRAW_WEBGL_HIGHEST = 0, /* WebGL 2 if the context has primitive restart, else WebGL 1 */
  ESSLC_DRAW_WEBGL_1 = 1,       /* primitive restart is off */
  ESSLC_DRAW_WEBGL_2 = 2        /* the index type's largest value restarts the primitive */
} esslc_draw_webgl;

/* All zeros are the defaults. */
typedef struct esslc_draw_settings {
  esslc_draw_webgl webgl;
  /* Also refuse indices that point past the end of a vertex buffer, arrays in the host's memory
   * and, as WebGL 1, instanced draws in which no attribute has divisor 0. It reads indices back. */
  bool strict;
} esslc_draw_settings;

/* `settings` may be null. After an error `*context` is null, and the message is good until this
 * thread calls the function again. */
ESSLC_DRAW_API esslc_draw_result esslc_draw_create(esslc_draw_loader loader,
                                                   const esslc_draw_settings* settings,
                                                   esslc_draw_context** context);
ESSLC_DRAW_API void esslc_draw_destroy(esslc_draw_context* context);

/* What a context can do. A call that needs what it lacks is an error. */
typedef struct esslc_draw_features {
  bool is_es;
  int version;              /* 33 for 3.3 */
  esslc_draw_webgl webgl;   /* which of the two it behaves as */
  uint32_t attribute_count; /* MAX_VERTEX_ATTRIBS */
  bool has_instancing;      /* the instanced calls */
  bool has_divisors;
  bool has_base_instances; /* the calls with base instances and base vertices */
  bool has_uint_indices;
  bool has_native_draw_id; /* its shading language has gl_DrawID */
  bool has_indirect_path;
  bool has_direct_path;
} esslc_draw_features;

/* All zeros for a null context. */
ESSLC_DRAW_API esslc_draw_features esslc_draw_get_features(const esslc_draw_context* context);

/* While `trusted`, draws go without the checks of the framebuffer, of mapped buffers and of the
 * vertex arrays, those of `strict` too. A wrong draw is then the driver's affair, and may crash. */
ESSLC_DRAW_API void esslc_draw_set_trusted(esslc_draw_context* context, bool trusted);

/* Takes `path` for every batch that it can draw right, and the default for the others. It is an
 * error if the context lacks the path altogether. */
ESSLC_DRAW_API esslc_draw_result esslc_draw_prefer_path(esslc_draw_context* context,
                                                        esslc_draw_path path);
/* "none", "indirect", "direct" or "loop". */
ESSLC_DRAW_API const char* esslc_draw_path_name(esslc_draw_path path);

/* ---- Programs ---- */

/* The values of these two are those of the translator's targets and draw-ID modes. */
typedef enum esslc_draw_target {
  ESSLC_DRAW_TARGET_ESSL100 = 1,
  ESSLC_DRAW_TARGET_ESSL300,
  ESSLC_DRAW_TARGET_GLSL120,
  ESSLC_DRAW_TARGET_GLSL150,
  ESSLC_DRAW_TARGET_GLSL330,
  ESSLC_DRAW_TARGET_GLSL410,
  ESSLC_DRAW_TARGET_GLSL460
} esslc_draw_target;

typedef enum esslc_draw_source {
  ESSLC_DRAW_SOURCE_AUTO = 0,
  ESSLC_DRAW_SOURCE_UNIFORM,
  ESSLC_DRAW_SOURCE_NATIVE,
  ESSLC_DRAW_SOURCE_ATTRIBUTE
} esslc_draw_source;

/* What to translate for, so that this context draws fastest. */
typedef struct esslc_draw_advice {
  esslc_draw_target target;
  esslc_draw_source source;
  const char* target_name; /* as --target takes it */
  const char* source_name; /* as --draw-id takes it */
} esslc_draw_advice;

ESSLC_DRAW_API esslc_draw_advice esslc_draw_advise(const esslc_draw_context* context);

/* Opens the multi-draw paths to a linked program. `name` is its draw ID's, or null for
 * "esslc_DrawID". Register one that does not read gl_DrawID with the defaults, 0 and null.
 * It is an error if the program contradicts `source` or `name`.
 *
 * The entry lapses by itself when the program is deleted, or relinked in another mode. */
ESSLC_DRAW_API esslc_draw_result esslc_draw_register_program(esslc_draw_context* context,
                                                             uint32_t program,
                                                             esslc_draw_source source,
                                                             const char* name);

/* The same, from the C API's reflection, or from an embedded descriptor's:
 * `&art_sky_program.reflection`. */
struct esslc_reflection;
ESSLC_DRAW_API esslc_draw_result esslc_draw_register_reflected(
    esslc_draw_context* context, uint32_t program, const struct esslc_reflection* reflection);

/* The mode of a program whose gl_DrawID has this `source` in reflection, of C or of C++. */
ESSLC_DRAW_API esslc_draw_source esslc_draw_source_of(int reflected_source);

ESSLC_DRAW_API void esslc_draw_unregister_program(esslc_draw_context* context, uint32_t program);

/* ---- WEBGL_multi_draw ----
 *
 * Draw i takes data[offset + i] of each list, and has gl_DrawID i. If one draw is wrong, none is
 * made. The `offsets` are in bytes, into the bound element buffer. */

typedef struct esslc_draw_ints {
  const int32_t* data;
  size_t length; /* of all of `data`, in items */
  size_t offset;
} esslc_draw_ints;

typedef struct esslc_draw_uints {
  const uint32_t* data;
  size_t length;
  size_t offset;
} esslc_draw_uints;

ESSLC_DRAW_API esslc_draw_result esslc_multi_draw_arrays(esslc_draw_context* context, uint32_t mode,
                                                         esslc_draw_ints firsts,
                                                         esslc_draw_ints counts,
                                                         int32_t draw_count);

ESSLC_DRAW_API esslc_draw_result esslc_multi_draw_elements(esslc_draw_context* context,
                                                           uint32_t mode, esslc_draw_ints counts,
                                                           uint32_t type, esslc_draw_ints offsets,
                                                           int32_t draw_count);

ESSLC_DRAW_API esslc_draw_result esslc_multi_draw_arrays_instanced(
    esslc_draw_context* context, uint32_t mode, esslc_draw_ints firsts, esslc_draw_ints counts,
    esslc_draw_ints instance_counts, int32_t draw_count);

ESSLC_DRAW_API esslc_draw_result esslc_multi_draw_elements_instanced(
    esslc_draw_context* context, uint32_t mode, esslc_draw_ints counts, uint32_t type,
    esslc_draw_ints offsets, esslc_draw_ints instance_counts, int32_t draw_count);

/* ---- WEBGL_multi_draw_instanced_base_vertex_base_instance ----
 *
 * These supply gl_BaseVertex and gl_BaseInstance too. */

ESSLC_DRAW_API esslc_draw_result esslc_multi_draw_arrays_instanced_base_instance(
    esslc_draw_context* context, uint32_t mode, esslc_draw_ints firsts, esslc_draw_ints counts,
    esslc_draw_ints instance_counts, esslc_draw_uints base_instances, int32_t draw_count);

ESSLC_DRAW_API esslc_draw_result esslc_multi_draw_elements_instanced_base_vertex_base_instance(
    esslc_draw_context* context, uint32_t mode, esslc_draw_ints counts, uint32_t type,
    esslc_draw_ints offsets, esslc_draw_ints instance_counts, esslc_draw_ints base_vertices,
    esslc_draw_uints base_instances, int32_t draw_count);

/* ---- ANGLE_instanced_arrays ---- */

ESSLC_DRAW_API esslc_draw_result esslc_draw_arrays_instanced(esslc_draw_context* context,
                                                             uint32_t mode, int32_t first,
                                                             int32_t count, int32_t instance_count);

ESSLC_DRAW_API esslc_draw_result esslc_draw_elements_instanced(esslc_draw_context* context,
                                                               uint32_t mode, int32_t count,
                                                               uint32_t type, int64_t offset,
                                                               int32_t instance_count);

/* The divisor belongs to the bound vertex array object. */
ESSLC_DRAW_API esslc_draw_result esslc_vertex_attrib_divisor(esslc_draw_context* context,
                                                             uint32_t index, uint32_t divisor);

/* The query of VERTEX_ATTRIB_ARRAY_DIVISOR. */
ESSLC_DRAW_API esslc_draw_result esslc_get_vertex_attrib_divisor(esslc_draw_context* context,
                                                                 uint32_t index, uint32_t* divisor);

/* NOLINTEND(performance-enum-size) */

#ifdef __cplusplus
}
#endif
