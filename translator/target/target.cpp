#include "translator/target/target.h"

#include "translator/base/format.h"

namespace esslc {

std::string_view name_of(Target target) { return row_of(target).name; }

std::string name_of(Dialect dialect) {
  return fmt::format("{} {}.{:02}", dialect.is_es ? "ESSL" : "GLSL", dialect.version / 100,
                     dialect.version % 100);
}

}  // namespace esslc
