#pragma once

#include <cstddef>
#include <span>

namespace esslc::ir {

// Items in the arena that belong to a node. It is a std::span, except that a const list has const
// items, so that nothing can be changed through a const node.
template <class T>
class List {
 public:
  List() = default;
  List(std::span<T> items) : items_(items) {}

  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }

  T* begin() { return items_.data(); }
  T* end() { return begin() + size(); }
  T& operator[](std::size_t index) { return items_[index]; }

  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + size(); }
  const T& operator[](std::size_t index) const { return items_[index]; }
  const T& front() const { return items_.front(); }
  const T& back() const { return items_.back(); }

 private:
  std::span<T> items_;
};

}  // namespace esslc::ir
