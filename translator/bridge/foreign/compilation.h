#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "translator/bridge/foreign/foreign.h"

namespace esslc::foreign {

// How a program fared as one API's.
struct Verdict {
  static constexpr std::size_t no_error = std::numeric_limits<std::uint32_t>::max();

  Api api = Api::automatic;  // the one that it was read for
  // The token of each stage's first error, in the order of the job, and then 0 if linking failed.
  std::vector<std::size_t> progress;
  bool may_suit_other_api = false;  // it has errors of a kind that depends on the API
};

// Takes the stages from source to output as those of `api`, which may be `automatic`. An error that
// the other API's verdict, `rival`, got past names the option that chooses the API.
Verdict compile_as(Api api, const Job& job, std::span<const StageJob> stages,
                   const Verdict* rival = nullptr);

}  // namespace esslc::foreign
