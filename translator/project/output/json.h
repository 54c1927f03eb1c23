#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <esslc/diagnostic.h>

#include "translator/project/base/spool.h"
#include "translator/project/plan/job.h"

// What the writers of JSON share. A document is written item by item, so that it is never held
// whole.
namespace esslc::project {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 become U+FFFD. In ASCII, the text cannot drive a terminal.
std::string dump(const Json& value);
std::string json_string(std::string_view text);

template <typename Range, typename Convert>
Json list_of(const Range& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json diagnostic_json(const Diagnostic& diagnostic);

// The keys that say which shaders a program has. `vertex` and `fragment` are there even if null.
std::vector<std::pair<const char*, Json>> stage_titles(const Job& job);

// The items of an array, a line each, written as they come.
class Items {
 public:
  explicit Items(Sink sink) : sink_(std::move(sink)) {}

  void add(std::string_view item);

 private:
  Sink sink_;
  bool is_empty_ = true;
};

// {"first": [...], "second": [...]}, with the items of both coming in any order.
class TwoLists {
 public:
  TwoLists(const Sink& sink, FileSystem& system, std::string_view first_key,
           std::string_view second_key);

  void close();

  Items first;
  Items second;

 private:
  Sink sink_;
  std::string_view second_key_;
  Spool spool_;
};

}  // namespace esslc::project
