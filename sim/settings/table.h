/* Every setting of a machine. This list gives the struct, the parser, the checks and the manual. */
#ifndef SIM_SETTINGS_TABLE_H
#define SIM_SETTINGS_TABLE_H

#include "sim/settings/driver_choices.h"
#include "sim/settings/links.h"

/* The values of each enum are in the order of its setting's choices below. */
typedef enum {
    DRAM_MAPPING_ROW_BANK_COLUMN,
    DRAM_MAPPING_GROUPS_INTERLEAVED
} DramMapping;
typedef enum {
    DETAIL_AUTO,
    DETAIL_RUNS
} MemoryDetail;
typedef enum {
    DRAM_AWAKE,
    DRAM_POWER_DOWN,
    DRAM_SELF_REFRESH,
    DRAM_STATE_COUNT
} DramState;
typedef enum {
    ARBITER_ROUND_ROBIN,
    ARBITER_PRIORITY,
    ARBITER_DEADLINE
} ArbiterPolicy;

/*
 * COUNT(section, key, default, least, most, meaning)    a whole number
 * POWER2(...), REAL(...)                                the same for a power of two, and any number
 * CHOICE(section, key, default, "a|b", meaning)         a word, stored as its index
 * SWITCH(section, key, default, meaning)                on or off
 *
 * The DRAM defaults come from a preset instead; see dram_presets.c.
 */
