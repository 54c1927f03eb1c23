#pragma once

#include <esslc/reflection.h>

#include "translator/target/target.h"

namespace esslc::link {

// These fill in `duty` and `duty_kind`. The uniform is one that the output adds; its name tells
// which.
void assign_duty(Uniform& uniform);
void assign_duty(DrawParameter& parameter, Api api, const TargetRow& target);

}  // namespace esslc::link
