#include "driver/kernel/kernel.h"

static void interrupt_routine(void *context)
{
    Kernel *kernel = context;
    const uint64_t latency_ps = to_ps(kernel->sim->settings.driver_dpc_latency_us, PS_PER_US);
    miniport_interrupt(&kernel->miniport);
    timer_arm_by(&kernel->dpc, kernel->sim->now_ps + latency_ps);
}

/* DMA comes before the display, so that a frame that has just finished can take this flip. */
static void deferred_procedure_call(void *context)
{
    Kernel *kernel = context;
    const InterruptReport report = kernel->miniport.report;
    kernel->miniport.report = (InterruptReport){0};
    kernel->sim->counters.underrun_interrupts += report.underrun_sources != 0;
    scheduler_notify(&kernel->scheduler, &report);
    const uint32_t source_bit = UINT32_C(1) << kernel->source.source;
    /* A FLIP packet that replaced another has freed a buffer, and only its fence tells of that. */
    if ((report.vsync_sources | report.flip_sources) & source_bit || kernel->source.context ||
        scanout_pins_await_any(&kernel->source.pins)) {
        flip_queue_notify(&kernel->source, report.vsync_sources & source_bit);
    }
}

Status kernel_init(Kernel *kernel, Fabric *fabric, const VideoTiming *mode, RefreshRange range)
{
    *kernel = (Kernel){.sim = &fabric->sim, .adapter = miniport_query_adapter(fabric)};
    timer_init(&kernel->dpc, kernel->sim, deferred_procedure_call, kernel);
    video_memory_init(&kernel->memory, &kernel->miniport, &fabric->memory, &kernel->adapter);
    scheduler_init(&kernel->scheduler, kernel->sim, &kernel->miniport, &kernel->memory);
    flip_queue_init(&kernel->source, &kernel->miniport, 0);
    scanout_pins_init(&kernel->source.pins, &kernel->scheduler.pager, kernel->sim);
    if (!video_memory_reserve(&kernel->memory, &kernel->miniport_storage, MINIPORT_PRIVATE_BYTES)) {
        return STATUS_NO_MEMORY;
    }
    fabric->interrupts.handler = (Callback){interrupt_routine, kernel};
    miniport_start(&kernel->miniport, fabric, kernel->miniport_storage.address);
    const Status status = pager_start(&kernel->scheduler.pager, &kernel->scheduler);
    return status == STATUS_SUCCESS
               ? flip_queue_start(&kernel->source, &kernel->scheduler, mode, range)
               : status;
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
    flip_queue_fini(&kernel->source);
    scheduler_fini(&kernel->scheduler);
}
