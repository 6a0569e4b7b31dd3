/* The names that a statement can use. */
#ifndef TRACES_LANGUAGE_SCOPE_H
#define TRACES_LANGUAGE_SCOPE_H

#include "sim/util/error.h"
#include "sim/util/text_buffer.h"
#include "traces/language/symbols.h"

/* A variable that the simulation keeps. A list of them ends with no name. */
typedef struct Builtin {
    const char *name;
    const char *meaning;
    double (*get)(const void *context, size_t index);
    size_t index;
} Builtin;

/* All zeros is a scope with no names. */
typedef struct Scope {
    Symbols variables, surfaces, handles;
    const Builtin *builtins;
    const void
        /* passed to the builtins; NULL while a file is checked, when nothing has a value */
        *context;
    bool varies; /* while checking: the last formula used a variable, so its result means nothing */
    /* while checking: a declared name used a variable, so the set of names is unknown */
    bool names_vary;
    TextBuffer text; /* the result of the last formula_fill_in() */
} Scope;

/*
 * Fails with `there is no WHAT "typed"`, followed by the nearest word if there is one, or else by
 * the remedy.
 */
bool fail_unknown(Error *error, const char *what, const Suggestion *suggestion, const char *remedy);

bool scope_variable(Scope *scope, const Name *name, double *value, Error *error);
bool scope_has_builtin(const Scope *scope, const Name *name);
void scope_free(Scope *scope);

#endif
