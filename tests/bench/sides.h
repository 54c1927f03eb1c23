#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <esslc/options.h>

#include "tests/bench/shaders.h"

// The two sides of a comparison: each does one job, and says whether the input was accepted.
namespace esslc::bench {

struct Side {
  std::string name;
  std::function<bool(const Input&)> job;
  // If set, it is given only ESSL 3.00, with this in place of "300 es".
  std::string_view version;
  // Names a side that several rows share, so that it is tried and timed once.
  std::string_view work;

  Side as_310() const { return {name, job, "310 es", work}; }
  Side as_300() const { return {name + "-essl", job, "300 es"}; }
  Side as_330() const { return {name, job, "330   "}; }
};

// These keep their compiler from one input to the next.
Side preprocessing();
Side checking(const Options& options = {});
Side translating(const Options& options = {});
Side translating_from_c(bool reflects);

// With a new compiler for each input.
Side translating_afresh();

// A script without shaders: what a check does with it, against one pass of memchr.
std::string plain_script();
Side scanning_scripts();
Side searching_bytes();

// glslang and SPIRV-Cross, doing the least that each job takes.
namespace peer {

void start();

Side preprocessing();
Side parsing();
Side reflecting();  // a program, which it links first

// glslang makes no SPIR-V from an ESSL older than 3.10.
Side to_spirv();
Side to_hlsl();
Side to_msl();

}  // namespace peer
}  // namespace esslc::bench
