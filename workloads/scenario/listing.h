/*
 * A run of statements, with their blocks matched. Those of a file are lines of text, whose
 * arguments are read each time that they run, since a formula's value may have changed. Those that
 * a program makes as the run goes are typed, and have no text.
 */
#ifndef WORKLOADS_SCENARIO_LISTING_H
#define WORKLOADS_SCENARIO_LISTING_H

#include "traces/trace/format.h"
#include "workloads/scenario/config.h"
#include "workloads/scenario/statement.h"

enum {
    MAX_NESTING = 16,
    MAX_LINES = 1 << 24,
};

typedef struct Line {
    const char *text;      /* empty if it is typed */
    TypedStatement *typed; /* NULL if it is text; the listing owns it */
    const Verb *verb;
    uint32_t number;
    uint32_t partner; /* the index of the next `else` or `end`; for an `end`, of what it closes */
} Line;

typedef struct Listing {
    uint32_t references;
    char *text;   /* NULL if it is typed, or selected from a listing that outlives it */
    char *origin; /* for messages; NULL if it was made up as the run went */
    Line *lines;
    uint32_t count;
    size_t capacity;
} Listing;

/*
 * Takes over a text on the heap, even if it fails. `*line_count` counts the lines before it and
 * then its own too. The listing has one reference.
 */
bool listing_parse(char *text, const char *origin, uint32_t *line_count, Listing **listing,
                   Error *error);

/* Selects the lines of text whose verbs may stand in any of some places. */
bool listing_select(const Listing *whole, unsigned places, Listing **part, Error *error);

typedef struct OpenBlocks {
    uint32_t openers[MAX_NESTING]; /* the indices of their first lines */
    size_t depth;
} OpenBlocks;

/* Makes a listing of typed statements. It starts as all zeros, and its first failure sticks. */
typedef struct ListingBuilder {
    Listing *listing;
    OpenBlocks blocks;
    bool failed;
    Error error;
    _Alignas(max_align_t) unsigned char discarded[ARGUMENT_BYTES]; /* arguments after a failure */
} ListingBuilder;

/* Appends a statement. Returns its arguments, which hold the verb's defaults, for GIVE(). */
void *listing_emit(ListingBuilder *builder, const Verb *verb);

/* Appends a statement that takes the settings, and gives it those of a change. */
void *listing_emit_with(ListingBuilder *builder, const Verb *verb, const ConfigChange *change);

/* Sets a member of the last statement's arguments, and marks its parameter as given. */
#define GIVE(builder, member, value) ((member) = (value), listing_mark_given(builder, &(member)))

/* Leaves a parameter out if its value is zero, which must also be its default. */
#define GIVE_UNLESS_ZERO(builder, member, value) \
    (((member) = (value)) ? listing_mark_given(builder, &(member)) : (void)0)

void listing_mark_given(ListingBuilder *builder, const void *member);

/* Hands over the listing, with one reference. It is NULL if nothing was emitted. */
bool listing_finish(ListingBuilder *builder, Listing **listing, Error *error);

Listing *listing_retain(Listing *listing);
void listing_release(Listing *listing); /* takes NULL */

/* Sets the error to "file:line:column: cause", and returns false. */
bool listing_fail(const Listing *listing, const Line *line, const Diagnostic *diagnostic,
                  Error *error);

/* The offset of a line's verb, where a diagnostic about the whole statement points. */
size_t line_indent_bytes(const Line *line);

/* Whether it is an `expect`, timed or not, or a call with `expect=`. */
bool line_is_expectation(const Line *line);

/* The time of an `at` line, and where in its text the statement starts. */
bool line_read_event(const Line *line, uint64_t *time_ps, size_t *start_bytes,
                     Diagnostic *diagnostic);

#endif
