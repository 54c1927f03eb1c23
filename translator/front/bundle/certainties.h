#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "translator/base/format.h"
#include "translator/base/ids.h"

namespace esslc::bundle {

// What is sure to hold at the current place of a text, whichever way its conditions go. A fact
// holds in the group that established it, and after a conditional whose every group did.
//
// `Fact` is an id. The answer may be "not sure" for what does hold, but never the reverse.
template <class Fact>
class Certainties {
 public:
  bool holds(Fact fact) const {
    if (index_of(fact) >= facts_.size()) return false;
    const Record& record = facts_[index_of(fact)];
    return !record.is_retracted &&
           std::ranges::any_of(record.groups, [this](Group group) { return is_open_[group]; });
  }

  void establish(Fact fact) {
    if (!conditionals_.empty()) conditionals_.back().in_this_group.push_back(fact);
    if (holds(fact)) return;
    auto& groups = record_of(fact).groups;
    std::shift_right(groups.begin(), groups.end(), 1);
    groups[0] = current_group();
  }

  // For good: the fact is never sure again.
  void retract(Fact fact) { record_of(fact).is_retracted = true; }

  // Groups whose conditions have the same key, below the same group, are active together. An empty
  // key is like no other.
  void open_conditional(std::string_view key = {}) {
    conditionals_.push_back({enter_group(current_group(), key)});
  }

  void open_elif(std::string_view key = {}) {
    leave_group();
    Conditional& conditional = conditionals_.back();
    conditional.group = enter_group(conditional.group, key.empty() ? "" : fmt::format("|{}", key));
  }

  void open_else() {
    open_elif("else");
    conditionals_.back().has_else = true;
  }

  void close_conditional() {
    leave_group();
    const Conditional closed = std::move(conditionals_.back());
    conditionals_.pop_back();
    if (!closed.has_else) return;
    for (const Fact fact : closed.in_every_group) establish(fact);
  }

 private:
  using Group = std::uint32_t;
  static constexpr Group whole_text = 1;  // 0 is no group, and never open

  struct Record {
    std::array<Group, 4> groups{};  // the latest that established it
    bool is_retracted = false;
  };

  struct Conditional {
    Group group;
    std::vector<Fact> in_this_group;
    std::vector<Fact> in_every_group;  // of those that have ended
    bool is_in_first_group = true;
    bool has_else = false;
  };

  Group current_group() const {
    return conditionals_.empty() ? whole_text : conditionals_.back().group;
  }

  Record& record_of(Fact fact) {
    if (index_of(fact) >= facts_.size()) facts_.resize(index_of(fact) + 1);
    return facts_[index_of(fact)];
  }

  // `before` is the group around a conditional, or the previous one in it.
  Group enter_group(Group before, std::string_view key) {
    auto group = static_cast<Group>(is_open_.size());
    if (!key.empty()) {
      group = groups_by_key_.try_emplace(fmt::format("{} {}", before, key), group).first->second;
    }
    if (group == is_open_.size()) is_open_.push_back(false);
    is_open_[group] = true;
    return group;
  }

  void leave_group() {
    Conditional& conditional = conditionals_.back();
    std::vector<Fact>& common = conditional.in_every_group;
    if (conditional.is_in_first_group) common = conditional.in_this_group;
    std::erase_if(common, [this](Fact fact) { return !holds(fact); });
    // No more than this group has established, so that a long chain of #elif takes linear time.
    common.resize(std::min(common.size(), conditional.in_this_group.size()));
    conditional.in_this_group.clear();
    conditional.is_in_first_group = false;
    is_open_[conditional.group] = false;
  }

  std::vector<Record> facts_;
  std::vector<bool> is_open_{false, true};  // by group
  std::vector<Conditional> conditionals_;
  std::unordered_map<std::string, Group> groups_by_key_;
};

}  // namespace esslc::bundle
