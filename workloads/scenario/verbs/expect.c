/* What a scenario expects to have happened. A failure sets the exit status, and the run goes on. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"
#include "traces/language/formula.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct ExpectArgs {
    double condition;
    uint32_t crc32, color, tolerance, output;
    PresentPath path;
    MaybePoint pixel;
    const char *application;
} ExpectArgs;

#define EXPECT(process, ...)                                                                       \
    script_expect((process)->script, (process)->interpreter.listing, &(process)->interpreter.line, \
                  __VA_ARGS__)

static bool parse_crc(const Parameter *parameter, const char *text, Scope *scope, void *value,
                      Error *error)
{
    const char *digits = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? text + 2 : text;
    (void)parameter, (void)scope;
    *(uint32_t *)value = (uint32_t)strtoul(digits, NULL, 16);
    return (strlen(digits) == 8 && strspn(digits, "0123456789abcdefABCDEF") == 8) ||
           FAIL(error, "give 8 hexadecimal digits");
}

static const ValueType type_crc = {"CRC", sizeof(uint32_t), .parse = parse_crc};

static Status check_expect(Statement *statement, Scope *scope, const char *directory)
{
    const bool has_pixel = statement_word(statement, "pixel");
    (void)scope, (void)directory;
    if (has_pixel != (statement_word(statement, "color") != NULL)) {
        return statement_fail(statement, NULL, "give pixel=X,Y and color=COLOUR together");
    }
    if (((ExpectArgs *)statement_arguments(statement))->path == PATH_AUTO &&
        statement_word(statement, "path")) {
        return statement_fail(statement, statement_word(statement, "path"),
                              "auto is not a path that a frame can take");
    }
    return has_pixel || statement_word(statement, "that") || statement_word(statement, "crc") ||
                   statement_word(statement, "path")
               ? STATUS_SUCCESS
               : statement_fail(statement, NULL,
                                "give a condition, crc=, path=, or pixel= and color=");
}

static void expect_pixel(Process *process, const ExpectArgs *args, const ScanoutRecord *screen)
{
    const Point at = args->pixel.point;
    if (at.x < 0 || at.y < 0 || (uint32_t)at.x >= screen->width ||
        (uint32_t)at.y >= screen->height) {
        EXPECT(process, false, "pixel %d,%d is not on the screen", at.x, at.y);
        return;
    }
    const uint32_t seen =
        load_le32(screen->pixels + 4 * ((size_t)at.y * screen->width + (size_t)at.x));
    bool is_near = true;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        is_near &= (uint32_t)abs((int)(seen >> shift & 0xff) -
                                 (int)(args->color >> shift & 0xff)) <= args->tolerance;
    }
    EXPECT(process, is_near, "pixel %d,%d is #%06x, and not #%06x", at.x, at.y, seen & 0xffffff,
           args->color & 0xffffff);
}

static void expect_picture(Process *process, const ExpectArgs *args, bool has_crc)
{
    Expectations *expectations = &process->script->expectations;
    const ScanoutRecord *screen = &expectations->last[args->output];
    if (!process_sim(process)->has_pixels || screen->is_skipped) {
        expectations->verdict.unseen++;
    } else if (!screen->pixels) {
        EXPECT(process, false, "monitor %u has not finished a refresh", args->output);
    } else {
        if (has_crc) {
            EXPECT(process, screen->crc32 == args->crc32, "the screen's CRC is %08x, and not %08x",
                   screen->crc32, args->crc32);
        }
        if (args->pixel.given) {
            expect_pixel(process, args, screen);
        }
    }
}

static const Process *find_application(const Script *script, const char *name)
{
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        if (strcmp(process->app.stream ? process->app.stream->application : process->name, name) ==
            0) {
            return process;
        }
    }
    return strcmp(name, script->main.name) == 0 ? &script->main : NULL;
}

static void expect_path(Process *process, const ExpectArgs *args)
{
    const Expectations *expectations = &process->script->expectations;
    const Process *own = process_chain(process) ? process : NULL;
    const Process *whose =
        args->application ? find_application(process->script, args->application) : own;
    const char *path =
        present_mode_info(whose ? whose->app.last_mode : expectations->last_mode)->path;
    if (args->application && !whose) {
        EXPECT(process, false, "there is no application \"%.60s\"", args->application);
    } else if (whose ? !whose->app.has_displayed : expectations->displayed == 0) {
        EXPECT(process, false, "no frame has been displayed, on the %s path or any other",
               path_name(args->path));
    } else {
        EXPECT(process, strcmp(path, path_name(args->path)) == 0, "the path is %s, and not %s",
               path, path_name(args->path));
    }
}

/* Lists the variables of a formula with their values, as in ", with dropped = 3 and frame = 60". */
static void list_values(const char *formula, Scope *scope, char *text, size_t text_bytes)
{
    while (*formula) {
        const size_t length = formula_name_length(formula);
        char name[64] = "";
        double value = 0;
        Error unused;
        text_append(name, sizeof name, "%.*s", (int)length, formula);
        if (length > 0 && !isdigit((unsigned char)*name) &&
            formula_value(name, scope, &value, &unused)) {
            text_append(text, text_bytes, "%s %s = %.10g", *text ? " and" : ", with", name, value);
        }
        formula += MAX(length, 1);
    }
}

