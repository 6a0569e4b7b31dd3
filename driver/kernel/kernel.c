#include "driver/kernel/kernel.h"

#include "driver/kernel/callbacks.h"
#include "driver/kernel/node.h"

static void interrupt_routine(void *context)
{
    Kernel *kernel = context;
    miniport_interrupt(&kernel->miniport);
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        node_note_interrupt(&kernel->scheduler.nodes[id]);
    }
}

/* DMA comes before the display, so that a frame that has just finished can take this flip. */
static void deferred_procedure_call(void *context)
{
    Kernel *kernel = context;
    const InterruptReport report = kernel->miniport.report;
    kernel->miniport.report = (InterruptReport){0};
    kernel->sim->counters->underrun_interrupts += report.underrun_sources != 0;
    scheduler_notify(&kernel->scheduler, &report);
    for (uint32_t i = 0; i < kernel->source_count; i++) {
        FlipQueue *source = &kernel->sources[i];
        /* A FLIP packet that replaced another has freed a buffer, and only its fence says so. */
        if ((report.vsync_sources | report.flip_sources) >> i & 1 || source->context ||
            scanout_pins_await_any(&source->pins)) {
            flip_queue_notify(source, report.vsync_sources >> i & 1);
        }
    }
}

Status kernel_init(Kernel *kernel, Fabric *fabric, MiniportBinding miniport,
                   const UserModeDriver *user_mode)
{
    Sim *sim = &fabric->sim;
    const SegmentDescriptor system_memory = {SYSTEM_MEMORY_BASE,
                                             sim->settings.memory_system_mib * MIB, 0};
    const KernelInterface callbacks = kernel_callbacks(kernel);
    *kernel = (Kernel){.sim = sim,
                       .registers = &fabric->bus,
                       .miniport = {miniport.driver, .sim = sim},
                       .user_mode = user_mode};
    timer_init(&kernel->dpc, sim, deferred_procedure_call, kernel);
    video_memory_init(&kernel->memory, &kernel->miniport, &fabric->memory, system_memory);
    scheduler_init(&kernel->scheduler, sim, &kernel->miniport, &kernel->memory);
    const Status status = miniport_start(&kernel->miniport, miniport.physical_device, &callbacks);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    fabric->interrupts.handler = (Callback){interrupt_routine, kernel};
    kernel->adapter = miniport_query_adapter(&kernel->miniport);
    if (sim->time->failed) {
        return STATUS_DRIVER_INTERNAL_ERROR;
    }
    kernel->adapter.segments[SEGMENT_NONE] = system_memory;
    video_memory_add_segments(&kernel->memory, &kernel->adapter);
    return pager_start(&kernel->scheduler.pager, &kernel->scheduler);
}

Status kernel_add_source(Kernel *kernel, const VideoTiming *mode, RefreshRange range)
{
    FlipQueue *source = &kernel->sources[kernel->source_count];
    flip_queue_init(source, &kernel->miniport, kernel->source_count++);
    scanout_pins_init(&source->pins, &kernel->scheduler.pager, kernel->sim);
    return flip_queue_start(source, &kernel->scheduler, mode, range);
}

bool kernel_supports_direct_flip(const Kernel *kernel)
{
    const AdapterInfo *adapter = &kernel->adapter;
    return adapter->supports_direct_flip &&
           adapter->segments[SEGMENT_VIDEO].flags & SEGMENT_DIRECT_FLIP;
}

void kernel_fini(Kernel *kernel)
{
    timer_cancel(&kernel->dpc);
    for (uint32_t i = 0; i < kernel->source_count; i++) {
        flip_queue_fini(&kernel->sources[i]);
    }
    scheduler_fini(&kernel->scheduler);
    miniport_remove(&kernel->miniport);
}
