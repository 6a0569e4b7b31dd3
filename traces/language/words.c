#include "traces/language/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"
#define OPERATORS "+-*/%<>=!&|,"

typedef struct Cutter {
    const char *line, *next;
    char *out;
    Diagnostic *diagnostic;
} Cutter;

const char *skip_blanks(const char *text)
{
    for (;;) {
        if (*text == ' ' || *text == '\t' || *text == '\r') {
            text++;
        } else if (text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1]) {
            text += 2;
        } else {
            return text;
        }
    }
}

size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_-.", text[length]))) {
        length++;
    }
    return length;
}

static int plain(char character)
{
    return character == '_'                       ? '-'
           : character >= 'A' && character <= 'Z' ? character - 'A' + 'a'
                                                  : character;
}

bool spells(const char *typed, size_t length, const char *name)
{
    size_t same = 0;
    while (same < length && name[same] && plain(typed[same]) == plain(name[same])) {
        same++;
    }
    return same == length && !name[same];
}

bool word_is_named(const Word *word, const char *name)
{
    return word->name && spells(word->name, strlen(word->name), name);
}

static size_t offset_of(const Cutter *cutter)
{
    return (size_t)(cutter->next - cutter->line);
}

static bool take_escape(Cutter *cutter)
{
    const char *next = cutter->next;
    if (next[1] == 'x' && isxdigit((unsigned char)next[2]) && isxdigit((unsigned char)next[3])) {
        const long code = strtol((char[]){next[2], next[3], '\0'}, NULL, 16);
        if (code == 0 || code > 0x7f) {
            return FAIL_AT(cutter->diagnostic, offset_of(cutter), "\\x takes a code from 01 to 7f");
        }
        *cutter->out++ = (char)code;
        cutter->next += 4;
        return true;
    }
    /* Any other backslash stands for itself, as in a Windows path. */
    cutter->next += next[1] == '"' || next[1] == '\\';
    *cutter->out++ = *cutter->next++;
    return true;
}

static bool take_quoted(Cutter *cutter)
{
    const size_t start_bytes = offset_of(cutter);
    for (cutter->next++; *cutter->next != '"';) {
        if (!*cutter->next) {
            return FAIL_AT(cutter->diagnostic, start_bytes, "this quote is not closed on its line");
        }
        if (*cutter->next != '\\') {
            *cutter->out++ = *cutter->next++;
        } else if (!take_escape(cutter)) {
            return false;
        }
    }
    cutter->next++;
    return true;
}

/* A minus that clings to what follows is the sign of the next value. */
static bool joins(char before, const char *after)
{
    if (!*after || *after == '#') {
        return false;
    }
    return strchr(OPERATORS, before) ||
           (strchr(OPERATORS, *after) && (*after != '-' || skip_blanks(after + 1) != after + 1));
}

static bool take_bare(Cutter *cutter, bool is_first)
{
    const size_t start_bytes = offset_of(cutter);
    size_t depth = 0;
    for (char before = ' '; *cutter->next;) {
        const char *after = skip_blanks(cutter->next);
        if (after == cutter->next) {
            before = *cutter->out++ = *cutter->next++;
            depth += before == '(' || before == '{';
            depth -= depth > 0 && (before == ')' || before == '}');
        } else if (depth > 0 || (!is_first && joins(before, after))) {
            *cutter->out++ = ' ';
            cutter->next = after;
        } else {
            break;
        }
    }
    return depth == 0 || FAIL_AT(cutter->diagnostic, start_bytes, "a bracket is not closed");
}

static void take_name(Cutter *cutter, Word *word)
{
    const size_t length = name_length(cutter->next);
    const char *sign = skip_blanks(cutter->next + length);
    if (length > 0 && sign[0] == '=' && sign[1] != '=') {
        word->name = memcpy(cutter->out, cutter->next, length);
        cutter->out += length;
        *cutter->out++ = '\0';
        cutter->next = skip_blanks(sign + 1);
    }
}

static bool take_word(Cutter *cutter, Word *word, bool is_first)
{
    *word = (Word){.start_bytes = offset_of(cutter)};
    if (!is_first) {
        take_name(cutter, word);
    }
    word->value = cutter->out;
    word->value_start_bytes = offset_of(cutter);
    word->quoted = *cutter->next == '"';
    const bool taken = word->quoted ? take_quoted(cutter) : take_bare(cutter, is_first);
    *cutter->out++ = '\0';
    word->end_bytes = offset_of(cutter);
    return taken;
}

static bool is_hex_color(const char *text)
{
    const size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    return (digits == 6 || digits == 8) && name_length(text + 1) == digits;
}

static bool is_at_end(const Cutter *cutter, size_t word_count)
{
    return !*cutter->next ||
           (*cutter->next == '#' && (word_count == 0 || !is_hex_color(cutter->next)));
}

bool words_split(Words *words, const char *line, Diagnostic *diagnostic)
{
    const size_t needed_bytes = strlen(line) + MAX_WORDS + 1;
    words->count = 0;
    words->storage =
        needed_bytes > sizeof words->usual_storage ? malloc(needed_bytes) : words->usual_storage;
    if (!words->storage) {
        return FAIL_AT(diagnostic, 0, NO_MEMORY_TEXT);
    }
    Cutter cutter = {line, skip_blanks(line), words->storage, diagnostic};
    for (; !is_at_end(&cutter, words->count); cutter.next = skip_blanks(cutter.next)) {
        if (words->count == MAX_WORDS) {
            return FAIL_AT(diagnostic, offset_of(&cutter), "a line takes at most %d words",
                           MAX_WORDS);
        }
        if (!take_word(&cutter, &words->items[words->count], words->count == 0)) {
            return false;
        }
        words->count++;
    }
    return true;
}

void words_free(Words *words)
{
    if (words->storage != words->usual_storage) {
        free(words->storage);
    }
}
