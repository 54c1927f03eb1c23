#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "translator/project/base/files.h"

// The format of a record of outputs. After the heading, each line has the fields of one entry, with
// tabs between them. Digests are in hexadecimal, and paths have %09, %0A, %0D and %25 for a tab,
// a line feed, a carriage return and `%`. esslc-shaders.cmake reads it too.
namespace esslc::project {

inline constexpr std::string_view record_file_name = ".esslc-outputs";
inline constexpr std::string_view record_heading = "esslc outputs, version 1\n";

// Paths start from the record's folder.
struct RecordEntry {
  std::string path;
  std::string source;         // empty if it is no file
  std::uint64_t content = 0;  // the digest of what was written
  std::uint64_t family = 0;   // shared by one shader's outputs for its programs and variants
  std::uint64_t scope = 0;    // shared by the outputs that came of one named file or folder

  // Only for a program that --program gave.
  std::string partner;
  std::uint64_t program_text = 0;  // the digest of the source and the partner
};

std::string line_for(const RecordEntry& entry);

// Visits the entries that can be made out. False if the file holds something other than a record.
// A record of a later version is thrown as a Failure.
bool read_record(const Files& files, const std::string& path,
                 const std::function<void(const RecordEntry&, std::string_view line)>& visit);

}  // namespace esslc::project
