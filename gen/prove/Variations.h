// How a rule chooses its instances. A proof starts from fixed samples. Wherever the rule compares a
// part of one with something, the sample with that something in its place is tried as well.
#pragma once

#include "Data.h"

namespace spirule::prove {

/// Which item of a list of samples a path took.
struct Pick {
  Data samples = nullptr;
  size_t index = 0;
};

/// What a rule did with something that may be a part of a sample.
struct Hint {
  enum Kind : uint8_t {
    Looks,  ///< It read the shape or the lanes of `seen`.
    Number, ///< It can tell `seen`, whose origin says what it counts, from the number `wanted`.
    Term,   ///< It compared `seen` with `wanted`.
    Ctor    ///< It asked for the constructor of `wanted`, which has no fields.
  } kind = Looks;
  /// Whether the rule's author wrote the site. Each of the others is followed for few samples.
  bool isNear = false;
  const void *site = nullptr;
  Data seen = nullptr, wanted = nullptr;
};

class Variations {
public:
  explicit Variations(DataPool &data) : data_(data) {}

  /// Notes the types and shapes that a rule spells out, which hints would find only step by step.
  void seed(const gen::Rule &rule);
  /// Whether a hint's number is one of the sample's own, rather than worked out from one.
  bool isReadFrom(const Hint &hint, const Pick &pick);
  /// The samples, and then what has been made of them. The list grows, and stays where it is.
  const DataList &of(Data samples) { return family(samples).members; }
  /// `models` has types of each constructor.
  void follow(const Hint &hint, const Pick &pick, bool ruleApplied, const DataList &models);

private:
  struct Family {
    DataList members;
    /// Of each member: how many hints away from a sample it is.
    std::vector<unsigned> distances;
  };

  Family &family(Data samples);
  Data spelledOut(const gen::Syntax &syntax);
  void add(Family &family, Data variant, unsigned distance);
  DataList variants(const Hint &hint, Data chosen, const DataList &models);
  DataList resized(const Hint &hint, Data chosen);
  DataList withCtor(const Hint &hint, const DataList &models);
  Data withEnumerant(Data whole, Data old, Data by);
  Data replaced(Data whole, Data part, Data by);
  Data withField(Data term, std::string_view name, Data value);
  Data withShape(Data type, const std::vector<int64_t> &sizes);

  DataPool &data_;
  DataList seeds_;
  std::map<Data, Family> families_;
  ByDigest<unsigned> timesFollowed_;
};

} // namespace spirule::prove
