// A growable array of trivially copyable records, and a view of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

namespace spirule {

/// A view of consecutive records. Unlike std::span it binds to a braced list.
template <class T> class Span {
public:
  constexpr Span() = default;
  constexpr Span(const T *data, size_t size) : data_(data), size_(size) {}
  constexpr Span(const std::initializer_list<T> &items) : Span(items.begin(), items.size()) {}
  template <size_t N> constexpr Span(const T (&items)[N]) : Span(items, N) {}
  template <class Container>
    requires requires(const Container &c) {
      static_cast<const T *>(c.data());
      requires sizeof(*c.data()) == sizeof(T);
    }
  constexpr Span(const Container &items) : Span(items.data(), items.size()) {}

  constexpr const T *data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T *begin() const { return data_; }
  constexpr const T *end() const { return data_ + size_; }
  constexpr const T &operator[](size_t i) const { return data_[i]; }
  constexpr const T &back() const { return data_[size_ - 1]; }
  constexpr Span drop(size_t n) const { return {data_ + n, size_ - n}; }
  constexpr Span take(size_t n) const { return {data_, n}; }

private:
  const T *data_ = nullptr;
  size_t size_ = 0;
};

/// Reallocates `data` to hold at least `needed` records. Throws std::bad_alloc.
void *growArray(void *data, size_t recordSize, size_t needed, uint32_t &capacity);

/// Grows with realloc, so a large array moves without a copy, and never initialises spare room.
template <class T> class Vec {
public:
  Vec() = default;
  Vec(const Vec &other) { append(other); }
  Vec(Vec &&other) noexcept { swap(other); }
  Vec &operator=(Vec other) noexcept {
    swap(other);
    return *this;
  }
  ~Vec() { std::free(data_); }

  void swap(Vec &other) noexcept {
    exchange(data_, other.data_);
    exchange(size_, other.size_);
    exchange(capacity_, other.capacity_);
  }

  T *data() { return data_; }
  const T *data() const { return data_; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T *begin() { return data_; }
  T *end() { return data_ + size_; }
  const T *begin() const { return data_; }
  const T *end() const { return data_ + size_; }
  T &operator[](size_t i) { return data_[i]; }
  const T &operator[](size_t i) const { return data_[i]; }
  T &back() { return data_[size_ - 1]; }

  void reserve(size_t count) {
    if (count > capacity_) [[unlikely]]
      data_ = static_cast<T *>(growArray(data_, sizeof(T), count, capacity_));
  }
  /// Adds `count` uninitialised records and gives the first.
  T *extend(size_t count) {
    reserve(size_ + count);
    return extendInRoom(count);
  }
  bool hasRoom(size_t count) const { return size_ + count <= capacity_; }
  T *extendInRoom(size_t count) {
    T *first = data_ + size_;
    size_ += static_cast<uint32_t>(count);
    return first;
  }
  void push(T item) { *extend(1) = item; }
  /// `items` must not lie in this array.
  void append(Span<T> items) {
    if (!items.empty())
      std::memcpy(extend(items.size()), items.data(), items.size() * sizeof(T));
  }
  T pop() { return data_[--size_]; }
  void truncate(size_t size) { size_ = static_cast<uint32_t>(size); }
  void clear() { size_ = 0; }
  /// Makes the array `count` records of zero bytes.
  void assignZeros(size_t count) {
    clear();
    appendZeros(count);
  }
  void appendZeros(size_t count) {
    if (count != 0)
      std::memset(static_cast<void *>(extend(count)), 0, count * sizeof(T));
  }

private:
  template <class U> static void exchange(U &a, U &b) {
    U held = a;
    a = b;
    b = held;
  }

  T *data_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

} // namespace spirule
