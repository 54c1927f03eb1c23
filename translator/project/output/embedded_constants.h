#pragma once

#include "translator/project/output/header_text.h"
#include "translator/project/work/verdict.h"

namespace esslc::project {

// Declares a program's reflection as constants: `art_sky_uniform_fog_offset`. With variants, each
// is an array with an item for each variant: -1 or NULL where that lacks it.
void add_constants(HeaderText& header, const Verdict& verdict);

}  // namespace esslc::project
