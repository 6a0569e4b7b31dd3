#include "sim/settings/machine_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "sim/util/text.h"

#define VERSION_SETTING "machine.version"
#define FORMAT_VERSION 1

typedef struct Parser {
    Settings settings;
    const char *rest;
    int line;
    bool presets_only;
    int assignments;
    int failed_line;
    Error *error;
} Parser;

static bool fail_here(Parser *parser)
{
    parser->failed_line = parser->line;
    return false;
}

/*
 * Hands inih one line without its indentation, which inih would take for a continuation, and
 * without its comment, which may then be any length.
 */
static char *next_line(char *buffer, int buffer_bytes, void *stream)
{
    Parser *parser = stream;
    if (*parser->rest == '\0' || parser->failed_line) {
        return NULL;
    }
    const char *start = parser->rest + strspn(parser->rest, " \t");
    const char *end = start + strcspn(start, "\n");
    size_t length = strcspn(start, ";#\n");
    parser->rest = *end ? end + 1 : end;
    parser->line++;
    while (length > 0 && isspace((unsigned char)start[length - 1])) {
        length--;
    }
    if (length + 2 > (size_t)buffer_bytes) {
        error_set(parser->error, "the line is too long to be a setting; write key = value");
        fail_here(parser);
        return NULL;
    }
    snprintf(buffer, (size_t)buffer_bytes, "%.*s\n", (int)length, start);
    return buffer;
}

static bool check_version(const char *value, Error *error)
{
    double version = 0;
    const bool is_number = text_to_number(value, &version);
    return (is_number && version == FORMAT_VERSION) ||
           FAIL(error, "this flipsim reads machine files of version %d, not \"%.20s\"; %s",
                FORMAT_VERSION, value,
                is_number && version > FORMAT_VERSION ? "use a newer flipsim"
                                                      : "correct or remove the line");
}

/* Appends the text without the blanks or quotes around it. */
static void append_bare(SettingText *to, const char *text)
{
    static const char wrapping[] = " \t\"'\xc2\xa0"; /* the last two make a no-break space */
    text += strspn(text, wrapping);
    size_t length = strlen(text);
    while (length > 0 && strchr(wrapping, text[length - 1])) {
        length--;
    }
    text_append(to->text, sizeof to->text, "%.*s", (int)length, text);
}

static int assign(void *user, const char *section, const char *key, const char *raw_value)
{
    Parser *parser = user;
    SettingText name = {""};
    SettingText value = {""};
    append_bare(&name, section);
    append_bare(&name, *section ? "." : "");
    append_bare(&name, key);
    append_bare(&value, raw_value);
    parser->assignments++;
    if (strcasecmp(name.text, VERSION_SETTING) == 0) {
        return check_version(value.text, parser->error) || fail_here(parser);
    }
    if (parser->presets_only != (strcasecmp(name.text, DRAM_PRESET_SETTING) == 0)) {
        return true;
    }
    return settings_set(&parser->settings, name.text, value.text, parser->error) ||
           fail_here(parser);
}

static bool parse_pass(Parser *parser, const char *name, const char *text, bool presets_only)
{
    parser->rest = text;
    parser->line = 0;
    parser->presets_only = presets_only;
    const int bad_line = ini_parse_stream(next_line, parser, assign, parser);
    if (bad_line < 0) {
        return FAIL_NO_MEMORY(parser->error);
    }
    if (bad_line > 0 && bad_line != parser->failed_line) {
        return FAIL(parser->error,
                    "%s:%d: this is neither [section] nor key = value; start a "
                    "comment with ;",
                    name, bad_line);
    }
    if (parser->failed_line) {
        error_prefix(parser->error, "%s:%d: ", name, parser->failed_line);
    }
    return !parser->failed_line;
}

bool machine_file_parse(Settings *settings, const char *name, const char *text, Error *error)
{
    Parser parser = {.settings = *settings, .error = error};
    if (!parse_pass(&parser, name, text, true) || !parse_pass(&parser, name, text, false)) {
        return false;
    }
    if (parser.assignments == 0) {
        return FAIL(error,
                    "%s: there are no settings in it; a machine file has [section] and "
                    "key = value lines",
                    name);
    }
    *settings = parser.settings;
    return true;
}
