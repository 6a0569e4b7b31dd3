#include "sim/memory/transfer.h"

#include <string.h>

static void run_served(MemoryPort *port, const RunTiming *timing)
{
    Transfer *transfer = CONTAINER_OF(port, Transfer, port);
    const MemoryRun run = port->run;
    uint8_t *host = memory_map(port->memory, run.address, run.bytes);
    pixel_queue_admit(&port->memory->pixels, (AddressRange){run.address, run.address + run.bytes},
                      run.write);
    memcpy(run.write ? host : transfer->buffer, run.write ? transfer->buffer : host, run.bytes);
    transfer->buffer += run.bytes;
    transfer->left_bytes -= run.bytes;
    transfer->done_ps = MAX(transfer->done_ps, timing->done_ps);
    if (transfer->left_bytes == 0) {
        timer_arm(&transfer->completion, transfer->done_ps);
    } else {
        port_request(port, (MemoryRun){.address = run.address + run.bytes,
                                       .bytes = transfer->left_bytes,
                                       .write = run.write});
    }
}

void transfer_init(Transfer *transfer, Memory *memory, MemoryClient client, Callback done)
{
    *transfer = (Transfer){0};
    memory_add_port(memory, &transfer->port, client, run_served);
    timer_init(&transfer->completion, memory->sim, done.function, done.context);
}

void transfer_start(Transfer *transfer, MemoryRun range, uint8_t *buffer)
{
    transfer->buffer = buffer;
    transfer->left_bytes = range.bytes;
    port_request(&transfer->port, range);
}

void transfer_cancel(Transfer *transfer)
{
    port_cancel(&transfer->port);
    timer_cancel(&transfer->completion);
}
