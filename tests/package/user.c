/* A C user of the installed header and shared library. */
#include <spirule/spirule-c.h>
#include <string.h>

int main(void) {
  const char *text = "func.func @f(%a: i32) -> i32 { return %a : i32 }";
  const char *two =
      "module @a { func.func @f() { return } } module @b { func.func @g() { return } }";
  SpiruleCompiler *compiler = spirule_create();
  int good = spirule_set_option(compiler, "emit", "pdf") == SPIRULE_BAD_OPTIONS &&
             spirule_compile(compiler, text, strlen(text)) == SPIRULE_BAD_INPUT &&
             spirule_diagnostic(compiler, 0)->line == 1 &&
             spirule_set_option(compiler, "emit", "mlir") == SPIRULE_SUCCESS &&
             spirule_set_option(compiler, "capability", "Linkage") == SPIRULE_SUCCESS &&
             spirule_compile(compiler, text, strlen(text)) == SPIRULE_SUCCESS &&
             !spirule_diagnostic(compiler, 0) &&
             strstr(spirule_output(compiler, NULL), "spirv.ReturnValue");
  good = good && spirule_set_option(compiler, "each-modul", "") == SPIRULE_BAD_OPTIONS &&
         strstr(spirule_diagnostic(compiler, 0)->message, "did you mean 'each-module'") &&
         spirule_set_option(compiler, "each-module", "true") == SPIRULE_SUCCESS &&
         spirule_compile(compiler, two, strlen(two)) == SPIRULE_SUCCESS &&
         strcmp(spirule_module(compiler, 1)->name, "b") == 0 &&
         strstr(spirule_module(compiler, 1)->output, "spirv.func @g") &&
         !spirule_module(compiler, 2);
#ifdef WITH_ACME
  text = "func.func @f() -> i32 { %h = acme.hash \"a\" return %h : i32 }";
  good = good && spirule_compile(compiler, text, strlen(text)) == SPIRULE_SUCCESS;
#endif
  spirule_destroy(compiler);
  return good ? 0 : 1;
}
