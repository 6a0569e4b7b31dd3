#include "api/call.h"

#include <string.h>

#include "api/blocking.h"
#include "api/machine.h"
#include "api/recorded_call.h"

const Choice result_choices[] = {
#define X(name, value) {#name, value},
    FS_RESULTS(X)
#undef X
        {0},
};

FsResult api_dispatch(const ApiCall *call, void *arguments, Operation *operation)
{
    return call->invoke(arguments, operation);
}

static FsResult run_and_record(const ApiCall *call, void *arguments)
{
    RecordedCall recorded;
    if (!recorded_call_begin(&recorded, call->name, *(const FsHandle *)arguments)) {
        return BLOCKING(api_dispatch, call, arguments);
    }
    recorded_call_write_members(&recorded, call->parameters, arguments);
    return recorded_call_end(&recorded, BLOCKING(api_dispatch, call, arguments));
}

FsResult api_enter(const ApiCall *call, void *arguments)
{
    if (is_in_probe_callback()) {
        return FS_ERR_INVALIDCALL;
    }
    Host *host = handle_host(*(const FsHandle *)arguments);
    const uint64_t message_count = host ? host->message_count : 0;
    const FsResult result = run_and_record(call, arguments);
    if (host && result < 0) {
        api_explain_failure(host, message_count, call->name, result);
    }
    return result;
}

void *api_field_sibling(const ApiField *field, const char *name)
{
    const ApiMember *member = field->siblings;
    while (strcmp(member->name, name) != 0) {
        member++;
    }
    return (char *)field->structure + member->offset_bytes;
}

size_t api_field_count(const ApiField *field)
{
    const ApiMember *member = field->member;
    if (!member->length) {
        return 1;
    }
    const void *length = api_field_sibling(field, member->length);
    return member->kind->count ? member->kind->count(length) : *(const uint32_t *)length;
}
