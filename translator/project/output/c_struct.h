#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "translator/project/output/header_text.h"

namespace esslc::project {

// Writes a struct for C and C++, whose members have names that a shader chose.
class CStruct {
 public:
  // A name that is a keyword or a well-known macro gets a `_` after it.
  CStruct(HeaderText& header, std::span<const std::string_view> names);

  const std::string& name(std::size_t member) const { return names_[member]; }

  // Adds the member that has the next of the names.
  void add(std::string_view type, std::span<const std::uint32_t> lengths, std::string_view comment);
  void pad(std::uint32_t from, std::uint32_t to);

  const std::string& members() const { return members_; }
  // `uses` is code that names the members, and that no macro of the host's must change either.
  void declare(std::string_view type, std::string_view uses) const;

 private:
  HeaderText& header_;
  std::vector<std::string> names_;
  std::size_t added_ = 0;
  std::string members_;
};

}  // namespace esslc::project
