#include "translator/project/output/c_struct.h"

#include <unordered_set>

#include "translator/base/format.h"
#include "translator/base/word_list.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

// The keywords of C23, C++26 and their common dialects, the types that members have, and the macros
// that compilers, the C library or <windows.h> define.
constexpr std::string_view c_words =
    "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal128 _Decimal32 _Decimal64 _Float128 "
    "_Float16 _Float32 _Float64 _Generic _Imaginary _Noreturn _Nonnull _Nullable _Pragma "
    "_Static_assert _Thread_local alignas alignof and and_eq asm auto bitand bitor bool break case "
    "catch char char16_t char32_t char8_t class co_await co_return co_yield compl concept const "
    "const_cast consteval constexpr constinit continue contract_assert decltype default defined "
    "delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
    "protected public register reinterpret_cast requires restrict return short signed sizeof "
    "static static_assert static_cast struct switch template this thread_local throw true try "
    "typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile "
    "wchar_t while xor xor_eq "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t "
    "EOF FALSE HUGE_VAL INFINITY M_E M_PI NAN NULL TRUE cdecl complex errno far hyper i386 "
    "imaginary interface linux math_errhandling mips near noreturn pascal small sparc stderr stdin "
    "stdout unix ";

constexpr std::string_view padding_name = "esslc_padding_";
constexpr std::uint32_t longest_unnamed_padding = 12;

bool is_reserved_in_c(std::string_view name) {
  return WordList<c_words>::contains(name) || name.starts_with("ESSLC_") ||
         name.starts_with(padding_name) || name.starts_with("__");
}

// Macros mostly start with a capital or an underscore.
bool may_be_macro(std::string_view name) { return !is_lower(name[0]); }

}  // namespace

CStruct::CStruct(HeaderText& header, std::span<const std::string_view> names) : header_(header) {
  // A name that can stay as it is comes before one that had to change.
  const std::unordered_set<std::string_view> originals(names.begin(), names.end());
  std::unordered_set<std::string> given;
  for (const std::string_view original : names) {
    const std::string wanted = std::string(original) + (is_reserved_in_c(original) ? "_" : "");
    std::string name = wanted;
    for (int n = 2; (name != original && originals.contains(name)) || given.contains(name); ++n) {
      name = fmt::format("{}_{}", original, n);
    }
    if (name != wanted) header.warn_of_clash(original, wanted, name);
    given.insert(name);
    names_.push_back(std::move(name));
  }
}

void CStruct::add(std::string_view type, std::span<const std::uint32_t> lengths,
                  std::string_view comment) {
  members_ += fmt::format("  {} {}", type, names_[added_++]);
  for (const std::uint32_t length : lengths) members_ += fmt::format("[{}]", length);
  members_ += comment.empty() ? ";\n" : fmt::format(";  // {}\n", comment);
}

// An initialiser skips a bit-field without a name, so it need not mention such padding.
void CStruct::pad(std::uint32_t from, std::uint32_t to) {
  if (from >= to) return;
  if (from % 4 != 0 || to % 4 != 0 || to - from > longest_unnamed_padding) {
    members_ += fmt::format("  uint8_t {}{}[{}];\n", padding_name, from, to - from);
    return;
  }
  members_ += "  unsigned : 32";
  while ((from += 4) < to) members_ += ", : 32";
  members_ += ";\n";
}

void CStruct::declare(std::string_view type, std::string_view uses) const {
  std::string before;
  std::string after;
  for (const std::string& name : names_) {
    if (!may_be_macro(name)) continue;
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  }
  header_.append(fmt::format("\n{0}typedef struct {1} {{\n{2}}} {1};\n{3}{4}", before, type,
                             members_, uses, after));
}

}  // namespace esslc::project
