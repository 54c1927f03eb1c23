#pragma once

namespace esslc {

struct Reflection {};

}  // namespace esslc
