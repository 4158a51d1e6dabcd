// Advice to the system on the pages under a block. A fault for each page can take a third of a
// compile.
#pragma once

#include <cstddef>

namespace spirule {

/// Maps at once a block that is about to be written.
void populatePages(void *block, size_t bytes);

/// Asks for huge pages, if the block is very large. In a virtual machine that gives free memory
/// back to its host, a few of them take longer to get than the small pages that are at hand.
void preferHugePages(void *block, size_t bytes);

/// Gives back the pages of a mapped file. They come again if they are read.
void releaseFilePages(const void *block, size_t bytes);

} // namespace spirule
