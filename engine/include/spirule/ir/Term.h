// Terms: the interned, immutable data of the IR. Types, attributes, strings and lists are all
// terms, so equality is one comparison. Their constructors are the `Ctor` records of the .td files.
#pragma once

#include "spirule/support/Vec.h"

#include <optional>
#include <string_view>

namespace spirule {

struct RuleSet;

using Int = int64_t;
using Float = double;
/// One field of a term or one element of a list.
using Word = int64_t;

/// Ids depend on the order of interning, and so on threads: they must never decide an output.
struct Term {
  uint32_t id = 0;
  constexpr explicit operator bool() const { return id != 0; }
  friend constexpr bool operator==(Term, Term) = default;
};
using Type = Term;
using Attribute = Term;
using Str = Term;

/// A size, stride or offset that is known only at run time.
inline constexpr Int kDynamic = INT64_MIN;

template <class T> constexpr Word toWord(T value) {
  if constexpr (requires { value.id; })
    return value.id;
  else if constexpr (__is_same(T, Float))
    return __builtin_bit_cast(Word, value);
  else
    return static_cast<Word>(value);
}

template <class T> constexpr T fromWord(Word word) {
  if constexpr (requires(T value) { value.id; })
    return T{static_cast<uint32_t>(word)};
  else if constexpr (__is_same(T, Float))
    return __builtin_bit_cast(Float, word);
  else
    return static_cast<T>(word);
}

/// A typed view of words that live in a term or in the rewriter's scratch memory.
template <class T> class List {
public:
  struct Iterator {
    const Word *at;
    T operator*() const { return fromWord<T>(*at); }
    void operator++() { ++at; }
    bool operator==(const Iterator &) const = default;
  };

  List() = default;
  List(Span<Word> words) : words_(words) {}

  Span<Word> words() const { return words_; }
  Int size() const { return static_cast<Int>(words_.size()); }
  bool empty() const { return words_.empty(); }
  T operator[](Int i) const { return fromWord<T>(words_[static_cast<size_t>(i)]); }
  T back() const { return fromWord<T>(words_.back()); }
  Iterator begin() const { return {words_.begin()}; }
  Iterator end() const { return {words_.end()}; }
  friend bool operator==(List a, List b) {
    return a.size() == b.size() &&
           (a.empty() || std::memcmp(a.words_.data(), b.words_.data(), a.words_.size() * 8) == 0);
  }

private:
  Span<Word> words_;
};

using CtorId = uint32_t;
/// The null term has constructor 0. It stands for "absent", the empty list and the empty
/// dictionary.
inline constexpr CtorId kStringCtor = 1, kListCtor = 2, kDictCtor = 3, kFirstAtom = 4;

/// The head of a term in memory. Its words, or a string's bytes, follow.
struct alignas(Word) TermData {
  CtorId ctor;
  uint32_t size;
  const Word *words() const { return reinterpret_cast<const Word *>(this + 1); }
};

struct NamedAttr {
  Str name;
  Attribute value;
  /// As a dictionary holds it.
  Word packed() const { return Word{name.id} << 32 | value.id; }
};

/// The table of terms. Any thread may read and intern; only adding a new term takes a lock.
class Terms {
public:
  /// Starts with the rule set's attribute names and constant constructors at their fixed ids.
  explicit Terms(const RuleSet &rules);
  Terms(const Terms &) = delete;
  Terms &operator=(const Terms &) = delete;
  ~Terms();

  const TermData &operator[](Term term) const { return *table()[term.id]; }
  CtorId ctor(Term term) const { return (*this)[term].ctor; }
  Word field(Term term, unsigned index) const { return (*this)[term].words()[index]; }
  /// Every id is below this.
  uint32_t size() const;
  /// Makes room for so many more at once, which is quicker than growing by steps.
  void reserve(uint32_t count);
  Term intern(CtorId ctor, Span<Word> fields) {
    return fields.size() == 1   ? internOne(ctor, fields[0])
           : fields.size() == 2 ? internTwo(ctor, fields[0], fields[1])
                                : internAny(ctor, fields);
  }

  /// Typed access through the generated structs: `terms.get(IntType{32})`,
  /// `if (auto vector = terms.as<VectorType>(type)) use(vector->element);`
  template <class Ctor> Term get(const Ctor &fields) { return fields.intern(*this); }
  template <class Ctor> bool is(Term term) const { return ctor(term) == Ctor::kId; }
  template <class Ctor> std::optional<Ctor> as(Term term) const {
    if (!is<Ctor>(term))
      return std::nullopt;
    return Ctor::read(*this, term);
  }

  Str string(std::string_view text);
  /// Of the null term: empty.
  std::string_view text(Str string) const {
    const TermData &data = (*this)[string];
    return {reinterpret_cast<const char *>(data.words()), data.size};
  }

  Term list(Span<Word> elements) { return elements.empty() ? Term{} : intern(kListCtor, elements); }
  template <class T> List<T> elements(Term list) const {
    const TermData &data = (*this)[list];
    return Span<Word>(data.words(), data.size);
  }
  /// A lasting list of `items`, for the field of a constructor.
  List<Term> listOf(Span<Term> items);

  /// A dictionary of the entries whose value is not null. Of two with one name the later wins.
  Term dict(Span<NamedAttr> entries);
  /// Entries are in the order of their names' ids; sort them by text before printing.
  uint32_t entryCount(Term dict) const { return (*this)[dict].size; }
  NamedAttr entry(Term dict, uint32_t index) const {
    auto word = static_cast<uint64_t>(field(dict, index));
    return {Str{static_cast<uint32_t>(word >> 32)}, Attribute{static_cast<uint32_t>(word)}};
  }
  Attribute lookup(Term dict, Str name) const {
    const TermData &data = (*this)[dict];
    for (uint32_t i = 0; i < data.size; ++i)
      if (static_cast<uint64_t>(data.words()[i]) >> 32 == name.id)
        return Attribute{static_cast<uint32_t>(data.words()[i])};
    return {};
  }
  /// `dict` with these entries set, or removed where the value is null.
  Term with(Term dict, Span<NamedAttr> changes);
  Term with(Term dict, Str name, Attribute value) { return with(dict, {NamedAttr{name, value}}); }

private:
  struct Store;

  Term internOne(CtorId ctor, Word a);
  Term internTwo(CtorId ctor, Word a, Word b);
  Term internAny(CtorId ctor, Span<Word> fields);

  /// Another thread may replace the table by a longer copy.
  const TermData *const *table() const { return __atomic_load_n(&table_, __ATOMIC_ACQUIRE); }

  const TermData **table_ = nullptr;
  Store *store_;
};

} // namespace spirule
