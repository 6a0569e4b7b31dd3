#include "workloads/scenario/listing.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"

/* One allocation holds a typed statement and its arguments. */
typedef struct StoredStatement {
    TypedStatement typed;
    max_align_t arguments[];
} StoredStatement;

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

static bool close_block(Listing *listing, OpenBlocks *blocks, Diagnostic *diagnostic)
{
    const uint32_t index = listing->count - 1;
    Line *line = &listing->lines[index];
    Line *opener = blocks->depth > 0 ? &listing->lines[blocks->openers[blocks->depth - 1]] : NULL;
    if (line->verb->block == BLOCK_ELSE && (!opener || opener->verb->block != BLOCK_IF)) {
        return FAIL_AT(diagnostic, line_indent_bytes(line), "this `else` has no `if`");
    }
    if (!opener) {
        return FAIL_AT(diagnostic, line_indent_bytes(line),
                       "this `end` has no block to close; remove it");
    }
    opener->partner = index;
    line->partner = blocks->openers[--blocks->depth];
    return true;
}

/* Opens or closes a block if the last line of the listing does. */
static bool match_blocks(Listing *listing, OpenBlocks *blocks, Diagnostic *diagnostic)
{
    const Line *line = &listing->lines[listing->count - 1];
    const BlockRole role = line->verb->block;
    if (blocks->depth > 0 && !(line->verb->places & IN_PROCESS)) {
        return FAIL_AT(diagnostic, line_indent_bytes(line), "%s belongs outside every block",
                       line->verb->name);
    }
    if ((role == BLOCK_ELSE || role == BLOCK_END) && !close_block(listing, blocks, diagnostic)) {
        return false;
    }
    if (role == BLOCK_NONE || role == BLOCK_END) {
        return true;
    }
    if (blocks->depth == MAX_NESTING) {
        return FAIL_AT(diagnostic, line_indent_bytes(line), "blocks nest at most %d deep",
                       MAX_NESTING);
    }
    blocks->openers[blocks->depth++] = listing->count - 1;
    return true;
}

static bool append(Listing *listing, OpenBlocks *blocks, Line line, Error *error)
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
    return match_blocks(listing, blocks, &diagnostic) ||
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

static bool split_lines(Listing *listing, uint32_t *line_count, Error *error)
{
    OpenBlocks blocks = {0};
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
            !append(listing, &blocks, line, error)) {
            return false;
        }
    }
    const Line *open = blocks.depth > 0 ? &listing->lines[blocks.openers[blocks.depth - 1]] : NULL;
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
    return finish(listing, split_lines(*listing, line_count, error));
}

bool listing_select(const Listing *whole, unsigned places, Listing **part, Error *error)
{
    OpenBlocks blocks = {0};
    bool valid = create(whole->origin, part, error);
    for (uint32_t i = 0; valid && i < whole->count; i++) {
        valid = !(whole->lines[i].verb->places & places) ||
                append(*part, &blocks, whole->lines[i], error);
    }
    return finish(part, valid);
}

static StoredStatement *append_typed(ListingBuilder *builder, const Verb *verb)
{
    if (!(builder->listing || create(NULL, &builder->listing, &builder->error)) ||
        !append(builder->listing, &builder->blocks, (Line){"", .verb = verb}, &builder->error)) {
        return NULL;
    }
    StoredStatement *stored =
        calloc(1, sizeof *stored + align_up(verb_arguments_bytes(verb), sizeof(max_align_t)));
    if (!stored) {
        error_set(&builder->error, NO_MEMORY_TEXT);
        return NULL;
    }
    stored->typed = (TypedStatement){verb, .arguments = stored->arguments};
    builder->listing->lines[builder->listing->count - 1].typed = &stored->typed;
    return stored;
}

void *listing_emit(ListingBuilder *builder, const Verb *verb)
{
    StoredStatement *stored = builder->failed ? NULL : append_typed(builder, verb);
    builder->failed = !stored;
    void *arguments = stored ? (void *)stored->arguments : builder->discarded;
    return verb->defaults ? memcpy(arguments, verb->defaults, verb->defaults_bytes) : arguments;
}

static TypedStatement *last_emitted(const ListingBuilder *builder)
{
    return builder->listing->lines[builder->listing->count - 1].typed;
}

void *listing_emit_with(ListingBuilder *builder, const Verb *verb, const ConfigChange *change)
{
    void *arguments = listing_emit(builder, verb);
    if (!builder->failed) {
        config_apply(arguments, change);
        last_emitted(builder)->given = change->given;
    }
    return arguments;
}

void listing_mark_given(ListingBuilder *builder, const void *member)
{
    if (!builder->failed) {
        TypedStatement *typed = last_emitted(builder);
        const size_t offset_bytes = (size_t)((const char *)member - (const char *)typed->arguments);
        typed->given |= verb_parameter_bit(typed->verb, offset_bytes);
    }
}

bool listing_finish(ListingBuilder *builder, Listing **listing, Error *error)
{
    *listing = builder->listing;
    if (builder->failed) {
        *error = builder->error;
    }
    return finish(listing, !builder->failed);
}

Listing *listing_retain(Listing *listing)
{
    listing->references++;
    return listing;
}

void listing_release(Listing *listing)
{
    if (listing && --listing->references == 0) {
        for (uint32_t i = 0; i < listing->count; i++) {
            free(listing->lines[i].typed);
        }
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
