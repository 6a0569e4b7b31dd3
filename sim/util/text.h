/* Words and numbers as users type them. */
#ifndef SIM_UTIL_TEXT_H
#define SIM_UTIL_TEXT_H

#include <stdio.h>

#include "sim/util/text_append.h"

typedef struct TextCharacter {
    size_t length_bytes;
    bool is_printable;
} TextCharacter;

/*
 * The first character of a text that is not empty. This alone decides what may reach a terminal or
 * a page: not a C0 or C1 control, a line separator, a bidirectional control, or bytes that are not
 * UTF-8.
 */
TextCharacter text_character(const char *text);

/* These turn each unprintable character into '?'. Replacing in place may shorten the text. */
void text_replace_controls(char *text);
void text_print(FILE *out, const char *text);

/* Prints only the first character in that way, and returns its length in the text. */
size_t text_print_character(FILE *out, const char *text);

/* The last part of a path, for output that others will see. */
const char *text_file_name(const char *path);

/* Wherever the text quotes the path, this leaves only the path's last part. */
void text_remove_folders(char *text, const char *path);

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
