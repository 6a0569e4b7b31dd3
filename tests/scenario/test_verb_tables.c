/* What the verbs' tables drive: the writer of statements, the builder of typed ones, the manual. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "sim/surface.h"
#include "tests/support/harness.h"
#include "workloads/scenario/variables.h"
#include "workloads/scenario/verbs/arguments.h"

enum {
    ROUNDS = 300
};

typedef struct ParameterList {
    const Parameter *items[MAX_PARAMETERS];
    size_t count;
} ParameterList;

/* A statement with random values, and the texts that they point to. */
typedef struct RandomStatement {
    _Alignas(max_align_t) unsigned char arguments[ARGUMENT_BYTES];
    uint64_t given;
    char texts[MAX_PARAMETERS][12];
} RandomStatement;

static ParameterList parameters_of(const Verb *verb)
{
    const Parameter *const lists[] = {verb->takes_config ? config_parameters : NULL,
                                      verb->parameters};
    ParameterList all = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Parameter *parameter = lists[i]; parameter && parameter->name; parameter++) {
            all.items[all.count++] = parameter;
        }
    }
    return all;
}

static bool is_text(const ValueType *type)
{
    return type == &type_text || type == &type_verbatim;
}

/* A quarter of the numbers are at one of the parameter's limits. */
static double random_number(Random *random, const Parameter *parameter, double least, double most)
{
    const bool has_limits = parameter->least != 0 || parameter->most != 0;
    least = has_limits ? parameter->least : least;
    most = has_limits ? parameter->most : most;
    const uint32_t kind = random_below(random, 8);
    const double share = ldexp((double)(random_next(random) >> 11), -53);
    return kind == 0 ? least : kind == 1 ? most : least + share * (most - least);
}

static int32_t random_coordinate(Random *random)
{
    return (int32_t)((int64_t)(random_next(random) >> (32 + random_below(random, 32))) - INT16_MAX -
                     1);
}

static uint32_t random_choice(Random *random, const Choice *choices)
{
    uint32_t count = 0;
    while (choices[count].name) {
        count++;
    }
    return choices[random_below(random, count)].value;
}

static PixelFormat random_format(Random *random, const Parameter *parameter)
{
    for (;;) {
        const FormatInfo *info = format_info(random_below(random, FORMAT_COUNT));
        PixelFormat format;
        Error error;
        if (info && info->name &&
            format_parse(info->name, (uint32_t)parameter->least, &format, &error)) {
            return format;
        }
    }
}

static void randomize_text(Random *random, char *text, size_t size_bytes)
{
    static const char awkward[] = "\\\"{}x41 #=-";
    const size_t length = random_below(random, low_dword(size_bytes));
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(random_below(random, 2) ? awkward[random_below(random, sizeof awkward - 1)]
                                                 : 1 + (int)random_below(random, 255));
    }
    text[length] = '\0';
}

/* The types that have no name here are a frame rate and a range of refresh rates. */
static void randomize_number(Random *random, const Parameter *parameter, void *value)
{
    const ValueType *type = parameter->type;
    if (type == &type_count || type == &type_color) {
        *(uint32_t *)value = (uint32_t)random_number(random, parameter, 0, UINT32_MAX);
    } else if (type == &type_wide || type == &type_address) {
        *(uint64_t *)value = random_next(random) >> random_below(random, 64);
    } else if (type == &type_time) {
        const uint64_t most_ps = parameter->most > 0 ? (uint64_t)parameter->most : LATEST_PS;
        *(uint64_t *)value = (random_next(random) >> random_below(random, 64)) % (most_ps + 1);
    } else if (type == &type_real) {
        *(double *)value = random_number(random, parameter, -1e-3, 1e-3) *
                           (parameter->most > 0 ? 1 : pow(10, random_below(random, 40) - 20.0));
    } else if (strcmp(parameter->name, "fps") == 0) {
        const double fps = random_number(random, parameter, 0, 0);
        *(double *)value = fps < MIN_FPS ? 0 : fps;
    } else {
        REQUIRE(strcmp(parameter->name, "range") == 0);
        const double a_hz = random_number(random, parameter, 0, 0);
        const double b_hz = random_number(random, parameter, 0, 0);
        *(RefreshRange *)value = a_hz < b_hz ? (RefreshRange){a_hz, b_hz} : (RefreshRange){0};
    }
}

