#include "translator/target/target.h"

#include <fmt/format.h>

namespace esslc {

std::string name_of(Dialect dialect) {
  return fmt::format("{} {}.{:02}", dialect.is_es ? "ESSL" : "GLSL", dialect.version / 100,
                     dialect.version % 100);
}

}  // namespace esslc
