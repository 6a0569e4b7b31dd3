#include "driver/kernel/callbacks.h"

#include <stdio.h>

static uint32_t read_register(void *handle, uint32_t address)
{
    const Kernel *kernel = handle;
    return register_read(kernel->registers, address);
}

static bool write_register(void *handle, uint32_t address, uint32_t value)
{
    const Kernel *kernel = handle;
    return register_write(kernel->registers, address, value);
}

static uint8_t *map_memory(void *handle, uint64_t address, uint64_t size_bytes)
{
    const Kernel *kernel = handle;
    return memory_map_for_processor(kernel->memory.memory, address, size_bytes);
}

static Status allocate_contiguous_memory(void *handle, uint64_t size_bytes, uint64_t *address)
{
    Kernel *kernel = handle;
    Range *range = &kernel->miniport_blocks[kernel->miniport_block_count];
    if (kernel->miniport_block_count == MAX_MINIPORT_BLOCKS || size_bytes == 0 ||
        !video_memory_reserve(&kernel->memory, range, size_bytes)) {
        return STATUS_NO_MEMORY;
    }
    kernel->miniport_block_count++;
    *address = range->address;
    return STATUS_SUCCESS;
}

static void notify_interrupt(void *handle, const InterruptData *data)
{
    Kernel *kernel = handle;
    InterruptReport *report = &kernel->miniport.report;
    switch (data->type) {
    case INTERRUPT_DMA_COMPLETED:
        break; /* Every DPC queries the fences, which also makes up for a lost interrupt. */
    case INTERRUPT_DMA_PREEMPTED:
        report->nodes[data->unit].preempted = true;
        report->nodes[data->unit].resume = data->resume;
        break;
    case INTERRUPT_DMA_FAULTED:
        report->nodes[data->unit].faulted = true;
        break;
    case INTERRUPT_CRTC_VSYNC:
        report->vsync_sources |= 1U << data->unit;
        break;
    case INTERRUPT_IMMEDIATE_FLIP:
        report->flip_sources |= 1U << data->unit;
        break;
    case INTERRUPT_UNDERRUN:
        report->underrun_sources |= 1U << data->unit;
        break;
    }
}

static void queue_dpc(void *handle)
{
    Kernel *kernel = handle;
    const uint64_t latency_ps = to_ps(kernel->sim->settings.driver_dpc_latency_us, PS_PER_US);
    timer_arm_by(&kernel->dpc, sim_now_ps(kernel->sim) + latency_ps);
}

static uint32_t read_setting(void *handle, const char *name, uint32_t fallback)
{
    const Kernel *kernel = handle;
    char full_name[64];
    snprintf(full_name, sizeof full_name, "driver.%s", name);
    return settings_whole_number(&kernel->sim->settings, full_name, fallback);
}

static void debug_message(void *handle, Status status, const char *message)
{
    const Kernel *kernel = handle;
    if (status == STATUS_SUCCESS) {
        driver_message(kernel->sim, "%s", message);
    } else {
        driver_explain(kernel->sim, status, "%s", message);
    }
}

static void log_gdi_command(void *handle, const GdiRecord *command)
{
    const Kernel *kernel = handle;
    sim_emit(kernel->sim, (ProbeEvent){PROBE_GDI_COMMAND, .gdi = command});
}

static void log_bad_buffer(void *handle, const BadBufferRecord *buffer)
{
    const Kernel *kernel = handle;
    sim_emit(kernel->sim, (ProbeEvent){PROBE_BAD_BUFFER, .bad_buffer = buffer});
}

static void add_to_counter(void *handle, MiniportCounter counter, uint32_t amount)
{
    const Kernel *kernel = handle;
    Counters *counters = kernel->sim->counters;
    switch (counter) {
    case MINIPORT_GDI_COMMANDS:
        counters->gdi_commands += amount;
        break;
    case MINIPORT_BYTES_SAVED_BY_STATE:
        counters->dma_bytes_saved_state += amount;
        break;
    case MINIPORT_BYTES_SAVED_BY_FRAGMENTS:
        counters->dma_bytes_saved_fragments += amount;
        break;
    }
}

KernelInterface kernel_callbacks(Kernel *kernel)
{
    return (KernelInterface){
        .device_handle = kernel,
        .DxgkCbReadRegister = read_register,
        .DxgkCbWriteRegister = write_register,
        .DxgkCbMapMemory = map_memory,
        .DxgkCbAllocateContiguousMemory = allocate_contiguous_memory,
        .DxgkCbNotifyInterrupt = notify_interrupt,
        .DxgkCbQueueDpc = queue_dpc,
        .DxgkCbReadSetting = read_setting,
        .DxgkCbDebugMessage = debug_message,
        .DxgkCbLogGdiCommand = log_gdi_command,
        .DxgkCbLogBadBuffer = log_bad_buffer,
        .DxgkCbAddToCounter = add_to_counter,
    };
}
