#pragma once

#include <array>

#include <esslc/options.h>
#include <esslc/result.h>

#include "translator/base/sources.h"
#include "translator/emit/spirv/backend.h"
#include "translator/front/parse/front_end.h"
#include "translator/front/preprocess/preprocessor.h"
#include "translator/link/bindings.h"
#include "translator/link/stage_layout.h"

namespace esslc {

class Bridge;

// One stage on its way through the pipeline.
struct Unit {
  Unit(NameTable& names, const Sources& sources)
      : module(names), diagnostics(sources), front_end(module, diagnostics) {}

  ir::Module module;
  Diagnostics diagnostics;
  FrontEnd front_end;
  link::StageLayout layout;

  // Of the current call.
  const Source* source = nullptr;
  Result* result = nullptr;
  bool is_foreign = false;
  Referral referral = Referral::never;
};

// All that a Compiler keeps between calls: memory, and the language's names.
struct Workspace {
  explicit Workspace(const Bridge* given) : bridge(given) {}

  const Bridge* bridge;
  Sources sources;
  NameTable names{&FrontEnd::language_names()};
  Preprocessor preprocessor{names, sources};
  std::array<Unit, 2> units{{{names, sources}, {names, sources}}};
  Diagnostics link_diagnostics{sources};
  link::Binder binder;
  spirv::Backend backend;
};

}  // namespace esslc
