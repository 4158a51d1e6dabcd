#include "Tokens.h"

#include "llvm/ADT/StringExtras.h"

namespace spirule::gen {
namespace {

/// Takes the next token from the text. It is empty at the end.
llvm::StringRef next(llvm::StringRef &text) {
  while ((text = text.ltrim()).starts_with("//") || text.starts_with("/*"))
    text = text.split(text[1] == '/' ? "\n" : "*/").second;
  auto inWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  size_t length = 1;
  if (text.starts_with("\"")) {
    while (length < text.size() && text[length] != '"')
      length += text[length] == '\\' ? 2 : 1;
    ++length;
  } else if (!text.empty() && (inWord(text[0]) || llvm::StringRef("$!-").contains(text[0]))) {
    length += text.drop_front().take_while(inWord).size();
  }
  llvm::StringRef token = text.take_front(length);
  text = text.drop_front(token.size());
  return token;
}

} // namespace

Tokens tokensOf(llvm::StringRef text) {
  Tokens tokens;
  for (llvm::StringRef token = next(text); !token.empty(); token = next(text))
    tokens.push_back(token);
  return tokens;
}

Tokens statementOf(llvm::StringRef text) {
  Tokens tokens;
  int depth = 0;
  for (llvm::StringRef token = next(text); !token.empty(); token = next(text)) {
    tokens.push_back(token);
    depth += nesting(token);
    if (depth <= 0 && (token == ";" || token == "}"))
      break;
  }
  return tokens;
}

int nesting(llvm::StringRef token) {
  return llvm::StringRef("([<{").contains(token[0])   ? 1
         : llvm::StringRef(")]>}").contains(token[0]) ? -1
                                                      : 0;
}

} // namespace spirule::gen
