#pragma once

#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Rewrites a lowered module so that it prints as short as it can, and computes what it did.
//
//   float half(float x) { float y = x * 0.5; return y; }   =>   void main() {
//   void main() { gl_FragColor = vec4(half(shade)); }             gl_FragColor = vec4(shade * 0.5);
//                                                               }
//
// It runs last: no other pass can follow, as the notes on functions overstate everything
// afterwards.
void minify(ir::Module& module, const TargetRow& target);

}  // namespace esslc::passes
