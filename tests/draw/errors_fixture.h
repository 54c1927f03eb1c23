#pragma once

#include <string_view>

#include "tests/draw/fixture.h"

namespace esslc::test {

// Checks each refusal: its code, its message, that nothing is drawn, and that GL's state stays.
struct Errors : Fixture {
  Errors() {
    scene.canvas.start(registered(DrawIdMode::automatic));
    scene.bind({});
  }

  void be_strict(draw::WebGl webgl = draw::WebGl::highest) {
    context = draw::Context(GlContext::load, {.webgl = webgl, .strict = true});
  }

  void check_refusal(const draw::Result& result, draw::Error error, std::string_view words) const {
    INFO("wanted \"", words, "\", got \"", result.message, "\"");
    CHECK(result.error == error);
    CHECK(result.path == draw::Path::none);
    CHECK(result.message.find(words) != std::string_view::npos);
    CHECK(scene.canvas.picture().is_blank());
  }

  void check_refusal(const Draws& draws, draw::Error error, std::string_view words) {
    INFO(describe(draws.recipe));
    const std::vector<GLint> state = scene.state();
    check_refusal(draws.issue(context), error, words);
    CHECK(scene.state() == state);
  }

  void check_drawn(const Draws& draws) {
    const draw::Result result = draws.issue(context);
    CHECK_MESSAGE(result, result.message);
    CHECK_FALSE(scene.canvas.picture().is_blank());
    scene.canvas.clear();
  }

  // Calls `test` with a good batch of each call that the driver offers.
  template <typename Test>
  void for_each_call(const Test& test) {
    for (const Call call : all_calls) {
      if (features.offers(call)) test(Draws({.call = call}), call);
    }
  }
};

}  // namespace esslc::test
