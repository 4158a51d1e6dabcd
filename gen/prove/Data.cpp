#include "Data.h"

#include <algorithm>

namespace spirule::prove {

Data Datum::field(std::string_view name) const {
  for (size_t i = 0; ctor && i < items.size(); ++i)
    if (ctor->fieldNames[i] == name)
      return items[i];
  return nullptr;
}

Data DataPool::get(Datum datum) {
  Digest key;
  key.add(datum.node << 8 | static_cast<unsigned>(datum.origin) << 4 | datum.kind);
  key.add(reinterpret_cast<uintptr_t>(datum.bits) ^ reinterpret_cast<uintptr_t>(datum.ctor));
  for (char c : datum.text)
    key.add(c);
  for (Data item : datum.items)
    key.add(reinterpret_cast<uintptr_t>(item));
  Data &shared = shared_[key];
  return shared ? shared : shared = &data_.emplace_back(std::move(datum));
}

Data DataPool::bits(Bits bits) {
  if (bits->id >= numbers_.size())
    numbers_.resize(2 * bits->id + 1);
  Data &shared = numbers_[bits->id];
  return shared ? shared : shared = get({.kind = Datum::Number, .bits = bits});
}

Data DataPool::withOrigin(Data datum, Origin origin) {
  if (datum->origin == origin)
    return datum;
  Datum marked = *datum;
  marked.origin = origin;
  return get(std::move(marked));
}

Data DataPool::plain(Data datum) {
  if (datum->kind != Datum::List)
    return withOrigin(datum, Origin::None);
  DataList items = datum->items;
  for (Data &item : items)
    item = plain(item);
  return datum->origin == Origin::None && items == datum->items ? datum : list(std::move(items));
}

Data DataPool::text(std::string text) {
  return text.empty() ? absent() : get({.kind = Datum::Text, .text = std::move(text)});
}

Data DataPool::term(const gen::Ctor *ctor, DataList fields) {
  for (Data &field : fields)
    field = plain(field);
  return get({.ctor = ctor, .items = std::move(fields)});
}

Data DataPool::term(std::string_view ctor, DataList fields) {
  return term(model_.named<gen::Ctor>(ctor), std::move(fields));
}

Data DataPool::entry(Data dict, const std::string &key) {
  if (dict->kind != Datum::Dict && dict->ctor)
    throw Unmodelled{"the entries of a " + dict->ctor->name};
  for (size_t i = 0; i < dict->items.size(); i += 2)
    if (dict->items[i]->text == key)
      return dict->items[i + 1];
  return nullptr;
}

Data DataPool::withEntry(Data dict, const std::string &key, Data value) {
  DataList items = dict->items;
  auto place = items.begin();
  while (place != items.end() && (*place)->text < key)
    place += 2;
  if (place != items.end() && (*place)->text == key)
    place = items.erase(place, place + 2);
  if (value)
    items.insert(place, {text(key), plain(value)});
  return items.empty() ? absent() : get({.kind = Datum::Dict, .items = std::move(items)});
}

int64_t known(Data number) {
  if (!number->bits->isConstant())
    throw Unmodelled{"a size or a type that depends on an operand"};
  return static_cast<int64_t>(number->bits->number);
}

bool holdsEnumerant(const gen::Ctor &ctor, size_t field) {
  return ctor.fields[field]->isEnumeration || (ctor.name == "EnumAttr" && field == 1);
}

bool isShaped(Data type) {
  return type->is("VectorType") || type->is("TensorType") || type->is("ScalableVectorType");
}

bool isInteger(Data type) {
  return type->is("IntType") || type->is("IndexType") || type->is("SignedType") ||
         type->is("UnsignedType");
}

Data scalarOf(Data type) {
  return isShaped(type) || type->is("UnrankedTensorType") ? type->field("element") : type;
}

unsigned bitWidth(Data scalar) {
  if (scalar->is("BF16Type"))
    return 16;
  Data width = scalar->field("width");
  return width ? known(width) : 0;
}

unsigned exponentWidth(Data scalar) {
  if (!scalar->is("FloatType"))
    return scalar->is("BF16Type") ? 8 : 0;
  if (unsigned width = bitWidth(scalar); width != 16 && width != 32 && width != 64)
    throw Unmodelled{"a float of " + std::to_string(width) + " bits"};
  return bitWidth(scalar) == 16 ? 5 : bitWidth(scalar) == 32 ? 8 : 11;
}

DataList scalarTypes(Data type) {
  if (type->is("MemRefType"))
    return DataList(3 + 2 * type->field("shape")->items.size(), type);
  if (isInteger(type) || exponentWidth(type) != 0 || type->is("PointerType") ||
      type->is("LLVMPointer") || type->is("NamedFloatType")) {
    if (bitWidth(type) == 128)
      return {type, type};
    if (bitWidth(type) > 64)
      throw Unmodelled{"an integer of more than 64 bits"};
    return {type};
  }
  DataList members;
  if (Data listed = type->field("members")) {
    members = listed->items;
  } else if (type->is("VectorType") || type->is("TensorType")) {
    int64_t count = 1;
    for (Data size : type->field("shape")->items) {
      if (known(size) < 0)
        throw Unmodelled{"a tensor of unknown size"};
      count *= known(size);
    }
    members.assign(count, type->field("element"));
  } else if (type->is("MMAMatrixType") || type->is("CoopMatrixType")) {
    members.assign(2, type->field("element"));
  } else if (type->is("MatrixType")) {
    members.assign(known(type->items[1]), type->items[0]);
  } else if (type->field("element") && (type->field("count") || type->is("ComplexType"))) {
    members.assign(type->is("ComplexType") ? 2 : known(type->field("count")),
                   type->field("element"));
  } else if (type->ctor) {
    if (type->field("element") && !type->is("ImageType"))
      throw Unmodelled{"a value of the type " + describe(type)};
    return {type};
  }
  DataList scalars;
  for (Data member : members)
    for (Data scalar : scalarTypes(member))
      scalars.push_back(scalar);
  return scalars;
}

std::string describe(Data datum, const std::function<uint64_t(Bits)> &valueOf) {
  if (Bits bits = datum->bits) {
    if (!bits->isConstant() && !valueOf)
      return "?";
    uint64_t value = bits->isConstant() ? bits->number : valueOf(bits);
    return bits->width == 1 ? (value != 0 ? "true" : "false") : std::to_string(int64_t(value));
  }
  if (datum->kind == Datum::Text)
    return '"' + datum->text + '"';
  std::vector<std::string> items;
  items.reserve(datum->items.size());
  for (Data item : datum->items)
    items.push_back(describe(item, valueOf));
  if (datum->kind != Datum::Term)
    return "[" + gen::joined(items) + "]";
  if (!datum->ctor)
    return "Absent";
  static const std::map<std::string, std::string> prefixes = {
      {"IntType", "i"},   {"SignedType", "si"},   {"UnsignedType", "ui"},
      {"FloatType", "f"}, {"IndexType", "index"}, {"BF16Type", "bf16"}};
  if (auto prefix = prefixes.find(datum->ctor->name); prefix != prefixes.end())
    return prefix->second + gen::joined(items);
  if (datum->is("NamedFloatType"))
    return datum->items[0]->text;
  if (!datum->is("VectorType") && !datum->is("TensorType"))
    return items.empty() ? datum->ctor->name
                         : "(" + datum->ctor->name + " " + gen::joined(items) + ")";
  std::string text = datum->is("VectorType") ? "vector<" : "tensor<";
  for (Data size : datum->items[0]->items)
    text += describe(size, valueOf) + "x";
  return text + items[1] + ">";
}

} // namespace spirule::prove
