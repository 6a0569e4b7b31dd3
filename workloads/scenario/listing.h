/*
 * Lines of scenario text, with their verbs found and their blocks matched. Their arguments are read
 * each time that they run, since a formula's value may have changed.
 */
#ifndef WORKLOADS_SCENARIO_LISTING_H
#define WORKLOADS_SCENARIO_LISTING_H

#include "traces/trace/format.h"
#include "workloads/scenario/statement.h"

enum {
    MAX_NESTING = 16,
    MAX_LINES = 1 << 24,
};

typedef struct Line {
    const char *text;
    const Verb *verb;
    uint32_t number;
    uint32_t partner; /* the index of the next `else` or `end`; for an `end`, of what it closes */
} Line;

typedef struct Listing {
    uint32_t references;
    char *text;   /* its own; NULL if it is part of another, which outlives it */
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

/* Those of its lines whose verbs may stand in some places. */
bool listing_select(const Listing *whole, unsigned places, Listing **part, Error *error);

Listing *listing_retain(Listing *listing);
void listing_release(Listing *listing); /* takes NULL */

/* "file:line:column: cause". Returns false. */
bool listing_fail(const Listing *listing, const Line *line, const Diagnostic *diagnostic,
                  Error *error);

/* Where its verb starts, for a mistake that is the whole statement's. */
size_t line_indent_bytes(const Line *line);

/* Whether it is an `expect`, timed or not, or a call with `expect=`. */
bool line_is_expectation(const Line *line);

/* The time of an `at` line, and where in its text the statement starts. */
bool line_read_event(const Line *line, uint64_t *time_ps, size_t *start_bytes,
                     Diagnostic *diagnostic);

#endif
