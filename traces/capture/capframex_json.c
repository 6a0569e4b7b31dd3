#include "traces/capture/capframex_json.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "traces/capture/capframex_run.h"
#include "traces/capture/json_events.h"

#define SPACES " \t\n"

/* The part that a JSON value plays in a session. */
typedef enum Member {
    MEMBER_SKIPPED,
    MEMBER_SESSION,
    MEMBER_INFO,
    MEMBER_PROCESS_NAME,
    MEMBER_APP_VERSION,
    MEMBER_RESOLUTION,
    MEMBER_RUNS,
    MEMBER_RUN,
    MEMBER_RUNTIME,
    MEMBER_CAPTURE_DATA,
    MEMBER_COLUMN,
    MEMBER_VALUE,
} Member;

static const struct {
    const char *key;
    Member parent;
    JsonEvent shape;
    bool may_differ; /* a value of another shape is skipped, and is no error */
} members[] = {
    [MEMBER_SESSION] = {NULL, MEMBER_SKIPPED, JSON_EVENT_OBJECT, true},
    [MEMBER_INFO] = {"Info", MEMBER_SESSION, JSON_EVENT_OBJECT, false},
    [MEMBER_PROCESS_NAME] = {"ProcessName", MEMBER_INFO, JSON_EVENT_SCALAR, false},
    [MEMBER_APP_VERSION] = {"AppVersion", MEMBER_INFO, JSON_EVENT_SCALAR, true},
    [MEMBER_RESOLUTION] = {"ResolutionInfo", MEMBER_INFO, JSON_EVENT_SCALAR, true},
    [MEMBER_RUNS] = {"Runs", MEMBER_SESSION, JSON_EVENT_ARRAY, false},
    [MEMBER_RUN] = {NULL, MEMBER_RUNS, JSON_EVENT_OBJECT, false},
    [MEMBER_RUNTIME] = {"PresentMonRuntime", MEMBER_RUN, JSON_EVENT_SCALAR, false},
    [MEMBER_CAPTURE_DATA] = {"CaptureData", MEMBER_RUN, JSON_EVENT_OBJECT, false},
    [MEMBER_COLUMN] = {NULL, MEMBER_CAPTURE_DATA, JSON_EVENT_ARRAY, true},
    [MEMBER_VALUE] = {NULL, MEMBER_COLUMN, JSON_EVENT_SCALAR, false},
};

typedef struct Session {
    Reader *reader;
    Member inside, next;  /* the innermost object or array that is read, and its next value */
    size_t skipped_depth; /* how deep the parser is inside a value that it is skipping */
    Column column;
    CapFrameXRun run;
    size_t run_count;
    long version;
    char application[JSON_TEXT_BYTES];
} Session;

bool text_is_json(const char *text)
{
    /* JSON with a comment or a code fence above it is to be refused as JSON. */
    while (*text && strchr("/#`", *text)) {
        text += strcspn(text, "\n");
        text += strspn(text, SPACES);
    }
    text += strspn(text, SPACES "[");
    return *text == '{' && strchr("\"}", text[1 + strspn(text + 1, SPACES)]);
}

bool text_is_capframex_json(const char *text)
{
    const char *quote = text_is_json(text) ? strchr(text, '"') : NULL;
    while (quote && strncasecmp(quote, "\"Runs\"", strlen("\"Runs\"")) != 0) {
        quote = strchr(quote + 1, '"');
    }
    return quote != NULL;
}

/* Parses a text such as "1.7.4.2", and returns 0 if it is not a version. */
static long read_version(const char *text)
{
    long numbers[3] = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end = NULL;
        numbers[i] = strtol(text, &end, 10);
        if (end == text || numbers[i] < 0 || numbers[i] > 999) {
            return 0;
        }
        text = end + (*end == '.');
    }
    return CAPFRAMEX_VERSION(numbers[0], numbers[1], numbers[2]);
}

static void read_key(Session *session, const char *key)
{
    session->next = MEMBER_SKIPPED;
    if (session->inside == MEMBER_CAPTURE_DATA) {
        session->column = column_find(key);
        session->next = session->column ? MEMBER_COLUMN : MEMBER_SKIPPED;
    }
    for (Member member = 0; member < COUNT_OF(members); member++) {
        if (members[member].parent == session->inside && members[member].key &&
            names_match(key, members[member].key)) {
            session->next = member;
        }
    }
}

