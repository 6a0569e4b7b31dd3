#include "traces/language/scope.h"

#include <string.h>

bool fail_unknown(Error *error, const char *what, const Suggestion *suggestion, const char *remedy)
{
    return suggestion->best
               ? FAIL(error, "there is no %s \"%.60s\"; did you mean %s?", what, suggestion->typed,
                      suggestion->best)
               : FAIL(error, "there is no %s \"%.60s\"; %s", what, suggestion->typed, remedy);
}

static const Builtin *find_builtin(const Scope *scope, const Name *name)
{
    for (const Builtin *builtin = scope->builtins; builtin && builtin->name; builtin++) {
        if (strcmp(builtin->name, name->text) == 0) {
            return builtin;
        }
    }
    return NULL;
}

bool scope_has_builtin(const Scope *scope, const Name *name)
{
    return find_builtin(scope, name) != NULL;
}

bool scope_variable(Scope *scope, const Name *name, double *value, Error *error)
{
    const Symbol *symbol = symbols_find(&scope->variables, name);
    const Builtin *builtin = symbol ? NULL : find_builtin(scope, name);
    if (symbol || builtin) {
        scope->varies |= !scope->context;
        *value = !scope->context ? 1
                 : symbol        ? symbol->number
                                 : builtin->get(scope->context, builtin->index);
        return true;
    }
    Suggestion suggestion = {.typed = name->text};
    symbols_offer(&scope->variables, &suggestion);
    for (builtin = scope->builtins; builtin && builtin->name; builtin++) {
        suggestion_offer(&suggestion, builtin->name);
    }
    return fail_unknown(error, "variable", &suggestion,
                        "give a number, or set it with `let` first");
}

void scope_free(Scope *scope)
{
    symbols_free(&scope->variables);
    symbols_free(&scope->surfaces);
    symbols_free(&scope->handles);
    text_buffer_free(&scope->text);
}