static void expect_condition(Process *process, const char *formula, bool holds)
{
    char values[256] = "";
    if (!holds) {
        list_values(formula, &process->interpreter.scope, values, sizeof values);
    }
    EXPECT(process, holds, "%.200s is false%s", formula, values);
}

static Status expect(Process *process, Statement *statement)
{
    const ExpectArgs *args = statement_arguments(statement);
    const Word *condition = statement_word(statement, "that");
    const bool has_crc = statement_word(statement, "crc");
    if (process->interpreter.place == IN_MAIN && process_now_ps(process) == 0 &&
        process->script->process_count > 0) {
        return process_fail(process, "this would be checked at time 0, before the applications "
                                     "have run; write `at TIME expect`, or `wait` first");
    }
    if (condition) {
        expect_condition(process, condition->value, args->condition != 0);
    }
    if (has_crc || args->pixel.given) {
        expect_picture(process, args, has_crc);
    }
    if (args->path != PATH_AUTO) {
        expect_path(process, args);
    }
    return STATUS_SUCCESS;
}

#define AT(member) offsetof(ExpectArgs, member)

/* clang-format off */
const Verb expect_verbs[] = {
    {"refresh", "Gives the recorded CRC of one refresh. These statements stand in the order in which the refreshes "
     "ended", IN_REFRESHES,
     .parameters = PARAMETERS(
         {"number", &type_wide, offsetof(RefreshArgs, number), "The number of the refresh on its monitor, counted "
          "from 0", .flags = SUBJECT},
         {"crc", &type_crc, offsetof(RefreshArgs, crc32), "The CRC-32 of the refresh's pixels, as 8 hexadecimal "
          "digits", .flags = SUBJECT},
         {"monitor", &type_count, offsetof(RefreshArgs, output), "The monitor that showed the refresh, counted from "
          "0 (default 0)", .most = MAX_OUTPUTS - 1})},
    {"expect", "Checks the run so far. A failure sets the exit status, and the run goes on", ANYWHERE, expect,
     PARAMETERS(
         {"that", &type_real, AT(condition), "A formula that must be true, which is any value but 0",
          .flags = POSITIONAL},
         {"crc", &type_crc, AT(crc32), .meaning = "The CRC-32 that the last whole refresh must have, as 8 "
          "hexadecimal digits"},
         {"pixel", &type_point, AT(pixel), .meaning = "The pixel of the last whole refresh to compare with `color`"},
         {"color", &type_color, AT(color), .meaning = "The colour that `pixel` must have"},
         {"tolerance", &type_count, AT(tolerance), "The difference from `color` that is allowed in each channel, "
          "from 0 to 255 (default 0)", .most = UINT8_MAX},
         {"monitor", &type_count, AT(output), "The monitor that `crc` and `pixel` look at, counted from 0 (default "
          "0)", .most = MAX_OUTPUTS - 1},
         {"path", &type_choice, AT(path), "The path that this window's last displayed frame must have taken; with "
          "no window, the last of any window", .choices = path_choices},
         {"application", &type_text, AT(application), .meaning = "The name of the application whose frame `path` "
          "checks"}),
     .check = check_expect},
    {0},
};
/* clang-format on */
