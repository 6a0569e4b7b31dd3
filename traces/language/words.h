/*
 * A line of scenario text, cut into words. A word is a value, or NAME=VALUE. Blanks end a value,
 * except inside quotes or parentheses and beside an operator. A # that begins a word begins a
 * comment, unless it is a colour.
 */
#ifndef TRACES_LANGUAGE_WORDS_H
#define TRACES_LANGUAGE_WORDS_H

#include "sim/util/error.h"

enum {
    MAX_WORDS = 48
};

/* What is wrong with a line, and where in it. */
typedef struct Diagnostic {
    size_t offset_bytes;
    Error error;
} Diagnostic;

#define FAIL_AT(diagnostic, offset, ...) \
    ((diagnostic)->offset_bytes = (offset), FAIL(&(diagnostic)->error, __VA_ARGS__))

typedef struct Word {
    const char *name;  /* NULL if it has none */
    const char *value; /* without its quotes */
    size_t start_bytes, value_start_bytes, end_bytes;
    bool quoted;
} Word;

typedef struct Words {
    Word items[MAX_WORDS];
    size_t count;
    char *storage;
    char usual_storage[512];
} Words;

/* Whatever the result, words_free() follows. */
bool words_split(Words *words, const char *line, Diagnostic *diagnostic);
void words_free(Words *words);

const char *skip_blanks(const char *text);

/* Whether the typed text is the name, ignoring letter case and taking - and _ as equal. */
bool spells(const char *typed, size_t length, const char *name);

/* Whether the word is NAME=VALUE with this name. */
bool word_is_named(const Word *word, const char *name);

/* The length of the name that a text starts with: letters, digits, and any of "_-.". */
size_t name_length(const char *text);

#endif
