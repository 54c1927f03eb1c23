#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <esslc/reflection.h>

namespace esslc::test {

// Short forms of a reflection's entries, so that a test can state a whole list in one literal.

inline void describe(std::ostream& out, const ReflectedVariable& variable) {
  out << variable.type << ' ' << variable.name;
  if (variable.output_name != variable.name) out << " as " << variable.output_name;
  if (variable.size != 1) out << " x" << variable.size;
}

inline void describe(std::ostream& out, const std::optional<Binding>& binding) {
  if (binding) out << " binding " << binding->set << '.' << binding->binding;
  if (binding && binding->slot) out << " slot " << *binding->slot;
}

template <class Located>
  requires requires(Located variable) { variable.location; }
void describe(std::ostream& out, const Located& variable) {
  describe(out, static_cast<const ReflectedVariable&>(variable));
  if (const std::optional<std::uint32_t> location = variable.location) out << " at " << *location;
}

inline void describe(std::ostream& out, const Uniform& uniform) {
  describe(out, static_cast<const ReflectedVariable&>(uniform));
  describe(out, uniform.binding);
  if (!uniform.member) return;
  out << " in " << uniform.member->block << '+' << uniform.member->offset;
  if (uniform.member->array_stride != 0) out << " every " << uniform.member->array_stride;
  if (uniform.member->matrix_stride != 0) {
    out << (uniform.member->is_row_major ? " rows " : " columns ") << uniform.member->matrix_stride;
  }
}

inline void describe(std::ostream& out, const UniformBlock& block) {
  out << block.name << ' ' << block.size;
  describe(out, block.binding);
}

inline void describe(std::ostream& out, const Descriptor& descriptor) {
  out << descriptor.set << '.' << descriptor.binding << ' ' << name_of(descriptor.kind) << ' '
      << descriptor.name;
  if (descriptor.count != 1) out << " x" << descriptor.count;
  if (descriptor.size != 0) out << ' ' << descriptor.size;
  out << " in";
  for (int i = 0; i <= static_cast<int>(Stage::callable); ++i) {
    if (const auto stage = static_cast<Stage>(i); descriptor.stages.has(stage)) {
      out << ' ' << name_of(stage);
    }
  }
}

template <class Entry>
std::string listed(const std::vector<Entry>& entries) {
  std::ostringstream out;
  for (const Entry& entry : entries) {
    if (&entry != entries.data()) out << "; ";
    describe(out, entry);
  }
  return out.str();
}

}  // namespace esslc::test
