#include "translator/base/name_table.h"

#include "translator/base/name_index.h"

namespace esslc {
namespace {

// So few of the slots are in use that a probe seldom meets another name.
constexpr std::size_t slots_per_name = 4;
constexpr std::size_t first_slot_count = 8192;
constexpr std::size_t usual_name_count = 768;  // enough for most shaders

// Up to eight bytes, filled up with zeros. The parts that are read may overlap.
std::uint64_t word_of(std::string_view text) {
  const auto part_at = [text]<class Part>(std::size_t at, Part part) {
    std::memcpy(&part, &text[at], sizeof part);
    return std::uint64_t{part} << (8 * at);
  };
  const std::size_t size = text.size();
  if (size >= 4) return part_at(0, std::uint32_t()) | part_at(size - 4, std::uint32_t());
  if (size >= 2) return part_at(0, std::uint16_t()) | part_at(size - 2, std::uint16_t());
  return size == 0 ? 0 : part_at(0, std::uint8_t());
}

}  // namespace

NameTable::Index::Index(std::vector<Name>& names) : names_(names), heads_(1) {
  rebuild(first_slot_count);
}

NameTable::Index::Index(std::vector<Name>& names, const Index& language)
    : names_(names),
      slots_(language.slots_),
      slot_mask_(language.slot_mask_),
      kept_count_(language.kept_count_) {
  names_.reserve(kept_count_ + usual_name_count);
  heads_.reserve(kept_count_ + usual_name_count);
  names_ = language.names_;
  heads_ = language.heads_;
}

// Put together in registers: a block that was just stored in pieces is slow to load.
Block NameTable::Index::head_of(std::string_view text) {
  if (text.size() >= block_size) return load_block(&text[0]);
  constexpr std::size_t half = block_size / 2;
  const std::string_view low = text.substr(0, half);
  return std::bit_cast<Block>(Words{word_of(low), word_of(text.substr(low.size()))});
}

std::uint32_t NameTable::Index::slot_of_long(std::string_view text) const {
  const std::size_t last_block = text.size() - block_size;
  std::uint64_t hash = text.size();
  for (std::size_t at = 0; at < last_block; at += block_size) {
    hash = mix(load_block(&text[at]), hash);
  }
  hash = mix(load_block(&text[last_block]), hash);

  for (auto slot = static_cast<std::uint32_t>(hash >> 24);; ++slot) {
    slot &= slot_mask_;
    const NameId id = slots_[slot];
    if (id == NameId::none || names_[index_of(id)].text() == text) return slot;
  }
}

NameId NameTable::Index::add(std::uint32_t slot, Block head, std::string_view text) {
  const std::size_t size = text.size();
  char* characters = text_.allocate<char>(std::max<std::size_t>(size, block_size)).data();
  bool has_underscore = bits_of(head == '_') != 0;
  if (size <= block_size) {
    std::memcpy(characters, &head, block_size);
  } else {
    text.copy(characters, size);
    has_underscore = text.find('_') != text.npos;
  }

  const auto id = static_cast<NameId>(names_.size());
  Name& name = names_.emplace_back();
  name.characters = characters;
  name.length = static_cast<std::uint32_t>(size);
  name.has_underscore = has_underscore;
  name.slot = slot;
  heads_.push_back(head);
  slots_[slot] = id;
  if (index_of(id) * slots_per_name > slot_mask_) rebuild(slots_.size() * 2);
  return id;
}

// Inserts in the order of the ids, so that no name's probe passes over a later name. That is what
// lets `clear` empty the later names' slots and leave the others.
void NameTable::Index::rebuild(std::size_t slot_count) {
  slots_.assign(slot_count, NameId::none);
  slot_mask_ = static_cast<std::uint32_t>(slot_count - 1);
  for (std::uint32_t id = 1; id < names_.size(); ++id) {
    names_[id].slot = slot_of(heads_[id], names_[id].text());
    slots_[names_[id].slot] = NameId{id};
  }
}

void NameTable::Index::keep() {
  std::swap(kept_text_, text_);
  kept_count_ = names_.size();
}

void NameTable::Index::clear() {
  for (const Name& name : std::span(names_).subspan(kept_count_)) slots_[name.slot] = NameId::none;
  names_.resize(kept_count_);
  heads_.resize(kept_count_);
  text_.clear();

  // A table that one huge shader has spread out would miss the cache for every later one.
  const std::size_t needed =
      std::max(first_slot_count, std::bit_ceil(kept_count_ * slots_per_name));
  if (slots_.size() > needed * 8) rebuild(needed);
}

NameTable::NameTable() : names_(1), index_(std::make_unique<Index>(names_)) {}
NameTable::NameTable(const NameTable* language)
    : index_(std::make_unique<Index>(names_, *language->index_)) {}
NameTable::~NameTable() = default;

NameId NameTable::intern(std::string_view text) {
  return index_->intern(Index::head_of(text), text);
}

NameId NameTable::find(std::string_view text) const { return index_->find(text); }
void NameTable::keep_current_names() { index_->keep(); }
std::uint32_t NameTable::kept_limit() const {
  return static_cast<std::uint32_t>(index_->kept_count());
}
void NameTable::clear() { index_->clear(); }

}  // namespace esslc
