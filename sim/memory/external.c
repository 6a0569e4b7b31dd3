#include "sim/memory/memory.h"

bool external_has_fetched(Memory *memory, const MemoryPort *port, uint64_t grant_ps)
{
    ExternalMemory *external = &memory->external;
    const ExternalAccess *fetched = &external->fetched;
    const ExternalAccess wanted = {port->run.write ? EXTERNAL_PEEK : EXTERNAL_READ,
                                   memory_physical_address(memory, port->run.address),
                                   port->run.bytes, grant_ps};
    if (fetched->operation == wanted.operation && fetched->address == wanted.address &&
        fetched->bytes == wanted.bytes) {
        return true;
    }
    external->posted = wanted;
    return false;
}

RunTiming external_serve(Memory *memory, uint64_t grant_ps)
{
    ExternalMemory *external = &memory->external;
    const bool writes = external->fetched.operation == EXTERNAL_PEEK;
    const uint64_t done_ps = writes ? grant_ps : MAX(external->done_ps, grant_ps);
    if (writes) {
        external->posted = external->fetched;
        external->posted.operation = EXTERNAL_WRITE;
    }
    external->fetched.operation = EXTERNAL_NONE;
    /* A platform that answers in no time must not let a polling engine stop the clock. */
    external->accept_ps = MAX(done_ps, grant_ps + PS_PER_NS);
    return (RunTiming){grant_ps, done_ps, .done_ps = done_ps};
}

uint8_t *external_begin(Memory *memory)
{
    const ExternalAccess *access = &memory->external.posted;
    pixel_queue_admit(&memory->pixels,
                      (AddressRange){access->address, access->address + access->bytes},
                      access->operation != EXTERNAL_WRITE);
    return memory_map(memory, access->address, access->bytes);
}

void external_end(Memory *memory, uint64_t done_ps)
{
    ExternalMemory *external = &memory->external;
    if (external->posted.operation == EXTERNAL_WRITE) {
        external->accept_ps = MAX(external->accept_ps, done_ps);
    } else {
        external->fetched = external->posted;
    }
    external->done_ps = done_ps;
    external->posted.operation = EXTERNAL_NONE;
    timer_arm_first(&memory->timer, sim_now_ps(memory->sim));
}
