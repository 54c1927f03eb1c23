#pragma once

#include <span>

#include <esslc/reflection.h>

#include "translator/project/output/header_text.h"
#include "translator/project/output/variant_keys.h"

namespace esslc::project {

// Declares a struct for each block of a program, which has a reflection for each variant.
//
//   uniform Sun { vec3 way; vec2 size; };   =>   typedef struct art_sky_block_Sun_t {
//                                                  float way[3];
//                                                  unsigned : 32;
//                                                  float size[2];
//                                                  unsigned : 32, : 32;
//                                                } art_sky_block_Sun_t;
void add_block_structs(HeaderText& header, std::span<const Reflection> reflections,
                       const VariantKeys& keys);

}  // namespace esslc::project
