#include "ir/SymbolTable.h"

#include "generated/prelude/Builtin.h"

namespace spirule {

std::shared_ptr<const SymbolTable> symbolsIn(const Terms &terms, const Body &body, Block block) {
  auto table = std::make_shared<SymbolTable>();
  for (Op op : body.ops(block)) {
    Term attrs = body[op].attrs;
    if (auto opaque = terms.as<OpaqueOp>(attrs))
      attrs = terms.ctor(opaque->properties) == kDictCtor ? opaque->properties : opaque->attributes;
    auto name = terms.as<StringAttr>(terms.lookup(attrs, key::sym_name));
    if (name && !table->try_emplace(name->text.id, attrs).second && !table->repeated)
      table->repeated = {name->text, body[op].location};
  }
  return table;
}

} // namespace spirule