static void randomize_value(Random *random, const Parameter *parameter, void *value)
{
    const ValueType *type = parameter->type;
    if (type == &type_flag) {
        *(bool *)value = random_below(random, 2);
    } else if (type == &type_choice) {
        *(uint32_t *)value = random_choice(random, parameter->choices);
    } else if (type == &type_code) {
        *(uint32_t *)value = low_dword(random_next(random) >> (32 + random_below(random, 32)));
    } else if (type == &type_format) {
        *(PixelFormat *)value = random_format(random, parameter);
    } else if (type == &type_size) {
        ((Size *)value)->width = 1 + random_below(random, SURFACE_MAX_SIDE);
        ((Size *)value)->height = 1 + random_below(random, SURFACE_MAX_SIDE);
    } else if (type == &type_point || type == &type_rect) {
        const bool is_point = type == &type_point;
        for (size_t i = 0; i < (is_point ? 2U : 4U); i++) {
            ((int32_t *)value)[i] = random_coordinate(random);
        }
        *(is_point ? &((MaybePoint *)value)->given : &((MaybeRect *)value)->given) = true;
    } else {
        randomize_number(random, parameter, value);
    }
}

static void randomize(Random *random, const Verb *verb, RandomStatement *statement)
{
    const ParameterList parameters = parameters_of(verb);
    memset(statement, 0, sizeof *statement);
    if (verb->defaults) {
        memcpy(statement->arguments, verb->defaults, verb->defaults_bytes);
    }
    for (size_t i = 0; i < parameters.count; i++) {
        const Parameter *parameter = parameters.items[i];
        void *value = statement->arguments + parameter->offset_bytes;
        /* A picture's pixels read back as text, so e2e.launch compares the screens instead. */
        if (!parameter->type->write || strcmp(parameter->name, "pixels") == 0 ||
            !(parameter->flags & REQUIRED || random_below(random, 2))) {
            continue;
        }
        statement->given |= UINT64_C(1) << i;
        if (is_text(parameter->type)) {
            randomize_text(random, statement->texts[i], sizeof statement->texts[i]);
            *(const char **)value = statement->texts[i];
        } else {
            randomize_value(random, parameter, value);
        }
    }
}

/* A point and a rectangle end with a flag, which padding follows. */
static bool values_are_equal(const ValueType *type, const void *a, const void *b)
{
    if (is_text(type) && *(const char *const *)a && *(const char *const *)b) {
        return strcmp(*(const char *const *)a, *(const char *const *)b) == 0;
    }
    return memcmp(a, b,
                  type == &type_point  ? sizeof(Point) + 1
                  : type == &type_rect ? sizeof(Rect) + 1
                                       : type->size_bytes) == 0;
}

static bool reads_back(const Verb *verb, const RandomStatement *written)
{
    const ParameterList parameters = parameters_of(verb);
    TextBuffer line = {0};
    Scope scope = {0};
    Statement read;
    Diagnostic diagnostic;
    const Verb *found = NULL;
    statement_write(&(TypedStatement){verb, written->arguments, written->given}, &line);
    bool is_same = statement_read(&read, verb, line.text, verb->places, &scope) &&
                   verb_find(line.text, &found, &diagnostic) && found == verb &&
                   read.given == written->given && read.rest_count == 0;
    for (size_t i = 0; is_same && i < parameters.count; i++) {
        const size_t offset_bytes = parameters.items[i]->offset_bytes;
        is_same = values_are_equal(parameters.items[i]->type, read.arguments + offset_bytes,
                                   written->arguments + offset_bytes);
    }
    if (!is_same) {
        CHECK_TEXT(line.text, read.has_failed ? read.diagnostic.error.text : "the same values");
    }
    statement_free(&read);
    scope_free(&scope);
    text_buffer_free(&line);
    return is_same;
}

/* The writer cannot serve a verb that needs a surface, a handle or another such name. */
static bool can_be_written(const Verb *verb)
{
    const ParameterList parameters = parameters_of(verb);
    bool can = !verb->call;
    for (size_t i = 0; i < parameters.count; i++) {
        can &= parameters.items[i]->type->write || !(parameters.items[i]->flags & REQUIRED);
    }
    return can;
}

