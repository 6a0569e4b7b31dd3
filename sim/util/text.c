#include "sim/util/text.h"

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

enum {
    LONGEST_WORD = 63
};

TextCharacter text_character(const char *text)
{
    int32_t length_bytes = 0;
    UChar32 code = 0;
    U8_NEXT((const uint8_t *)text, length_bytes, -1, code);
    const bool is_printable =
        code >= 0 && !(U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) &&
        !u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL);
    return (TextCharacter){(size_t)length_bytes, is_printable};
}

void text_replace_controls(char *text)
{
    char *out = text;
    while (*text) {
        const TextCharacter next = text_character(text);
        const size_t kept_bytes = next.is_printable ? next.length_bytes : 1;
        memmove(out, next.is_printable ? text : "?", kept_bytes);
        out += kept_bytes;
        text += next.length_bytes;
    }
    *out = '\0';
}

size_t text_print_character(FILE *out, const char *text)
{
    const TextCharacter next = text_character(text);
    fwrite(next.is_printable ? text : "?", 1, next.is_printable ? next.length_bytes : 1, out);
    return next.length_bytes;
}

void text_print(FILE *out, const char *text)
{
    while (*text) {
        text += text_print_character(out, text);
    }
}

const char *text_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

static bool comma_may_group_thousands(const char *text)
{
    const char *comma = strchr(text, ',');
    const char *first_digit = text + strspn(text, "+-");
    return comma && *first_digit != '0' && strspn(comma + 1, "0123456789") == 3;
}

bool text_to_number(const char *text, double *number)
{
    const size_t length = strlen(text);
    if (length == 0 || length > LONGEST_WORD || strspn(text, "0123456789+-.,eE") != length ||
        comma_may_group_thousands(text)) {
        return false;
    }
    char local[LONGEST_WORD + 1];
    memcpy(local, text, length + 1);
    char *point = strpbrk(local, ".,");
    if (point) {
        *point = localeconv()->decimal_point[0];
    }
    char *end = NULL;
    *number = strtod(local, &end);
    return *end == '\0' && isfinite(*number);
}

NumberText text_from_number(double number)
{
    NumberText written;
    double read = NAN;
    for (int digits = 15; digits <= 17 && read != number; digits++) {
        snprintf(written.text, sizeof written.text, "%.*g", digits, number);
        read = strtod(written.text, NULL);
    }
    char *comma = strchr(written.text, ',');
    if (comma) {
        *comma = '.';
    }
    return written;
}

/* Levenshtein distance, ignoring case. Neither word is longer than LONGEST_WORD. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_WORD + 1] = {0};
    const size_t b_length = strlen(b);
    for (size_t j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            const bool differ = tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]);
            const size_t replaced = diagonal + differ;
            const size_t skipped = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, skipped);
        }
    }
    return row[b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    const size_t typed_length = strlen(suggestion->typed);
    if (typed_length > LONGEST_WORD || strlen(candidate) > LONGEST_WORD) {
        return;
    }
    const size_t distance = edit_distance(suggestion->typed, candidate);
    const bool close = distance <= MAX(2, typed_length / 3) && distance < typed_length;
    if (close && (!suggestion->best || distance < suggestion->best_distance)) {
        suggestion->best = candidate;
        suggestion->best_distance = distance;
    }
}

void text_remove_folders(char *text, const char *path)
{
    char printed[PATH_MAX];
    snprintf(printed, sizeof printed, "%s", path);
    text_replace_controls(printed);
    const size_t folder_bytes = (size_t)(text_file_name(printed) - printed);
    for (char *at = text; folder_bytes > 0 && (at = strstr(at, printed));) {
        memmove(at, at + folder_bytes, strlen(at + folder_bytes) + 1);
    }
}
