#include "traces/language/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"
#define OPERATORS "+-*/%<>=!&|,"

typedef struct Lexer {
    const char *line, *next;
    char *out;
    Diagnostic *diagnostic;
} Lexer;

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

static int fold_character(char character)
{
    return character == '_'                       ? '-'
           : character >= 'A' && character <= 'Z' ? character - 'A' + 'a'
                                                  : character;
}

bool spells(const char *typed, size_t length, const char *name)
{
    size_t same = 0;
    while (same < length && name[same] &&
           fold_character(typed[same]) == fold_character(name[same])) {
        same++;
    }
    return same == length && !name[same];
}

bool word_is_named(const Word *word, const char *name)
{
    return word->name && spells(word->name, strlen(word->name), name);
}

static size_t offset_of(const Lexer *lexer)
{
    return (size_t)(lexer->next - lexer->line);
}

static bool take_escape(Lexer *lexer)
{
    const char *next = lexer->next;
    if (next[1] == 'x' && isxdigit((unsigned char)next[2]) && isxdigit((unsigned char)next[3])) {
        const long code = strtol((char[]){next[2], next[3], '\0'}, NULL, 16);
        if (code == 0 || code > 0x7f) {
            return FAIL_AT(lexer->diagnostic, offset_of(lexer), "\\x takes a code from 01 to 7f");
        }
        *lexer->out++ = (char)code;
        lexer->next += 4;
        return true;
    }
    /* Any other backslash stands for itself, as in a Windows path. */
    lexer->next += next[1] == '"' || next[1] == '\\';
    *lexer->out++ = *lexer->next++;
    return true;
}

static bool take_quoted(Lexer *lexer)
{
    const size_t start_bytes = offset_of(lexer);
    for (lexer->next++; *lexer->next != '"';) {
        if (!*lexer->next) {
            return FAIL_AT(lexer->diagnostic, start_bytes, "this quote is not closed on its line");
        }
        if (*lexer->next != '\\') {
            *lexer->out++ = *lexer->next++;
        } else if (!take_escape(lexer)) {
            return false;
        }
    }
    lexer->next++;
    return true;
}

/*
 * Whether blanks lie within an expression. A minus with no blank after it is the sign of the next
 * value.
 */
static bool joins(char before, const char *after)
{
    if (!*after || *after == '#') {
        return false;
    }
    return strchr(OPERATORS, before) ||
           (strchr(OPERATORS, *after) && (*after != '-' || skip_blanks(after + 1) != after + 1));
}

static bool take_bare(Lexer *lexer, bool is_first)
{
    const size_t start_bytes = offset_of(lexer);
    size_t depth = 0;
    for (char before = ' '; *lexer->next;) {
        const char *after = skip_blanks(lexer->next);
        if (after == lexer->next) {
            before = *lexer->out++ = *lexer->next++;
            depth += before == '(' || before == '{';
            depth -= depth > 0 && (before == ')' || before == '}');
        } else if (depth > 0 || (!is_first && joins(before, after))) {
            *lexer->out++ = ' ';
            lexer->next = after;
        } else {
            break;
        }
    }
    return depth == 0 || FAIL_AT(lexer->diagnostic, start_bytes, "a bracket is not closed");
}

static void take_name(Lexer *lexer, Word *word)
{
    const size_t length = name_length(lexer->next);
    const char *sign = skip_blanks(lexer->next + length);
    if (length > 0 && sign[0] == '=' && sign[1] != '=') {
        word->name = memcpy(lexer->out, lexer->next, length);
        lexer->out += length;
        *lexer->out++ = '\0';
        lexer->next = skip_blanks(sign + 1);
    }
}

static bool take_word(Lexer *lexer, Word *word, bool is_first)
{
    *word = (Word){.start_bytes = offset_of(lexer)};
    if (!is_first) {
        take_name(lexer, word);
    }
    word->value = lexer->out;
    word->value_start_bytes = offset_of(lexer);
    word->quoted = *lexer->next == '"';
    const bool taken = word->quoted ? take_quoted(lexer) : take_bare(lexer, is_first);
    *lexer->out++ = '\0';
    word->end_bytes = offset_of(lexer);
    return taken;
}

static bool is_hex_color(const char *text)
{
    const size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    return (digits == 6 || digits == 8) && name_length(text + 1) == digits;
}

static bool is_at_end(const Lexer *lexer, size_t word_count)
{
    return !*lexer->next ||
           (*lexer->next == '#' && (word_count == 0 || !is_hex_color(lexer->next)));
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
    Lexer lexer = {line, skip_blanks(line), words->storage, diagnostic};
    for (; !is_at_end(&lexer, words->count); lexer.next = skip_blanks(lexer.next)) {
        if (words->count == MAX_WORDS) {
            return FAIL_AT(diagnostic, offset_of(&lexer), "a line takes at most %d words",
                           MAX_WORDS);
        }
        if (!take_word(&lexer, &words->items[words->count], words->count == 0)) {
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
