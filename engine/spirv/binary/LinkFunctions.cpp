// Gives the words of functions their final ids, and lays out the binary around them.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Encoder.h"
#include "spirv/binary/Linker.h"
#include "support/Pages.h"

#include <algorithm>
#include <utility>

namespace spirule::binary {

void Linker::resolve(const Fragment &fragment) {
  location_ = fragment.function.location;
  const uint32_t firstId = freshIds(fragment.idCount);
  addends_.clear();
  addends_.append({0, firstId - kOwnId});
  uint32_t word = kImported;
  for (Fragment::Import import : fragment.imports) {
    // The value that was used early may have been given as another such value.
    for (uint32_t steps = fragment.imports.size();
         import.kind == imported::Forward && import.second >= kImported && steps != 0; --steps)
      import = fragment.imports[import.second & kIndexMask];
    location_ = import.location;
    Term first{import.first};
    uint32_t id = import.first;
    if (import.kind == imported::Type)
      id = typeId(first);
    else if (import.kind == imported::Constant)
      id = constantId(first, Term{import.second});
    else if (import.kind == imported::Symbol)
      id = slotOf(first) != 0 ? symbolId(first) : awaitedId(first);
    else if (import.kind == imported::Set)
      id = setId(first);
    else if (import.kind == imported::Indexed)
      markIndexed(first, import.second);
    else if (import.kind == imported::Forward && (import.second == 0 || import.second >= kImported))
      id = constantId(first, {});
    else if (import.kind == imported::Forward)
      id = import.second < kOwnId ? import.second : firstId + (import.second & kIndexMask);
    addends_.push(id - word++);
  }
}

void Linker::patch(Span<uint32_t> from, uint32_t *out) const {
  const uint32_t *addends = addends_.data();
  // With no branch: the three kinds of word alternate unpredictably.
#pragma GCC unroll 4
  for (uint32_t word : from)
    *out++ = word + addends[word >= kImported ? word - (kImported - 2) : word >> 31];
}

void Linker::checkSize(size_t words) const {
  if (words > 1U << 30)
    fail("the binary would be larger than 4 GiB");
}

void Linker::addFunction(const Fragment &fragment) {
  for (const Fragment::Declaration &declaration : fragment.declarations)
    number(declaration);
  number(fragment.function);
  resolve(fragment);
  // No earlier, so that the binary takes the memory that a long function has given back.
  if (size_t likely = std::exchange(likelyWords_, 0)) {
    bodies_.words.reserve(likely);
    preferHugePages(bodies_.words.data(), likely * sizeof(uint32_t));
  }
  Span<uint32_t> words = fragment.words;
  Derived &part = fragment.hasBody ? bodies_ : prototypes_;
  size_t start = part.words.size();
  checkSize(start + functionDecorations_.size() + words.size());
  for (Place place : fragment.places)
    part.places.push_back({static_cast<uint32_t>(start) + place.word, place.source});
  if (start + fragment.codeSize <= part.words.capacity())
    populatePages(part.words.data() + start, fragment.codeSize * sizeof(uint32_t));
  part.words.resize(start + fragment.codeSize);
  patch(words.take(fragment.codeSize), part.words.data() + start);
  words = words.drop(fragment.codeSize);
  patch(words.take(fragment.decorationsSize),
        functionDecorations_.extend(fragment.decorationsSize));
  for (uint32_t id : words.drop(fragment.decorationsSize))
    fates_[id] = Kept;
}

/// The bodies are most of the binary, so the rest is put around them.
void Linker::assemble(const Header &header, Derived &binary) {
  for (uint32_t capability : header.capabilities)
    emit(sections_[Preamble], opcode::OpCapability, {capability});
  for (Str extension : header.extensions) {
    Words name;
    addString(name, terms_.text(extension));
    emit(sections_[Preamble], opcode::OpExtension, name);
  }
  size_t before = kHeaderWords + 3 + functionDecorations_.size() + prototypes_.words.size();
  for (unsigned section = 0; section != Trailer; ++section)
    before += sections_[section].size() + carried_[section].size();
  size_t bodies = bodies_.words.size();
  size_t size = before + bodies + sections_[Trailer].size() + carried_[Trailer].size();
  checkSize(size);

  std::vector<uint32_t> &words = binary.words = std::move(bodies_.words);
  words.reserve(size);
  populatePages(words.data() + bodies, (size - bodies) * sizeof(uint32_t));
  words.resize(size);
  std::copy_backward(words.data(), words.data() + bodies, words.data() + before + bodies);
  uint32_t *out = words.data();
  auto copy = [&](Span<uint32_t> part) { out = std::copy(part.begin(), part.end(), out); };
  auto place = [&](Span<Place> places) {
    for (Place one : places)
      binary.places.push_back({static_cast<uint32_t>(out - words.data()) + one.word, one.source});
  };
  if (options_.places)
    binary.places.assign(1, {0, location_});
  // Drivers work around the faults of the tool that the generator word names.
  copy({kMagic, header.version, origin_ ? origin_->words[2] : 0, bound_, 0});
  for (unsigned section = 0; section != kSectionCount; ++section) {
    if (section == Model)
      copy({headWord(opcode::OpMemoryModel, 3), header.addressingModel, header.memoryModel});
    if (section == Trailer) {
      place(prototypes_.places);
      copy(prototypes_.words);
      place(bodies_.places);
      out += bodies;
    }
    copy(carried_[section]);
    place(places_[section]);
    copy(sections_[section]);
    if (section == Annotations)
      copy(functionDecorations_);
  }
}

void Linker::finish(const Header &header, Location location, Derived &binary) {
  checkAwaited();
  version_ = header.version;
  for (const Fragment::Declaration &op : unnamed_)
    declare(op, 0);
  location_ = location;
  // MLIR makes a block of every struct that such a pointer points to. A member cannot be one.
  for (uint32_t i = 0; i < structPointers_.size(); ++i)
    if (Type pointer = structPointers_[i];
        !nestedTypes_.contains(typeId(PointerType::read(terms_, pointer).pointee)))
      markBlock(pointer);
  if (origin_)
    carryOrigin();
  location_ = location;
  assemble(header, binary);
}

} // namespace spirule::binary