static void what_is_written_reads_back_the_same(void)
{
    Random random = {16};
    size_t verb_count = 0;
    for (const VerbGroup *group = verb_groups; group->title; group++) {
        for (const Verb *verb = group->verbs; verb->name; verb++) {
            bool holds = can_be_written(verb);
            verb_count += holds;
            for (int round = 0; holds && round < ROUNDS; round++) {
                RandomStatement statement;
                randomize(&random, verb, &statement);
                holds = reads_back(verb, &statement);
            }
        }
    }
    CHECK(verb_count > 45);
}

static void an_emitted_statement_has_its_defaults_and_what_was_given(void)
{
    ListingBuilder builder = {0};
    const ConfigChange change = {{.buffers = 2, .fps = 30}, CONFIG_BIT(buffers)};
    ProcessDesc *application = listing_emit_with(&builder, &flow_verbs[VERB_APPLICATION], &change);
    GIVE(&builder, application->stream.application, "a {b}");
    GIVE(&builder, application->restarts, false);
    SubmitArgs *submit = listing_emit(&builder, &frame_verbs[VERB_SUBMIT]);
    GIVE(&builder, submit->ready_ps, 0);
    GIVE_UNLESS_ZERO(&builder, submit->gpu_ps, 0);
    listing_emit(&builder, &flow_verbs[VERB_END]);

    Listing *listing = NULL;
    Error error;
    TextBuffer text = {0};
    REQUIRE(listing_finish(&builder, &listing, &error) && listing->count == 3);
    for (uint32_t i = 0; i < listing->count; i++) {
        statement_write(listing->lines[i].typed, &text);
        text_buffer_add(&text, ";", 1);
    }
    CHECK_TEXT(text.text, "application \"a {{b}\" buffers=2 restart=off;submit ready=0ms;end;");
    CHECK_EQUAL(listing->lines[0].partner, 2);
    CHECK(application->config.fps == 0 && application->config.sync_interval == 1);

    Statement statement;
    statement_load(&statement, listing->lines[1].typed);
    const SubmitArgs *loaded = statement_arguments(&statement);
    CHECK(statement_gives(&statement, &loaded->ready_ps));
    CHECK(!statement_gives(&statement, &loaded->delay_ps) && loaded->delay_ps == NEVER_PS);
    CHECK(!statement_word(&statement, "ready"));
    statement_free(&statement);
    text_buffer_free(&text);
    listing_release(listing);
}

/* The manual prints each by itself, so none may lean on the row above it. */
static void check_description(const char *name, const char *meaning)
{
    static const char *const leaning[] = {"Which",      "Of ",   "Likewise", "As ",  "The same",
                                          "By default", "And ",  "Or ",      "But ", "Its ",
                                          "It ",        "That ", "Those "};
    bool stands_alone = meaning && strchr(meaning, ' ') && !islower((unsigned char)*meaning);
    for (size_t i = 0; stands_alone && i < COUNT_OF(leaning); i++) {
        stands_alone = strncmp(meaning, leaning[i], strlen(leaning[i])) != 0;
    }
    if (!stands_alone) {
        CHECK_TEXT(name, "described in words that stand alone");
    }
}

static void everything_is_described(void)
{
    for (const VerbGroup *group = verb_groups; group->title; group++) {
        for (const Verb *verb = group->verbs; verb->name; verb++) {
            const ParameterList parameters = parameters_of(verb);
            Parameter of_call[API_MAX_ARGUMENTS + 1] = {{0}};
            check_description(verb->name, verb->meaning);
            for (size_t i = 0; i < parameters.count; i++) {
                check_description(parameters.items[i]->name, parameters.items[i]->meaning);
            }
            if (verb->call) {
                api_call_signature(verb->call, of_call);
            }
            for (const Parameter *parameter = of_call; parameter->name; parameter++) {
                check_description(parameter->name, parameter->meaning);
            }
        }
    }
    for (const Builtin *variable = builtin_variables; variable->meaning; variable++) {
        check_description(variable->name, variable->meaning);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(what_is_written_reads_back_the_same),
        TEST(an_emitted_statement_has_its_defaults_and_what_was_given),
        TEST(everything_is_described),
    };
    return RUN_TESTS(cases);
}
