#include "translator/project/base/record_file.h"

#include <charconv>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/spool.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t room_for_digests = 64;

template <typename Number>
bool parse_hexadecimal(std::string_view digits, Number& number) {
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
  return error == std::errc() && end == digits.data() + digits.size();
}

void append_field(std::string& line, std::string_view path) {
  for (const char c : path) {
    if (c == '\t' || c == '\n' || c == '\r' || c == '%') {
      line += fmt::format("%{:02X}", static_cast<int>(c));
    } else {
      line += c;
    }
  }
  line += '\t';
}

bool parse_path(std::string_view field, std::string& path) {
  path = take_until(field, '%');
  while (!field.empty()) {
    unsigned char byte = 0;
    if (field.size() < 2 || !parse_hexadecimal(field.substr(0, 2), byte)) return false;
    field.remove_prefix(2);
    path.append(1, static_cast<char>(byte)).append(take_until(field, '%'));
  }
  return true;
}

bool parse_line(std::string_view line, RecordEntry& entry) {
  return line.ends_with('\n') && parse_path(take_until(line, '\t'), entry.path) &&
         parse_path(take_until(line, '\t'), entry.source) &&
         parse_path(take_until(line, '\t'), entry.partner) &&
         parse_hexadecimal(take_until(line, '\t'), entry.program_text) &&
         parse_hexadecimal(take_until(line, '\t'), entry.content) &&
         parse_hexadecimal(take_until(line, '\t'), entry.family) &&
         parse_hexadecimal(trim_end(line), entry.scope);
}

}  // namespace

std::string line_for(const RecordEntry& entry) {
  std::string line;
  line.reserve(entry.path.size() + entry.source.size() + entry.partner.size() + room_for_digests);
  append_field(line, entry.path);
  append_field(line, entry.source);
  append_field(line, entry.partner);
  return line += fmt::format("{:x}\t{:x}\t{:x}\t{:x}\n", entry.program_text, entry.content,
                             entry.family, entry.scope);
}

bool read_record(const Files& files, const std::string& path,
                 const std::function<void(const RecordEntry&, std::string_view line)>& visit) {
  if (!files.is_regular_file(path)) return true;
  return reading(path, [&] {
    const std::unique_ptr<InputFile> file = files.system().open(path);
    PieceReader reader(*file);
    if (reader.is_at_end()) return true;
    const std::string_view heading = trim_end(reader.take_line());
    if (!heading.starts_with(record_heading.substr(0, record_heading.rfind(' ')))) return false;
    if (heading != trim_end(record_heading)) {
      fail(Problem::unreadable_file, path, "a later esslc wrote this record of outputs",
           "use that esslc, or delete the record");
    }
    for (RecordEntry entry; !reader.is_at_end();) {
      const std::string_view line = reader.take_line();
      if (parse_line(line, entry)) visit(entry, line);
    }
    return true;
  });
}

}  // namespace esslc::project
