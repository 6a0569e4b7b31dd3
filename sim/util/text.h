/* Words and numbers as users type them. */
#ifndef SIM_UTIL_TEXT_H
#define SIM_UTIL_TEXT_H

#include "sim/util/base.h"

/* Turns control characters into '?', so that the text is safe on a terminal. */
void text_replace_controls(char *text);

/* Appends to a string in a buffer, cutting off what does not fit. */
void text_append(char *buffer, size_t buffer_bytes, const char *format, ...) PRINTF_LIKE(3, 4);

/*
 * Reads the whole text as a finite decimal number, whatever the locale. A decimal comma is
 * accepted, except where it could separate thousands ("1,024").
 */
bool text_to_number(const char *text, double *number);

typedef struct NumberText {
    char text[32];
} NumberText;

/* A finite number, in as few digits as text_to_number() needs to give it back exactly. */
NumberText text_from_number(double number);

/* Finds, among the words offered one by one, the one that a mistyped word was meant to be. */
typedef struct Suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t best_distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

#endif
