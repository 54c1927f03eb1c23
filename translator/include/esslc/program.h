// A program as `esslc translate --embed` describes it, for C99 and C++. It needs no library, and
// each embedded header carries a copy of this file.
#ifndef ESSLC_PROGRAM_TYPES
#define ESSLC_PROGRAM_TYPES 1

#include <stddef.h>
#include <stdint.h>

#include <esslc/esslc_reflection.h>

// One stage's output.
typedef struct esslc_code {
  esslc_stage stage;
  const char* text;       // with a zero after it; NULL for SPIR-V
  const uint32_t* words;  // SPIR-V, else NULL
  size_t size;            // in bytes, without the zero
} esslc_code;

// A program, a stage on its own, or one variant of either.
typedef struct esslc_program {
  const char* name;     // "sky"
  const char* defines;  // of its variant: "-DFOG=1 -USHADOWS"; else ""
  esslc_target target;
  const esslc_code* stages;  // in the pipeline's order
  size_t stage_count;
  const esslc_uniform* const* samplers;  // the uniforms that are samplers, textures or images
  size_t sampler_count;
  esslc_reflection reflection;
} esslc_program;

#ifdef __cplusplus
#define ESSLC_CAST(type, value) static_cast<type>(value)
#define ESSLC_STATIC_ASSERT(condition) static_assert(condition, #condition)
#else
#define ESSLC_CAST(type, value) ((type)(value))
#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define ESSLC_STATIC_ASSERT(condition) _Static_assert(condition, #condition)
#else
#define ESSLC_STATIC_ASSERT(condition) extern char esslc_static_assert[(condition) ? 1 : -1]
#endif
#endif

#endif  // ESSLC_PROGRAM_TYPES

// The first copy of the types is the one that counts, and tables are initialised by position.
#if ESSLC_PROGRAM_TYPES != 1 || ESSLC_REFLECTION_TYPES != 1
#error "These headers come from versions of esslc whose types differ. Write them with one version."
#endif