static bool read_scalar(Session *session, const char *text, Error *error)
{
    CapFrameXRun *run = &session->run;
    if (session->next == MEMBER_PROCESS_NAME) {
        memcpy(session->application, text, strlen(text) + 1);
    } else if (session->next == MEMBER_APP_VERSION) {
        session->version = read_version(text);
    } else if (session->next == MEMBER_RESOLUTION) {
        screen_vote_for(&session->reader->screen, screen_from_text(text));
    } else if (session->next == MEMBER_RUNTIME && strlen(text) < sizeof run->runtime) {
        memcpy(run->runtime, text, strlen(text) + 1);
    }
    return session->next != MEMBER_VALUE || capframex_run_append(run, session->column, text, error);
}

static bool enter(Session *session, Error *error)
{
    session->inside = session->next;
    session->next = session->inside == MEMBER_RUNS ? MEMBER_RUN : MEMBER_VALUE;
    if (session->inside == MEMBER_COLUMN && session->run.columns[session->column].count > 0) {
        return FAIL(error, "a run has %s twice; delete one", column_name(session->column));
    }
    return true;
}

static bool leave(Session *session, Error *error)
{
    session->next = session->inside;
    session->inside = members[session->inside].parent;
    if (session->next != MEMBER_RUN) {
        return true;
    }
    const bool was_read = capframex_run_read(&session->run, ++session->run_count, session->version,
                                             session->reader, error);
    capframex_run_clear(&session->run);
    return was_read;
}

static bool read_value(Session *session, JsonEvent event, const char *text, Error *error)
{
    static const char *const shape_names[] = {
        [JSON_EVENT_OBJECT] = "an object",
        [JSON_EVENT_ARRAY] = "an array",
        [JSON_EVENT_SCALAR] = "a number or a string",
    };
    const JsonEvent shape = members[session->next].shape;
    const bool is_null = event == JSON_EVENT_NULL;
    if (session->next != MEMBER_SKIPPED) {
        if (shape == JSON_EVENT_SCALAR && (event == shape || is_null)) {
            return read_scalar(session, text, error);
        }
        if (event == shape) {
            return enter(session, error);
        }
        if (!is_null && !members[session->next].may_differ) {
            return FAIL(error, "the JSON lacks %s here; give the file as CapFrameX saved it",
                        shape_names[shape]);
        }
    }
    session->skipped_depth = event == JSON_EVENT_OBJECT || event == JSON_EVENT_ARRAY;
    return true;
}

static bool handle_event(void *context, JsonEvent event, const char *text, Error *error)
{
    Session *session = context;
    if (session->skipped_depth > 0) {
        session->skipped_depth += event == JSON_EVENT_OBJECT || event == JSON_EVENT_ARRAY;
        session->skipped_depth -= event == JSON_EVENT_END;
        return true;
    }
    if (event == JSON_EVENT_KEY) {
        read_key(session, text);
        return true;
    }
    return event == JSON_EVENT_END ? leave(session, error)
                                   : read_value(session, event, text, error);
}

/* Runs may each count from 0. One that overlaps the run before is moved to a frame after it. */
static void lay_end_to_end(Streams *streams)
{
    for (size_t i = 1; i < streams->count; i++) {
        const StampRange before = streams->items[i - 1].stamps;
        Stream *run = &streams->items[i];
        if (run->entry_count == 0 || streams->items[i - 1].entry_count == 0 ||
            run->stamps.first > before.last) {
            continue;
        }
        const double step =
            (run->stamps.last - run->stamps.first) / (double)MAX(run->entry_count - 1, 1);
        const double shift = before.last + step - run->stamps.first;
        for (size_t j = 0; j < run->entry_count; j++) {
            run->entries[j].stamp += shift;
        }
        run->stamps.last += shift;
    }
}

static bool finish_session(const Session *session, Error *error)
{
    Reader *reader = session->reader;
    Streams *streams = &reader->streams;
    if (streams->count == 0) {
        return FAIL(error, "this JSON has no frames in Runs[].CaptureData; give a capture that "
                           "CapFrameX saved, or a CSV file");
    }
    for (size_t i = 0; i < streams->count; i++) {
        if (!stream_learn_name(&streams->items[i].result, session->application, error)) {
            return false;
        }
    }
    lay_end_to_end(streams);
    reader->capture->dialect = "CapFrameX JSON";
    return reader_warn(reader, streams->count > 1, error,
                       "the file has %zu runs; each is a stream, and they follow one another",
                       streams->count);
}

bool capframex_json_read(Reader *reader, TextReader *source, Error *error)
{
    Session session = {.reader = reader, .next = MEMBER_SESSION};
    const bool was_read =
        json_events_read(source, handle_event, &session, &reader->cells.line, error) &&
        finish_session(&session, error);
    capframex_run_clear(&session.run);
    return was_read;
}