/* clang-format off */
#define SETTINGS(COUNT, POWER2, REAL, CHOICE, SWITCH)                                              \
    COUNT(memory, video_mib, "2048", 1, 16384, "Size of video memory")                             \
    COUNT(memory, system_mib, "8192", 1, 32768, "System memory, which backs every allocation")     \
    COUNT(memory, aperture_mib, "1024", 1, 16384, "System memory that the GPU can map at once") \
    SWITCH(memory, unified, "off", "System memory is in the same DRAM, and there is no link")      \
    REAL(memory, latency_ns, "400", 0, 100000, \
         "Time that the interconnect adds to each access to DRAM, there and back") \
    SWITCH(memory, split_transactions, "on", \
           "A channel takes requests while others are under way; when off it is held, as on AHB") \
    REAL(memory, stall_us, "23.84", 0, 10000, \
         "The longest time for which memory can serve nobody, as in a change of its clock") \
    REAL(memory, stall_every_ms, "0", 0, 1000000, \
         "How often that stall comes; with 0, only when it is injected") \
    CHOICE(memory, detail, "auto", "auto|runs", \
           "Advance steady jobs in closed form where nothing hangs on the detail, or always run by run") \
    REAL(link, gb_s, "15.75", 0.01, 1000, "Bandwidth of the link to system memory")                \
    REAL(link, latency_ns, "600", 0, 100000, "Time from a request on the link to its first byte")  \
    POWER2(link, run_bytes, "4096", 64, 65536, "Longest single transfer on the link") \
    COUNT(dram, channels, "4", 1, 64, "DRAM channels, interleaved a row at a time") \
    POWER2(dram, ranks, NULL, 1, 4, "Ranks in each channel") \
    POWER2(dram, bank_groups, NULL, 1, 8, \
           "Bank groups in each rank; with 1, only the _s timings apply") \
    POWER2(dram, banks_per_group, NULL, 1, 16, "Banks in each bank group") \
    POWER2(dram, rows, NULL, 1, 16777216, \
           "Rows in each bank; addresses beyond the last wrap round") \
    POWER2(dram, row_bytes, NULL, 256, 65536, "Size of a row (a page)")                            \
    CHOICE(dram, mapping, NULL, "row-bank-column|groups-interleaved",                              \
           "Whether consecutive bursts stay in one bank or rotate over the bank groups")           \
    REAL(dram, tck_ns, NULL, 0.05, 100, "DRAM clock period (tCK), the unit of DRAM timings") \
    POWER2(dram, burst_bytes, NULL, 16, 64, "The least that one read or write moves") \
    COUNT(dram, burst_cycles, NULL, 1, 64, "Cycles that a burst holds the data bus") \
    COUNT(dram, cl, NULL, 1, 1000, "Cycles from a read command to its data") \
    COUNT(dram, cwl, NULL, 1, 1000, "Cycles from a write command to its data") \
    COUNT(dram, trcd_read, NULL, 1, 1000, "Cycles from an activate to a read") \
    COUNT(dram, trcd_write, NULL, 1, 1000, "Cycles from an activate to a write") \
    COUNT(dram, trp, NULL, 1, 1000, "Cycles from a precharge to an activate") \
    COUNT(dram, tras, NULL, 1, 1000, "Cycles from an activate to a precharge") \
    COUNT(dram, tccd_s, NULL, 1, 1000, "Cycles between bursts in different bank groups") \
    COUNT(dram, tccd_l, NULL, 1, 1000, "Cycles between bursts in one bank group") \
    COUNT(dram, trrd_s, NULL, 0, 1000, "Cycles between activates in different bank groups") \
    COUNT(dram, trrd_l, NULL, 0, 1000, "Cycles between activates in one bank group") \
    COUNT(dram, tfaw, NULL, 0, 10000, "Cycles in which a rank allows at most 4 activates") \
    COUNT(dram, t32aw, NULL, 0, 10000, \
          "Cycles in which a rank allows at most 32 activates; 0 for no limit") \
    COUNT(dram, tppd, NULL, 0, 1000, "Cycles between precharges") \
    COUNT(dram, twtr_s, NULL, 0, 1000, "Cycles from write data to a read in another bank group") \
    COUNT(dram, twtr_l, NULL, 0, 1000, "Cycles from write data to a read in its bank group") \
    COUNT(dram, twr, NULL, 0, 1000, "Cycles from the end of write data to a precharge") \
    COUNT(dram, trtp, NULL, 0, 1000, "Cycles from a read to a precharge") \
    COUNT(dram, trtrs, NULL, 0, 1000, \
          "Idle bus cycles when the direction or the rank being read changes") \
    COUNT(dram, trfc, NULL, 0, 100000, "Cycles that a refresh takes") \
    COUNT(dram, trefi, NULL, 100, 10000000, "Cycles between a rank's refreshes") \
    COUNT(dram, read_queue, NULL, 1, 256, "Bursts that the read queue holds")                      \
    COUNT(dram, write_buffer, NULL, 1, 256, \
          "Bursts that the write buffer holds; it drains when it is full") \
    COUNT(dram, idle_writes, NULL, 0, 256, \
          "An idle channel drains its write buffer if that holds more bursts than this") \
    COUNT(dram, bank_queue, NULL, 1, 64, "Bursts that each bank's queue holds")                    \
    COUNT(dram, row_hit_cap, NULL, 1, 1000, \
          "Bursts from one row after which waiting row hits no longer keep it open") \
    SWITCH(dram, closed_page, NULL, "A row is closed after each run, and not left open for the next") \
    COUNT(dram, chips, NULL, 1, 64, "Chips in each rank; the idd currents are per chip") \
    REAL(dram, vdd, NULL, 0, 10, "DRAM supply voltage, in volts") \
    REAL(dram, idd0_ma, NULL, 0, 10000, "Current while one bank opens and closes rows")            \
    REAL(dram, idd2n_ma, NULL, 0, 10000, "Standby current with every row closed")                  \
    REAL(dram, idd3n_ma, NULL, 0, 10000, "Standby current with a row open")                        \
    REAL(dram, idd4r_ma, NULL, 0, 10000, "Current while reading")                                  \
    REAL(dram, idd4w_ma, NULL, 0, 10000, "Current while writing")                                  \
    REAL(dram, idd5ab_ma, NULL, 0, 10000, "Current while refreshing")                              \
    REAL(dram, idd2p_ma, NULL, 0, 10000, "Current in power-down") \
    REAL(dram, idd6_ma, NULL, 0, 10000, "Current in self-refresh") \
    REAL(dram, vpp, NULL, 0, 10, "A second supply, such as LPDDR's VDD1, in volts; 0 for none") \
    REAL(dram, ipp0_ma, NULL, 0, 10000, "As dram.idd0_ma, on the second supply") \
    REAL(dram, ipp2n_ma, NULL, 0, 10000, "As dram.idd2n_ma, on the second supply") \
    REAL(dram, ipp3n_ma, NULL, 0, 10000, "As dram.idd3n_ma, on the second supply") \
    REAL(dram, ipp4r_ma, NULL, 0, 10000, "As dram.idd4r_ma, on the second supply") \
    REAL(dram, ipp4w_ma, NULL, 0, 10000, "As dram.idd4w_ma, on the second supply") \
    REAL(dram, ipp5ab_ma, NULL, 0, 10000, "As dram.idd5ab_ma, on the second supply") \
    REAL(dram, ipp2p_ma, NULL, 0, 10000, "As dram.idd2p_ma, on the second supply") \
    REAL(dram, ipp6_ma, NULL, 0, 10000, "As dram.idd6_ma, on the second supply") \
    CHOICE(dram, sleep, NULL, "none|power-down|self-refresh", "The deepest state that an idle rank enters") \
    COUNT(dram, txp, NULL, 0, 100000, "Cycles that it takes to leave power-down") \
    COUNT(dram, txs, NULL, 0, 100000, "Cycles that it takes to leave self-refresh") \
    REAL(sleep, power_down_after_ns, "50", 0, 1e9, "How long a rank idles before it powers down") \
    REAL(sleep, self_refresh_after_ns, "200", 0, 1e9, "How long a rank idles before it enters self-refresh") \
    REAL(sleep, self_refresh_gap_us, "5", 0, 1e6, \
         "Self-refresh is entered only if the clients will leave the rank idle for this long") \
    REAL(sleep, wake_us, "0", 0, 1000, "What the controller adds to leaving self-refresh, once every rank has entered it") \
    CHOICE(arbiter, policy, "priority", "round-robin|priority|deadline",                           \
           "Who gets a contended channel: whoever was served longest ago, scan-out first, or "     \
           "scan-out first only below its watermark")                                              \
    REAL(background, gb_s, "0", 0, 1000, "Steady load that stands for a processor")                \
    COUNT(background, write_pct, "30", 0, 100, "Share of the background load that is writes") \
    POWER2(background, run_bytes, "1024", 64, 65536, "Size of each background request") \
    COUNT(background, outstanding, "16", 0, 256, \
          "Background requests that may be under way; 0 for no limit") \
    REAL(gpu, clock_mhz, "1000", 1, 10000, "Clock of the command processor and the engines")       \
    COUNT(command, packet_cycles, "8", 1, 100000, "GPU cycles to decode a packet") \
    POWER2(command, fetch_bytes, "512", 64, 4096, "Largest single fetch of commands") \
    COUNT(command, outstanding, "16", 0, 256, \
          "Requests that the command processor may have under way; 0 for no limit") \
    REAL(command, poll_us, "5", 0.1, 10000, "Time between FENCE_WAIT's reads")                     \
    COUNT(blit, pixels_per_clock, "16", 1, 1024, "Throughput of the blit engine")                  \
    COUNT(blit, setup_cycles, "32", 0, 100000, "GPU cycles to start a blit") \
    COUNT(blit, buffer_bytes, "32768", 64, 1048576, \
          "How far a blit's reads may run ahead of its writes") \
    POWER2(blit, burst_bytes, "8192", 16, 1048576, "Longest request of the blit engine") \
    COUNT(blit, outstanding, "32", 0, 256, "Requests that the blit engine may have under way; 0 for no limit") \
    POWER2(render, burst_bytes, "8192", 16, 1048576, "Longest request of timed work") \
    COUNT(render, outstanding, "32", 0, 256, "Requests that timed work may have under way; 0 for no limit") \
    REAL(decoder, reference_frames, "2", 0, 7.5, \
         "NV12 frames that `play-video` reads to decode one, overfetch included, to the nearest eighth. The default is assumed") \
    COUNT(copy, bytes_per_clock, "64", 1, 4096, "Throughput of the copy engine")                   \
    POWER2(copy, burst_bytes, "8192", 16, 1048576, "Longest request of the copy engine") \
    COUNT(copy, outstanding, "32", 0, 256, "Requests that the copy engine may have under way; 0 for no limit") \
    COUNT(depth, pixels_per_clock, "8", 1, 1024, "Throughput of the depth/stencil unit")           \
    COUNT(depth, setup_cycles, "48", 0, 100000, "GPU cycles to start a depth copy or clear") \
    POWER2(depth, burst_bytes, "8192", 16, 1048576, "Longest request of the depth/stencil unit") \
    COUNT(depth, outstanding, "32", 0, 256, "Requests that the depth/stencil unit may have under way; 0 for no limit") \
    COUNT(display, fifo_bytes, "65536", 64, 4194304, "Size of each plane's FIFO")                  \
    COUNT(display, watermark_pct, "50", 1, 100, "The FIFO level below which a fetch is urgent")    \
    POWER2(display, burst_bytes, "8192", 16, 1048576, "Longest request of scan-out") \
    COUNT(display, outstanding, "32", 0, 256, "Requests that scan-out may have under way; 0 for no limit") \
    COUNT(display, refill_pct, "0", 0, 90, \
          "A full FIFO rests until this much of it is empty, so that memory can sleep") \
    COUNT(display, prefetch_lines, "16384", 2, 16384, \
          "The most lines by which a fetch starts ahead of the picture, if the FIFO has room") \
    REAL(display, core_clock_mhz, "1200", 0, 10000, "Clock of each plane's pixel pipe; 0 for no limit") \
    COUNT(display, pixels_per_clock, "4", 1, 64, "Throughput of each plane's pixel pipe") \
    COUNT(display, planes, "4", 1, 4, "Planes of a head, the primary included and the cursor not") \
    COUNT(display, flip_queue_depth, "1", 1, 16, "Flips that the hardware holds for a plane")      \
    SWITCH(display, scans_compressed, "on", \
           "Planes can scan compressed surfaces; when off, each is resolved before its flip") \
    REAL(display, fbc_ratio, "1", 1, 8, \
         "A still primary plane is scanned from a copy that is compressed by this; 1 for none") \
    SWITCH(display, self_refresh, "off", "The panel repeats a still picture without a fetch")      \
    CHOICE(output, link, "any", "any|edid" OUTPUT_LINKS(OUTPUT_LINK_CHOICE),                       \
           "The link to each monitor: any refuses no mode, and edid takes the HDMI rate that the " \
           "monitor states")                                                                       \
    POWER2(output, lanes, "4", 1, 4, "Lanes of a DisplayPort link")                                \
    CHOICE(output, bits_per_component, "8", "6|8|10|12|14|16",                                     \
           "Colour depth on the link, unless the monitor's EDID states less")                      \
    CHOICE(output, encoding, "rgb", "rgb|ycbcr422|ycbcr420", "How the link carries colour")        \
    CHOICE(output, dsc, "off", "off|auto|on",                                                      \
           "Display Stream Compression; auto uses it for a mode that does not fit without")        \
    CHOICE(output, dsc_bits, "auto", "auto|8|9|10|11|12|13|14|15|16",                              \
           "Bits a pixel after DSC; auto is the most that fit")                                    \
    CHOICE(driver, direct_flip, "partial", "none|partial|full",                                    \
           "DirectFlip support: none, for a window that covers the screen, or for any window "     \
           "through an overlay plane")                                                             \
    REAL(driver, compression, "1", 1, 8, \
         "Lossless compression ratio of swap chains' RGB buffers, the compositor's included") \
    SWITCH(driver, tiling, "off", "Those buffers are tiled even when they are not compressed") \
    SWITCH(driver, immediate_flips, "on", "A flip need not wait for vertical blank")               \
    CHOICE(driver, flips, "register", "register|dma", "How a flip reaches the display engine")     \
    COUNT(driver, scanout_limit_pct, "90", 1, 10000,                                               \
          "The share of DRAM's streaming rate that a mode and its planes may need")                \
    SWITCH(driver, hide_stalls, "on", "A stall waits for the vertical blank of the fastest monitor") \
    SWITCH(driver, pace_repeats, "on",                                                             \
           "Below the variable refresh range, time the repeats to miss the next frame")            \
    REAL(driver, refresh_slew_ms, "0", 0, 100,                                                     \
         "Against flicker, keep a variable refresh within this of the recent mean; 0 for no limit") \
    SWITCH(driver, tear_in_range, "off",                                                           \
           "Under variable refresh, a frame that may tear never waits for a scan to end")          \
    SWITCH(driver, flip_metering, "off",                                                           \
           "Delay flips by up to 3 ms, to even out frames that are alternately early and late")    \
    REAL(driver, interrupt_latency_us, "2", 0.01, 500, \
         "Time from an interrupt to the driver's interrupt routine") \
    REAL(driver, dpc_latency_us, "15", 0, 500, \
         "Time from the interrupt routine to its deferred procedure call") \
    REAL(driver, submit_latency_us, "37", 0, 5000, \
         "Time from when a DMA buffer could run until the scheduler hands it to the miniport") \
    REAL(driver, flip_latency_us, "60", 0, 5000, \
         "The least time from a frame's fence until its flip is programmed") \
    REAL(driver, preemption_latency_us, "184", 0, 5000, \
         "How long timed work runs on after a request to preempt it") \
    COUNT(driver, hardware_queue_depth, "2", 1, 16, "DMA buffers in the ring at once")             \
    CHOICE(driver, preemption, "work", "none|buffer|packet|work",                                  \
           "Where a node can be preempted: never, between DMA buffers, between packets, or also "  \
           "inside timed work")                                                                    \
    SWITCH(driver, preempt_always, "off", "A stress test: preempt at every point that allows it")  \
    REAL(driver, time_slice_ms, "7.5", 0.01, 1000, \
         "How long a context runs while another of equal priority waits") \
    REAL(driver, yield_after_ms, "1", 0, 1000, \
         "A context that has run this long gives way to an equal when a buffer ends; 0 for never") \
    REAL(driver, tdr_delay_ms, "2000", 1, 60000, "How long a preemption request may go unanswered") \
    SWITCH(driver, engine_reset, "on", \
           "A hung node can be reset alone; when off, the whole adapter is reset") \
    COUNT(driver, tdr_limit_count, "5", 1, 16,                                                     \
          "Adapter resets that are allowed in tdr_limit_s; a process gets one engine reset fewer") \
    REAL(driver, tdr_limit_s, "60", 0.001, 86400, \
         "The period in which resets count toward tdr_limit_count") \
    COUNT(driver, first_fence_id, "1", 0, 4294967295, "Where fence ids start, to test their wrap") \
    COUNT(driver, dma_buffer_bytes, "65536", 128, 1048576, "Size of a DMA buffer")                 \
    SWITCH(driver, reuse_state, "on", "A GDI command omits engine state that is already set") \
    SWITCH(driver, reuse_fragments, "on", "A repeated GDI command calls its cached packets")       \
    SWITCH(driver, strict_debug_layer, "off", "Mapping a back buffer also removes the device")     \
    REAL(compositor, latch_delay_us, "100", 0, 100000,                                             \
         "The compositor takes the frames that are ready this long after vertical blank begins")   \
    REAL(compositor, cpu_us, "616", 0, 100000, \
         "The compositor's CPU time from taking its frames to queuing their composition") \
    REAL(power, io_pj_per_byte, "50", 0, 10000, "Energy in DRAM's pins and the interconnect") \
    REAL(power, controller_mw, "2000", 0, 1e6, "The memory controller and its PHY, outside self-refresh") \
    REAL(power, gpu_asleep_mw, "500", 0, 1e6, "The engines, powered down") \
    REAL(power, gpu_awake_mw, "8000", 0, 1e6, "The engines, awake and idle") \
    REAL(power, gpu_idle_us, "1000", 0, 1e7, "How long the engines stay awake after their work") \
    REAL(power, render_mw, "120000", 0, 1e6, "What timed work adds while it runs") \
    REAL(power, engine_mw, "15000", 0, 1e6, "What each other engine adds while it is busy") \
    REAL(power, display_mw, "500", 0, 1e6, "A head, unless its panel refreshes itself") \
    REAL(power, link_mw_per_gbit, "40", 0, 1e4, "Both ends of a monitor's link, likewise, for each Gbit/s") \
    REAL(power, panel_mw, "15000", 0, 1e6, "Each monitor, with its backlight") \
    REAL(power, platform_mw, "30000", 0, 1e6, "Everything else, the processor included") \
    REAL(power, battery_wh, "0", 0, 1e4, "The battery's capacity; 0 for none") \
    SWITCH(host, simd, "on", "Use the host's SIMD pixel kernels; results are the same either way") \
    SWITCH(host, verifier, "off", "Put the verifier before the built-in miniport too; results are the same either way") \
    SWITCH(host, lazy_pixels, "on", "Make only the pixels that are read, and scan only the lines that changed; results are the same either way")

