#include "workloads/scenario/verbs/verbs.h"

#include <string.h>

const VerbGroup verb_groups[] = {
    {"The machine", .verbs = setup_verbs},
    {"Control", .verbs = flow_verbs},
    {"Windows and frames", .verbs = frame_verbs},
    {"Drawing", .verbs = draw_verbs},
    {"Pictures of real programs", .verbs = picture_verbs},
    {"GDI", .verbs = gdi_verbs},
    {"Raw DMA buffers", .verbs = dma_verbs},
    {"Registers", .verbs = register_verbs},
    {"Built-in content", .verbs = content_verbs},
    {"Events", .verbs = event_verbs},
    {"Expectations", .verbs = expect_verbs},
    {"Calls on the machine", machine_call_verbs,
     "A statement that begins with `fs_` is a call of the [C API](../guide/api.md), and works\n"
     "inside or outside an application. `as` names the handle that it returns, and `none` is a\n"
     "handle of 0. A constant loses its prefix, as in `usage=rendertarget|dynamic`."},
    {"Direct3D 9", .verbs = d3d9_verbs},
    {"Kernel calls", .verbs = kmt_verbs},
    {"DXGI", .verbs = dxgi_verbs},
    {0},
};

/*
 * Returns the statement that does what a keyword of another language does, or NULL for any other
 * word.
 */
static const char *usual_meaning(const char *start, size_t length)
{
    static const char *const synonyms[][2] = {{"loop", "repeat"},     {"for", "repeat"},
                                              {"while", "repeat"},    {"sleep", "wait"},
                                              {"app", "application"}, {"assert", "expect"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (spells(start, length, synonyms[i][0])) {
            return synonyms[i][1];
        }
    }
    return *start == '}' || (length > 3 && spells(start, 3, "end")) ? "end" : NULL;
}

const Verb *verb_of(const char *line)
{
    const char *start = skip_blanks(line);
    const size_t length = name_length(start);
    const bool stands_alone = !start[length] || skip_blanks(start + length) != start + length;
    for (const VerbGroup *group = verb_groups; stands_alone && group->title; group++) {
        for (const Verb *verb = group->verbs; verb->name; verb++) {
            if (spells(start, length, verb->name)) {
                return verb;
            }
        }
    }
    return NULL;
}

bool verb_find(const char *line, const Verb **verb, Diagnostic *diagnostic)
{
    const Verb *found = verb_of(line);
    if (found) {
        *verb = found;
        return true;
    }
    const char *start = skip_blanks(line);
    const size_t length = name_length(start);
    char typed[64] = "";
    text_append(typed, sizeof typed, "%.*s", (int)MIN(strcspn(start, " \t"), sizeof typed), start);
    Suggestion suggestion = {.typed = typed};
    for (const VerbGroup *group = verb_groups; group->title; group++) {
        for (const Verb *other = group->verbs; other->name; other++) {
            suggestion_offer(&suggestion, other->name);
        }
    }
    diagnostic->offset_bytes = (size_t)(start - line);
    if (length > 0 && *skip_blanks(start + length) == '=') {
        return FAIL(&diagnostic->error,
                    "a line begins with a statement; `let` sets a variable, and `set` a setting");
    }
    const char *meant = usual_meaning(start, length);
    suggestion.best = meant ? meant : suggestion.best;
    return fail_unknown(&diagnostic->error, "statement", &suggestion,
                        "`flipsim reference statements` lists them, and # begins a comment");
}
