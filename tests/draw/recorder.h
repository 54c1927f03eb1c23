// A GL that draws nothing and notes the calls, for drivers and spellings that no test machine has.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace esslc::test {

struct Recorder {
  // There is one at a time, since GL's functions have no context argument.
  Recorder(std::string version, std::vector<std::string> extensions);
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Answers to any name, as eglGetProcAddress does.
  static void* load(const char* name);

  // The calls since the last time, as "glDrawArrays(4, 0, 3)". A list shows its first item: "[3]".
  std::vector<std::string> take_calls();

  std::string version;  // empty if no context is current
  std::string renderer = "Some GPU";
  std::vector<std::string> extensions;
  std::string withheld;  // a function that the loader does not find
  int vertex_array = 1;
  bool transform_feedback_active = false;

  // The program in use, whose name is 1.
  std::vector<std::string> inputs;
  std::vector<std::string> uniforms;  // a location is an index into these

  bool is_recording = true;
  int live_buffers = 0;
  std::vector<std::uint32_t> last_upload;
  std::vector<std::string> calls;
};

}  // namespace esslc::test
