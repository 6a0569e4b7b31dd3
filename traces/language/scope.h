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
        *context;    /* of the builtins; NULL while a file is checked, and nothing has a value */
    bool varies;     /* the last formula used such a variable, so its result means nothing */
    bool names_vary; /* so did a name that was given, so a check cannot tell which exist */
    TextBuffer text; /* the last that had formulas in it */
} Scope;

/* "there is no WHAT "typed"", with the nearest word if there is one, or else the remedy. */
bool fail_unknown(Error *error, const char *what, const Suggestion *suggestion, const char *remedy);

bool scope_variable(Scope *scope, const Name *name, double *value, Error *error);
bool scope_has_builtin(const Scope *scope, const Name *name);
void scope_free(Scope *scope);

#endif
