#include "translator/passes/minify/order_declarations.h"

#include <algorithm>
#include <tuple>

namespace esslc::passes::minifier {

using namespace ir;

void order_declarations(Module& module, Survey& survey) {
  std::erase_if(module.declarations, [](Declaration line) {
    return line.kind == Declaration::Kind::prototype || line.kind == Declaration::Kind::function;
  });
  const Storage numbered = module.stage == Stage::vertex ? Storage::input : Storage::output;
  std::ranges::stable_sort(module.declarations, {}, [&](Declaration line) {
    Variable like;
    if (line.kind == Declaration::Kind::variable) {
      const Variable& global = module[line.variable()];
      like.storage = global.storage;
      if (global.storage != numbered && !module.is_block(global.type)) like = global;
    }
    return std::tuple(line.kind, like.storage == Storage::global, like.storage, like.is_const,
                      like.interpolation, like.type.base(), like.type.structure(),
                      like.type.columns(), like.type.rows(), like.precision);
  });
  for (const FunctionId id : survey.functions()) module.declarations.push_back(Declaration::of(id));
}

}  // namespace esslc::passes::minifier
