#include "translator/base/name_table.h"

#include "translator/base/name_index.h"

namespace esslc {
namespace {

// So few of the slots are in use that a probe seldom meets another name.
constexpr std::size_t slots_per_name = 4;
constexpr std::size_t first_slot_count = 8192;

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

NameTable::Index::Index(std::vector<Name>& names) : names_(names), heads_(1), id_slots_(1) {
  rebuild(first_slot_count);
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
  if (size <= block_size) {
    std::memcpy(characters, &head, block_size);
  } else {
    text.copy(characters, size);
  }

  const auto id = static_cast<NameId>(names_.size());
  Name& name = names_.emplace_back();
  name.characters = characters;
  name.length = static_cast<std::uint32_t>(size);
  heads_.push_back(head);
  id_slots_.push_back(slot);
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
    id_slots_[id] = slot_of(heads_[id], names_[id].text());
    slots_[id_slots_[id]] = NameId{id};
  }
}

void NameTable::Index::keep() {
  if (kept_count_ == 1) {
    std::swap(kept_text_, text_);
  } else {
    for (Name& name : std::span(names_).subspan(kept_count_)) {
      name.characters = kept_text_.copy(name.text()).data();
    }
  }
  kept_count_ = names_.size();
}

void NameTable::Index::clear() {
  for (const std::uint32_t slot : std::span(id_slots_).subspan(kept_count_)) {
    slots_[slot] = NameId::none;
  }
  names_.resize(kept_count_);
  heads_.resize(kept_count_);
  id_slots_.resize(kept_count_);
  text_.clear();

  // A table that one huge shader has spread out would miss the cache for every later one.
  const std::size_t needed =
      std::max(first_slot_count, std::bit_ceil(kept_count_ * slots_per_name));
  if (slots_.size() > needed * 8) rebuild(needed);
}

NameTable::NameTable() : names_(1), index_(std::make_unique<Index>(names_)) {}
NameTable::~NameTable() = default;

NameId NameTable::intern(std::string_view text) {
  return index_->intern(Index::head_of(text), text);
}

NameId NameTable::find(std::string_view text) const { return index_->find(text); }
void NameTable::keep_current_names() { index_->keep(); }
void NameTable::clear() { index_->clear(); }

}  // namespace esslc