/*
 * A trace stores every setting that its release had. These came later, and each is listed with the
 * value that gives the behaviour before it, unless that is its default.
 */
#define SETTINGS_BEFORE_THEY_EXISTED(X)                                                            \
    /* The way to memory */                                                                        \
    X(memory, latency_ns, "0") X(memory, stall_us, "0") X(memory, detail, "runs") \
    X(background, outstanding, "0") X(command, outstanding, "0") \
    X(blit, burst_bytes, "1048576") X(blit, outstanding, "0") \
    X(render, burst_bytes, "1048576") X(render, outstanding, "0") \
    X(copy, burst_bytes, "1048576") X(copy, outstanding, "0") \
    X(depth, burst_bytes, "1048576") X(depth, outstanding, "0") \
    X(display, burst_bytes, "1048576") X(display, outstanding, "0") \
    X(display, prefetch_lines, "2") X(display, core_clock_mhz, "0") \
                                                                                                   \
    /* Video */                                                                                    \
    X(decoder, reference_frames, "0") \
                                                                                                   \
    /* The display link */                                                                         \
                                                                                                   \
    /* The driver's delays */                                                                      \
    X(driver, submit_latency_us, "0") \
    X(driver, flip_latency_us, "0") \
    X(driver, preemption_latency_us, "0") \
    X(driver, yield_after_ms, "0") \
    X(compositor, cpu_us, "0") \
    X(driver, flip_metering, "off")
/* clang-format on */

#endif
