#include "text/Origins.h"

#include "text/ParserState.h"

#include <algorithm>

namespace spirule::text {
namespace {

std::string_view aliasAt(const char *at) {
  size_t length = 1;
  while (chars::is(at[length], chars::InName))
    ++length;
  return {at, length};
}

/// Where the alias is defined; kNoLocation if nowhere.
Location findAlias(const Source &source, std::string_view name) {
  FileState &file = source.state();
  std::call_once(file.locationAliasesIndexed, [&] {
    for (Location start : file.locationAliases)
      file.locationAliasesByName.emplace(aliasAt(source.text().data() + start), start);
  });
  auto found = file.locationAliasesByName.find(name);
  return found == file.locationAliasesByName.end() ? kNoLocation : found->second;
}

void fillIn(Origin &origin, const Origin &other) {
  if (origin.name.empty())
    origin.name = other.name;
  if (origin.file.empty())
    origin = {other.file, origin.name, other.line, other.column};
}

} // namespace

Origin Origins::find(Location location) {
  const FileState &file = source_.state();
  auto add = [&](Span<TrailingLocation> found) {
    for (TrailingLocation trailing : found)
      places_.emplace(trailing.of, trailing.at);
  };
  if (seen_.empty()) {
    seen_.resize(file.functions.size() + 1);
    add(file.trailingLocations);
  }
  auto function = std::ranges::upper_bound(file.functions, location, {}, &FunctionText::end);
  auto index = static_cast<size_t>(function - file.functions.begin());
  if (function != file.functions.end() && function->begin <= location && !seen_[index]) {
    seen_[index] = true;
    add(reader_.readLocations(source_, function->begin));
  }
  auto place = places_.find(location);
  try {
    return place == places_.end() ? Origin{} : read(place->second, 0);
  } catch (const SyntaxError &) {
    return {};
  }
}

Origin Origins::read(Location at, unsigned depth) {
  Scanner scanner;
  scanner.start(source_.text(), at);
  if (scanner.peek() == '#') {
    scanner.moveTo(scanner.cursor() + aliasAt(scanner.cursor()).size());
    scanner.expect('=');
  }
  scanner.expect("loc");
  scanner.expect('(');
  return read(scanner, depth);
}

Origin Origins::read(Scanner &scanner, unsigned depth) {
  if (++depth > kMaxNesting)
    scanner.fail("locations are nested too deep");
  Origin origin;
  if (scanner.peek() == '#') {
    std::string_view name = aliasAt(scanner.cursor());
    scanner.moveTo(name.data() + name.size());
    Location definition = findAlias(source_, name);
    if (definition != kNoLocation && aliases_.try_emplace(definition).second)
      aliases_[definition] = read(definition, depth);
    return aliases_[definition];
  }
  if (scanner.accept("callsite")) {
    scanner.expect('(');
    origin = read(scanner, depth);
    scanner.expect("at");
    fillIn(origin, read(scanner, depth));
    scanner.expect(')');
  } else if (scanner.accept("fused")) {
    if (scanner.peek() == '<')
      scanner.balanced();
    scanner.list('[', ']', [&] { fillIn(origin, read(scanner, depth)); });
  } else if (!scanner.accept("unknown")) {
    std::string text = scanner.quoted();
    (scanner.peek() == ':' ? origin.file : origin.name) = std::move(text);
    if (scanner.accept('(')) {
      fillIn(origin, read(scanner, depth));
      scanner.expect(')');
    }
    for (uint32_t *number : {&origin.line, &origin.column})
      if (scanner.accept(':'))
        *number = static_cast<uint32_t>(scanner.integer());
    if (scanner.accept("to"))
      while (scanner.accept(':') || scanner.atInteger())
        scanner.integer();
  }
  return origin;
}

} // namespace spirule::text
