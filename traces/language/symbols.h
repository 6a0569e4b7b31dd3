/* What a scenario has named: a hash table of variables, surfaces or handles. */
#ifndef TRACES_LANGUAGE_SYMBOLS_H
#define TRACES_LANGUAGE_SYMBOLS_H

#include "sim/util/text.h"

/* A name, in lower case. */
typedef struct Name {
    char text[48];
} Name;

typedef struct Symbol {
    Name name; /* empty in a free slot */
    union {
        double number;
        void *pointer;
        uint64_t handle;
    };
} Symbol;

/* It starts as all zeros. */
typedef struct Symbols {
    Symbol *slots;
    size_t count, capacity;
} Symbols;

/* False if the text is empty or too long. */
bool name_from(const char *text, size_t length, Name *name);

Symbol *symbols_find(const Symbols *symbols, const Name *name);

/* Finds it, or adds it with a value of all zeros. NULL without memory. */
Symbol *symbols_add(Symbols *symbols, const Name *name);

/* Adds all of another table's symbols, with their values. */
bool symbols_copy(Symbols *symbols, const Symbols *from);

void symbols_offer(const Symbols *symbols, Suggestion *suggestion);

/* Frees the symbols, and leaves the table empty and usable. */
void symbols_free(Symbols *symbols);

#endif
