#include "workloads/scenario/listing.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"

typedef struct Nest {
    uint32_t openers[MAX_NESTING];
    size_t depth;
} Nest;

bool listing_fail(const Listing *listing, const Line *line, const Diagnostic *diagnostic,
                  Error *error)
{
    size_t column = 1;
    for (size_t i = 0; i < diagnostic->offset_bytes && line->text[i]; i++) {
        column += (line->text[i] & 0xc0) != 0x80;
    }
    *error = diagnostic->error;
    if (listing->origin) {
        error_prefix(error, "%.300s:%u:%zu: ", listing->origin, line->number, column);
    }
    return false;
}

size_t line_indent_bytes(const Line *line)
{
    return (size_t)(skip_blanks(line->text) - line->text);
}

static bool close_block(Listing *listing, Nest *nest, Diagnostic *diagnostic)
{
    const uint32_t index = listing->count - 1;
    Line *line = &listing->lines[index];
    Line *opener = nest->depth > 0 ? &listing->lines[nest->openers[nest->depth - 1]] : NULL;
    if (line->verb->block == BLOCK_ELSE && (!opener || opener->verb->block != BLOCK_IF)) {
        return FAIL_AT(diagnostic, line_indent_bytes(line), "this `else` has no `if`");
    }
    if (!opener) {
        return FAIL_AT(diagnostic, line_indent_bytes(line),
                       "this `end` has no block to close; remove it");
    }
    opener->partner = index;
    line->partner = nest->openers[--nest->depth];
    return true;
}

/* For its last line. */
static bool match_blocks(Listing *listing, Nest *nest, Diagnostic *diagnostic)
{
    const Line *line = &listing->lines[listing->count - 1];
    const BlockRole role = line->verb->block;
    if (nest->depth > 0 && !(line->verb->places & IN_PROCESS)) {
        return FAIL_AT(diagnostic, line_indent_bytes(line), "%s belongs outside every block",
                       line->verb->name);
    }
    if ((role == BLOCK_ELSE || role == BLOCK_END) && !close_block(listing, nest, diagnostic)) {
        return false;
    }
    if (role == BLOCK_NONE || role == BLOCK_END) {
        return true;
    }
    if (nest->depth == MAX_NESTING) {
        return FAIL_AT(diagnostic, line_indent_bytes(line), "blocks nest at most %d deep",
                       MAX_NESTING);
    }
    nest->openers[nest->depth++] = listing->count - 1;
    return true;
}

static bool append(Listing *listing, Nest *nest, Line line, Error *error)
{
    if (listing->count == MAX_LINES) {
        return FAIL(error, "%.200s: it has more than %d statements; split it",
                    listing->origin ? listing->origin : "the input", MAX_LINES);
    }
    Line *lines = array_reserve(listing->lines, &listing->capacity, (size_t)listing->count + 1,
                                sizeof *lines);
    if (!lines) {
        return FAIL_NO_MEMORY(error);
    }
    Diagnostic diagnostic;
    listing->lines = lines;
    lines[listing->count++] = line;
    return match_blocks(listing, nest, &diagnostic) ||
           listing_fail(listing, &line, &diagnostic, error);
}

static bool create(const char *origin, Listing **listing, Error *error)
{
    const size_t origin_bytes = origin ? strlen(origin) + 1 : 0;
    *listing = malloc(sizeof **listing + origin_bytes);
    if (*listing) {
        **listing =
            (Listing){1, .origin = origin ? memcpy(*listing + 1, origin, origin_bytes) : NULL};
    }
    return *listing || FAIL_NO_MEMORY(error);
}

static bool finish(Listing **listing, bool valid)
{
    if (!valid) {
        listing_release(*listing);
        *listing = NULL;
    }
    return valid;
}

static bool take_lines(Listing *listing, uint32_t *line_count, Error *error)
{
    Nest nest = {0};
    Diagnostic diagnostic;
    for (char *next = listing->text; *next;) {
        Line line = {next, .number = ++*line_count};
        next += strcspn(next, "\n");
        if (*next) {
            *next++ = '\0';
        }
        const char first = *skip_blanks(line.text);
        if (!first || first == '#') {
            continue;
        }
        if (!(verb_find(line.text, &line.verb, &diagnostic) ||
              listing_fail(listing, &line, &diagnostic, error)) ||
            !append(listing, &nest, line, error)) {
            return false;
        }
    }
    const Line *open = nest.depth > 0 ? &listing->lines[nest.openers[nest.depth - 1]] : NULL;
    return !open ||
           FAIL_AT(&diagnostic, line_indent_bytes(open), "this `%s` has no `end`",
                   open->verb->name) ||
           listing_fail(listing, open, &diagnostic, error);
}

bool listing_parse(char *text, const char *origin, uint32_t *line_count, Listing **listing,
                   Error *error)
{
    if (!create(origin, listing, error)) {
        free(text);
        return false;
    }
    (*listing)->text = text;
    return finish(listing, take_lines(*listing, line_count, error));
}

bool listing_select(const Listing *whole, unsigned places, Listing **part, Error *error)
{
    Nest nest = {0};
    bool valid = create(whole->origin, part, error);
    for (uint32_t i = 0; valid && i < whole->count; i++) {
        valid = !(whole->lines[i].verb->places & places) ||
                append(*part, &nest, whole->lines[i], error);
    }
    return finish(part, valid);
}

Listing *listing_retain(Listing *listing)
{
    listing->references++;
    return listing;
}

void listing_release(Listing *listing)
{
    if (listing && --listing->references == 0) {
        free(listing->text);
        free(listing->lines);
        free(listing);
    }
}

bool line_read_event(const Line *line, uint64_t *time_ps, size_t *start_bytes,
                     Diagnostic *diagnostic)
{
    Statement statement;
    Scope scope = {0};
    if (statement_read(&statement, line->verb, line->text, IN_EVENTS, &scope) &&
        statement.rest_count == 0) {
        statement_fail(&statement, NULL, "give a statement after the time, as in `at 1s popup on`");
    }
    if (statement.has_failed) {
        *diagnostic = statement.diagnostic;
    } else {
        memcpy(time_ps, statement.arguments, sizeof *time_ps);
        *start_bytes = statement.rest[0]->start_bytes;
    }
    statement_free(&statement);
    scope_free(&scope);
    return !statement.has_failed;
}

static bool expects_result(const Line *line)
{
    Words words;
    Diagnostic diagnostic;
    bool expects = false;
    const bool is_split = words_split(&words, line->text, &diagnostic);
    for (size_t i = 1; is_split && i < words.count; i++) {
        expects |= word_is_named(&words.items[i], "expect");
    }
    words_free(&words);
    return expects;
}

bool line_is_expectation(const Line *line)
{
    const Verb *verb = line->verb;
    uint64_t time_ps = 0;
    size_t start_bytes = 0;
    Diagnostic diagnostic;
    if (verb->places == IN_EVENTS && !(line_read_event(line, &time_ps, &start_bytes, &diagnostic) &&
                                       verb_find(line->text + start_bytes, &verb, &diagnostic))) {
        return false;
    }
    return strcmp(verb->name, "expect") == 0 || (verb->results && expects_result(line));
}
