#include "app/study/remarks.h"

#include <string.h>

#include "app/html/page.h"
#include "app/report/notes.h"
#include "app/study/rows.h"

static void add_once(Notes *remarks, const char *text, size_t length)
{
    for (size_t i = 0; i < remarks->count; i++) {
        const char *known = remarks->lines[i].text;
        if (strncmp(known, text, length) == 0 && known[length] == '\0') {
            return;
        }
    }
    notes_add(remarks, "%.*s", (int)length, text);
}

static void gather(Notes *remarks, const json_t *rows)
{
    *remarks = (Notes){0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *warning = row_is(row, "status", "ok") ? row_text(row, "message") : "";
        for (const char *note = row_text(row, "notes"); *note;) {
            const char *joint = strstr(note, NOTE_JOINT);
            const size_t length = joint ? (size_t)(joint - note) : strlen(note);
            add_once(remarks, note, MIN(length, sizeof remarks->lines[0].text - 1));
            note += length + (joint ? strlen(NOTE_JOINT) : 0);
        }
        if (*warning) {
            add_once(remarks, warning, strlen(warning));
        }
    }
}

void remarks_print(FILE *out, const json_t *rows)
{
    Notes remarks;
    gather(&remarks, rows);
    for (size_t i = 0; i < remarks.count; i++) {
        fprintf(out, "%s%s\n", i == 0 ? "\n" : "", remarks.lines[i].text);
    }
}

void remarks_write_html(FILE *out, const char *name, const Options *options, const json_t *rows)
{
    Notes remarks;
    TextBuffer command = {0};
    gather(&remarks, rows);
    write_study_command(&command, name, options);
    page_element(out, "pre", "%s", text_of(&command));
    text_buffer_free(&command);
    fputs("<ul>\n", out);
    for (size_t i = 0; i < remarks.count; i++) {
        page_element(out, "li", "%s", remarks.lines[i].text);
    }
    fputs("</ul>\n", out);
}

bool rows_met_expectations(const json_t *rows, Error *error)
{
    size_t mismatched = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        mismatched += row_is(json_array_get(rows, i), "status", "mismatch");
    }
    return mismatched == 0 ||
           FAIL(error, "an expectation did not hold at %zu of %zu points; --csv says which",
                mismatched, json_array_size(rows));
}
