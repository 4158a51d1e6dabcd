/* The compiler for C, and for every language that can call C. Link libspirule.so. */
#ifndef SPIRULE_C_H
#define SPIRULE_C_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds options and the last result. Give each thread its own. */
typedef struct SpiruleCompiler SpiruleCompiler;

typedef enum { SPIRULE_SUCCESS, SPIRULE_BAD_INPUT, SPIRULE_BAD_OPTIONS } SpiruleStatus;
typedef enum { SPIRULE_ERROR, SPIRULE_WARNING, SPIRULE_REMARK } SpiruleSeverity;

typedef struct {
  SpiruleSeverity severity;
  /* From 1, or 0 without a place in a text. */
  uint32_t line, column;
  const char *message;
  /* With the place, the source line and the notes, as the `spirule` program shows it. */
  const char *formatted;
} SpiruleDiagnostic;

/* What one of several modules became. */
typedef struct {
  /* Empty if it has none. */
  const char *name;
  /* As from spirule_output. */
  const void *output;
  size_t size;
} SpiruleModule;

const char *spirule_version(void);

/* Null if there is no memory. */
SpiruleCompiler *spirule_create(void);
void spirule_destroy(SpiruleCompiler *compiler);

/* Sets an option for the compilations that follow, in place of any earlier value. Names and values
 * are the command line's, without the dashes, but for those that name an output. A switch, such as
 * "reflect", takes "true" or "false". After SPIRULE_BAD_OPTIONS, diagnostic 0 says why. */
SpiruleStatus spirule_set_option(SpiruleCompiler *compiler, const char *name, const char *value);

/* `input` is MLIR text or a SPIR-V binary, of `size` bytes. */
SpiruleStatus spirule_compile(SpiruleCompiler *compiler, const void *input, size_t size);

/* What these give lasts until the next spirule_compile or spirule_destroy. A diagnostic also ends
 * with a spirule_set_option that fails. */

/* The words of a binary, or text that a NUL follows. `size` gets the number of bytes. */
const void *spirule_output(const SpiruleCompiler *compiler, size_t *size);
/* With "each-module", these take the place of spirule_output. Null past the last. */
const SpiruleModule *spirule_module(const SpiruleCompiler *compiler, size_t index);
/* JSON, by module name with "each-module". It is empty unless "reflect" is set. */
const char *spirule_reflection(const SpiruleCompiler *compiler);
/* Null past the last. */
const SpiruleDiagnostic *spirule_diagnostic(const SpiruleCompiler *compiler, size_t index);

#ifdef __cplusplus
}
#endif

#endif
