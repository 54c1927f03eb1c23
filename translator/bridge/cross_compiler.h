#pragma once

#include <spirv_msl.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <type_traits>
#include <utility>

#include "translator/base/format.h"
#include "translator/bridge/cross_forecast.h"
#include "translator/bridge/cross_repairs.h"

namespace esslc {

// One of SPIRV-Cross's compilers, which is told beforehand what would make it start again.
template <class Base>
class SinglePassCompiler : public Base {
 public:
  SinglePassCompiler(spirv_cross::ParsedIR parsed, const CrossForecast& forecast,
                     const CrossRepairs& repairs)
      : Base(std::move(parsed)) {
    // These are asked about nearly every value, and are quicker when they are sparse.
    const std::size_t id_count = this->ir.ids.size();
    this->forced_temporaries.reserve(id_count);
    this->forwarded_temporaries.reserve(id_count);
    this->suppressed_usage_tracking.reserve(id_count);
    this->expression_usage_counts.reserve(id_count);

    this->forced_temporaries.insert(repairs.temporaries.begin(), repairs.temporaries.end());
    this->forced_temporaries.insert(forecast.temporaries.begin(), forecast.temporaries.end());
    for (const auto& [function, index, is_read] : forecast.written_parameters) {
      auto& parameter = this->template get<spirv_cross::SPIRFunction>(function).arguments[index];
      parameter.write_count = 1;
      parameter.read_count = is_read ? 1 : 0;
    }
    this->ir.template for_each_typed_id<spirv_cross::SPIRFunction>(
        [this](std::uint32_t id, spirv_cross::SPIRFunction& function) {
          if (id == std::uint32_t{this->ir.default_entry_point}) return;
          function.fixup_hooks_in.push_back([this] { set_global_names_aside(); });
        });
    if constexpr (std::is_same_v<Base, spirv_cross::CompilerMSL>) {
      if (forecast.has_array_value) {
        this->spv_function_implementations.insert(Base::SPVFuncImplUnsafeArray);
      }
    }
  }

 private:
  // SPIRV-Cross copies `resource_names`, which holds every function so far, for each function. New
  // names keep clear of `block_names` just the same, and that set is not copied.
  void set_global_names_aside() {
    this->block_names.merge(std::exchange(this->resource_names, {}));
  }

  // `settle_names` has done it.
  void replace_illegal_names() override {}

  // SPIRV-Cross prints 0.1 as 0.100000001490116119384765625, and takes long over it.
  std::string constant_expression_vector(const spirv_cross::SPIRConstant& constant,
                                         std::uint32_t column) override {
    const auto& type = this->template get<spirv_cross::SPIRType>(constant.constant_type);
    const std::uint32_t rows = constant.vector_size();
    bool is_splat = true;
    for (std::uint32_t row = 0; row < rows; ++row) {
      if (type.basetype != spirv_cross::SPIRType::Float ||
          !std::isfinite(constant.scalar_f32(column, row)) ||
          constant.specialization_constant_id(column, row) != 0) {
        return Base::constant_expression_vector(constant, column);
      }
      is_splat &= constant.scalar(column, row) == constant.scalar(column, 0);
    }
    std::string text = literal(constant.scalar_f32(column, 0));
    if (rows == 1) return text;
    // HLSL's constructors take every component.
    if (is_splat && !this->backend.use_constructor_splatting) {
      return this->remap_swizzle(type, 1, text);
    }
    for (std::uint32_t row = 1; row < rows && !is_splat; ++row) {
      text.append(", ").append(literal(constant.scalar_f32(column, row)));
    }
    return fmt::format("float{}({})", rows, text);
  }

  // The shortest that gives the same float.
  std::string literal(float value) const {
    std::string text = fmt::format("{}", value);
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    if (this->backend.float_literal_suffix) text += 'f';
    return text;
  }
};

}  // namespace esslc
