#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Simplifies each expression, drops what cannot run or does nothing, dissolves inner blocks, and
// shortens branches.
//
//   if (false) a(); else { b(); return; c(); }   =>   b(); return;
//   if (c) x = a; else x = b;                    =>   x = c ? a : b;
//   if (c) return a; else return b;              =>   return c ? a : b;
//   if (c) { if (d) discard; }                   =>   if (c && d) discard;
//   void f() { if (c) return; a(); }             =>   void f() { if (!c) a(); }
//
// Names may clash afterwards, until shorten_names.h has run.
void simplify_statements(ir::Module& module, Survey& survey);

}  // namespace esslc::passes::minifier
