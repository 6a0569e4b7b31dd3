#include "workloads/scenario/dump.h"

#include <string.h>

#include "traces/language/writing.h"
#include "workloads/scenario/cursor.h"

typedef struct Dump {
    Program *program;
    FILE *out;
    Error *error;
} Dump;

typedef bool LineWriter(const Dump *dump, const Listing *listing, const Line *line);

static bool write_track(const Dump *dump, uint32_t track, LineWriter *write_line)
{
    Cursor cursor = {0};
    const Line *line = NULL;
    bool valid = true;
    cursor_open_track(&cursor, dump->program, track, NULL);
    while (valid && !ferror(dump->out) && (valid = cursor_peek(&cursor, &line, dump->error)) &&
           line) {
        valid = write_line(dump, cursor.listing, line);
        cursor.next++;
    }
    cursor_close(&cursor);
    return valid;
}

/* Escapes control characters, since a trace may come from anybody and this may go to a terminal. */
static bool write_plain(const Dump *dump, const Listing *listing, const Line *line)
{
    (void)listing;
    for (const char *next = line->text; *next;) {
        const TextCharacter character = text_character(next);
        for (const char *end = next + character.length_bytes; next < end; next++) {
            if (character.is_printable || *next == '\t') {
                putc_unlocked(*next, dump->out);
            } else {
                fprintf(dump->out, "\\x%02x", (unsigned char)*next);
            }
        }
    }
    fputc('\n', dump->out);
    return true;
}

static bool write_indented(const Dump *dump, const Listing *listing, const Line *line)
{
    fputs("    ", dump->out);
    return write_plain(dump, listing, line);
}

static bool write_with_tracks(const Dump *dump, const Listing *listing, const Line *line)
{
    if (strcmp(line->verb->name, "track") != 0) {
        return write_plain(dump, listing, line);
    }
    Statement statement;
    Scope scope = {0};
    const bool valid =
        (statement_read(&statement, line->verb, line->text, IN_APPLICATION, &scope) ||
         listing_fail(listing, line, &statement.diagnostic, dump->error)) &&
        write_track(dump, *(uint32_t *)statement_arguments(&statement), write_indented);
    statement_free(&statement);
    scope_free(&scope);
    return valid;
}

bool program_dump(Program *program, FILE *out, Error *error)
{
    const Dump dump = {program, out, error};
    if (!write_track(&dump, TRACK_HEADER, write_plain)) {
        return false;
    }
    if (program->end_ps != NEVER_PS) {
        fprintf(out, "duration %s\n", text_from_time(MAX(program->end_ps, 1)).text);
    }
    bool valid = true;
    for (uint32_t track = TRACK_MAIN; valid && track < TRACK_FIRST_APPLICATION; track++) {
        fputc('\n', out);
        valid = write_track(&dump, track, track == TRACK_MAIN ? write_with_tracks : write_plain);
    }
    return valid;
}
