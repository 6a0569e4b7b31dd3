/* The calls of the C API, under their own names and with their own parameters. */
#include "api/d3d9.h"
#include "api/dxgi.h"
#include "api/kmt.h"
#include "api/locked_bytes.h"
#include "api/machine.h"
#include "driver/handles/handle_table.h"
#include "traces/language/blob.h"
#include "traces/language/picture.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct WriteArgs {
    FsHandle resource;
    uint32_t offset_bytes;
    const char *bytes, *png;
} WriteArgs;

static Status read_call(ApiClient *client, Statement *statement, Scope *scope, bool has_pixels)
{
    const ApiStatement text = {statement->arguments, statement->given, scope, has_pixels};
    const char *culprit = NULL;
    Error error;
    return api_invocation_read(client, statement->verb->call, &text, &culprit, &error)
               ? STATUS_SUCCESS
               : statement_fail_value(statement, culprit, &error);
}

static Status check_call(Statement *statement, Scope *scope, const char *directory)
{
    ApiClient client = {0};
    const Status status = read_call(&client, statement, scope, false);
    (void)directory;
    api_client_fini(&client);
    return status;
}

/* Outside every block, each Direct3D object stands for a process, as in a recorded C program. */
static Caller caller_of(Process *process)
{
    Caller caller = DEFAULT_CALLER;
    if (process->interpreter.place == IN_APPLICATION) {
        caller = (Caller){.process_id = process->app.stream ? process->app.stream->process_id : 0,
                          process->desc.priority,
                          !process->desc.is_application,
                          &process->app.spare_stream,
                          process_note_retired_frame,
                          process};
        text_append(caller.name, sizeof caller.name, "%s", process->name);
    }
    return caller;
}

static Status make_call(Process *process)
{
    ApiClient *client = &process->app.api_client;
    Host *host = object_find(client->machine, OBJECT_MACHINE);
    host->caller = caller_of(process);
    const FsResult result = api_dispatch(client->invocation.call, client->invocation.arguments,
                                         &process->interpreter.operation);
    if (result != RESULT_PENDING) {
        api_invocation_end(client, &process->interpreter.scope);
    }
    return process_await(process, (Status)result, make_call);
}

static Status run_call(Process *process, Statement *statement)
{
    Script *script = process->script;
    ApiClient *client = &process->app.api_client;
    if (!script->api && api_machine_borrow(script->machine, &script->api) == FS_OK) {
        script_override_api(script);
    }
    if (!script->api) {
        return process_fail(process, NO_MEMORY_TEXT);
    }
    client->machine = script->api;
    const Status status =
        read_call(client, statement, &process->interpreter.scope, process_sim(process)->has_pixels);
    return status == STATUS_SUCCESS ? make_call(process) : status;
}

static bool write_picture(const LockedBytes *locked, const WriteArgs *args, const char *directory,
                          bool has_pixels, Error *error)
{
    Picture picture;
    const bool valid =
        picture_open(args->png, directory, &picture, error) &&
        ((format_is_bgr32(locked->format) && picture.size.width <= locked->width &&
          picture.size.height <= locked->height) ||
         FAIL(error, "give a surface that is A8R8G8B8 or X8R8G8B8, and at least %ux%u",
              picture.size.width, picture.size.height)) &&
        (!has_pixels || picture_decode(&picture, locked->bytes, locked->pitch_bytes, error));
    picture_close(&picture);
    return valid;
}

/* On another machine the lock may have been refused, which has been counted already. */
static Status write_locked(Process *process, Statement *statement)
{
    const WriteArgs *args = statement_arguments(statement);
    const LockedBytes locked = locked_bytes_find(args->resource);
    const bool has_pixels = process_sim(process)->has_pixels;
    size_t byte_count = 0;
    Error error;
    if (args->offset_bytes >= locked.writable_to_bytes) {
        return process->script->expectations.verdict.failed > 0
                   ? STATUS_SUCCESS
                   : statement_fail(
                         statement, statement_word(statement, "resource"),
                         "lock it for writing first, and give an offset within the lock");
    }
    if (args->png &&
        !write_picture(&locked, args, process->script->program->directory, has_pixels, &error)) {
        return statement_fail_value(statement, "png", &error);
    }
    return !args->bytes || !has_pixels ||
                   blob_inflate(args->bytes, locked.bytes + args->offset_bytes,
                                locked.writable_to_bytes - args->offset_bytes, &byte_count, &error)
               ? STATUS_SUCCESS
               : statement_fail_value(statement, "bytes", &error);
}

static Status set_parameters(Process *process, Statement *statement)
{
    ApiClient *client = &process->app.api_client;
    const Status status = read_call(client, statement, &process->interpreter.scope, false);
    if (status == STATUS_SUCCESS) {
        const HeadParameters *args = client->invocation.arguments;
        client->present_parameters[args->head] = args->given;
    }
    return status;
}

/* clang-format off */
#define CALL_VERB(name, meaning, ...)                                                     \
    {"fs_" #name, meaning, IN_PROCESS, run_call, .results = result_choices, .check = check_call, \
     .call = &api_call_##name},

const Verb machine_call_verbs[] = {
    MACHINE_CALLS(CALL_VERB, CALL_VERB)
    {0},
};

const Verb d3d9_verbs[] = {
    {"present-parameters", "Fills in the FsPresentParameters that the calls after it take", IN_PROCESS, set_parameters,
     .call = &api_present_parameters},
    {"write", "Writes into a resource or an allocation that is locked", IN_PROCESS, write_locked, .parameters = PARAMETERS(
         {"resource", &type_handle, offsetof(WriteArgs, resource), "The locked surface, volume, buffer or allocation", .flags = SUBJECT},
         {"png", &type_verbatim, offsetof(WriteArgs, png), .meaning = "A picture to put at the surface's top left corner"},
         {"bytes", &type_verbatim, offsetof(WriteArgs, bytes), .meaning = "`base64:` and a zlib stream of the bytes to write"},
         {"offset", &type_count, offsetof(WriteArgs, offset_bytes), .meaning = "Where `bytes` go, from the resource's first byte"})},
    D3D9_CALLS(CALL_VERB, CALL_VERB)
    {0},
};

const Verb dxgi_verbs[] = {
    DXGI_CALLS(CALL_VERB, CALL_VERB)
    {0},
};

const Verb kmt_verbs[] = {
    KMT_CALLS(CALL_VERB, CALL_VERB)
    {0},
};
/* clang-format on */
