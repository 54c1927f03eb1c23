// Lets memory run out at each allocation in turn.
#include <cstdlib>
#include <new>

#include <doctest/doctest.h>

#include "tests/capi/support.h"

namespace {

constexpr long plenty = -1;
long allocations_left = plenty;

}  // namespace

// Not inlined, or GCC takes `new` and `free` for a mismatch.
[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t&) noexcept {
  if (allocations_left == 0) return nullptr;
  if (allocations_left > 0) --allocations_left;
  return std::malloc(size);
}

[[gnu::noinline]] void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace esslc::test {
namespace {

TEST_CASE("a call reports that memory has run out, and the compiler works again afterwards") {
  const auto options = own(esslc_options_create());
  esslc_options_set_reflect(options.get(), true);
  SUBCASE("to text") { esslc_options_set_target(options.get(), ESSLC_TARGET_GLSL330); }
  SUBCASE("to SPIR-V") { esslc_options_set_target(options.get(), ESSLC_TARGET_SPIRV); }
  const auto translate = [&](esslc_compiler* compiler) {
    return own(esslc_translate_program(compiler, &vertex, &fragment, options.get()));
  };
  const auto expected = translate(own(esslc_compiler_create(nullptr)).get());
  REQUIRE(expected->ok);

  for (long allowed = 0;; ++allowed) {
    CAPTURE(allowed);
    const auto compiler = own(esslc_compiler_create(nullptr));
    allocations_left = allowed;
    const auto starved = translate(compiler.get());
    allocations_left = plenty;
    if (starved->ok) {
      CHECK(allowed > 0);
      break;
    }
    REQUIRE(codes_of(*starved) == "out-of-memory");

    const auto again = translate(compiler.get());
    REQUIRE(output_of(again->vertex) == output_of(expected->vertex));
    REQUIRE(output_of(again->fragment) == output_of(expected->fragment));
  }
}

TEST_CASE("without memory nothing is created, and a setter's failure reaches the call") {
  const auto options = own(esslc_options_create());
  allocations_left = 0;
  const auto no_compiler = own(esslc_compiler_create(nullptr));
  const auto no_options = own(esslc_options_create());
  esslc_options_define(options.get(), "FOG", nullptr);
  allocations_left = plenty;

  CHECK(no_compiler == nullptr);
  CHECK(no_options == nullptr);
  const auto compiler = own(esslc_compiler_create(nullptr));
  CHECK(codes_of(*own(esslc_check(compiler.get(), &vertex, options.get()))) == "out-of-memory");
}

}  // namespace
}  // namespace esslc::test
