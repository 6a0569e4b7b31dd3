#include "app/export/timeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/export/chrome_trace.h"
#include "dmaengine/packets.h"
#include "sim/node.h"
#include "sim/plane.h"
#include "sim/util/array.h"
#include "sim/util/text.h"

/* Packets that follow one another this closely make one slice. */
#define JOINED_GAP_PS (5 * PS_PER_US)

/* Each part of the machine is a group of tracks. */
enum {
    COMPOSITOR_GROUP = 1000001,
    FIRST_CARD_GROUP,
    FIRST_MONITOR_GROUP = FIRST_CARD_GROUP + MAX_CARDS,

    LANE_CPU = 0,
    LANE_GPU,
    LANE_DROPPED,
    LANE_SCAN = 0,
    LANE_FLIPS,
    LANE_FRAMES,
    LANE_MINIPORT = ENGINE_COMMAND, /* that engine is shown by node, which leaves its lane free */
    FIRST_NODE_LANE = ENGINE_COUNT,
    LANE_DRIVER = FIRST_NODE_LANE + NODE_COUNT,

    LINES_A_SAMPLE = 32, /* scan lines for each sample of the FIFO's lowest level */
    RING_BUFFERS = 16,   /* the most that driver.hardware_queue_depth allows */
};

_Static_assert((int)LANE_DRIVER < TRACKS_A_GROUP, "a card's tracks are one group");

typedef struct Slice {
    uint64_t begin_ps, end_ps;
    uint32_t packets;
    Opcode opcode;
    bool is_mixed, for_compositor, is_open;
    char context[PROCESS_NAME_BYTES];
} Slice;

/* The hardware knows a DMA buffer only by its address, so this keeps whose the latest ones are. */
typedef struct RingOwners {
    uint64_t addresses[RING_BUFFERS];
    char names[RING_BUFFERS][PROCESS_NAME_BYTES];
    size_t submitted;
    char running[PROCESS_NAME_BYTES];
} RingOwners;

typedef struct MonitorTracks {
    BlankRecord blank;
    uint32_t least_level_bytes, lines;
} MonitorTracks;

/* A stream's latest Present. It is written once the next one shows where it must end. */
typedef struct PresentCall {
    uint64_t begin_ps, end_ps; /* the end is 0 before the stream's first */
    uint64_t number;
    uint32_t sync_interval;
    bool is_generated;
} PresentCall;

struct Timeline {
    Run *run;
    Probe probe;
    FILE *out;
    Slice slices[MAX_CARDS][ENGINE_COUNT];
    Slice node_slices[MAX_CARDS][NODE_COUNT];
    RingOwners rings[MAX_CARDS][NODE_COUNT];
    MonitorTracks monitors[MAX_OUTPUTS];
    uint64_t sampled_ps[MAX_CARDS];
    TrafficTotals sampled[MAX_CARDS];
    uint32_t housekeeping[MAX_CARDS][DDI_COUNT]; /* the calls that are yet to be written */
    PresentCall *presents;
    size_t stream_count, stream_capacity;
};

static void write_slice(const Timeline *timeline, uint32_t card, Engine engine, Slice *slice)
{
    if (slice->packets == 0) {
        return;
    }
    const char *name = slice->is_mixed ? "packets" : packet_info(slice->opcode)->name;
    fprintf(chrome_slice(timeline->out, name, (Track){FIRST_CARD_GROUP + card, engine},
                         slice->begin_ps, slice->end_ps),
            ",\"args\":{\"packets\":%u,\"context\":", slice->packets);
    if (!chrome_text(timeline->out, slice->context)) {
        run_fail(timeline->run, &(Error){NO_MEMORY_TEXT});
    }
    fputs("}}", timeline->out);
    if (slice->for_compositor) {
        fputs("}", chrome_slice(timeline->out, "compose", (Track){COMPOSITOR_GROUP, card},
                                slice->begin_ps, slice->end_ps));
    }
    slice->packets = 0;
}

/* A node is busy while it has work, even if no engine is, as in a hang. */
static void on_node(Timeline *timeline, uint32_t card, uint32_t node, bool busy, uint64_t now_ps)
{
    Slice *slice = &timeline->node_slices[card][node];
    if (slice->is_open) {
        fputs("}", chrome_slice(timeline->out, "busy",
                                (Track){FIRST_CARD_GROUP + card, FIRST_NODE_LANE + node},
                                slice->begin_ps, now_ps));
    }
    *slice = (Slice){now_ps, .is_open = busy};
}

static void on_message(const Timeline *timeline, const ProbeEvent *event)
{
    if (!chrome_mark(timeline->out, event->message,
                     (Track){FIRST_CARD_GROUP + event->card, LANE_DRIVER}, event->time_ps)) {
        run_fail(timeline->run, &(Error){NO_MEMORY_TEXT});
    }
}

/* A call takes no simulated time, so it is a mark. Only the arguments that it has are written. */
static void on_call(Timeline *timeline, const ProbeEvent *event)
{
    const MiniportCallRecord *call = event->miniport_call;
    const DdiInfo *info = ddi_info(call->ddi);
    if (info->is_housekeeping) {
        timeline->housekeeping[event->card][call->ddi]++;
        return;
    }
    const bool resumes = call->is_multipass && call->offset_in > 0;
    char name[96] = "";
    char flags[DDI_FLAGS_TEXT_BYTES];
    text_append(name, sizeof name, "%s%s", info->name, resumes ? ", resumed" : "");
    ddi_name_flags(call->ddi, call->flags, flags);
    FILE *out =
        chrome_event(timeline->out, 'i', name,
                     (Track){FIRST_CARD_GROUP + event->card, LANE_MINIPORT}, event->time_ps);
    fprintf(out, ",\"s\":\"t\",\"args\":{\"flags\":\"%s\"", flags);
    if (info->scope != DDI_SCOPE_ADAPTER) {
        fprintf(out, ",\"%s\":%u", info->scope == DDI_SCOPE_NODE ? "node" : "source", call->unit);
    }
    if (call->status != 0) {
        fprintf(out, ",\"status\":\"%s\"", call->status_name);
    }
    if (call->is_multipass) {
        fprintf(out, ",\"offset_in\":%u,\"offset_out\":%u", call->offset_in, call->offset_out);
    }
    fputs("}}", out);
}

/*
 * Housekeeping calls are the most frequent and start no work, so they are counted in one mark for
 * each refresh.
 */
static void write_housekeeping(Timeline *timeline, uint32_t card, uint64_t now_ps)
{
    uint32_t *counts = timeline->housekeeping[card];
    bool is_open = false;
    for (Ddi ddi = 0; ddi < DDI_COUNT; ddi++) {
        if (counts[ddi] == 0) {
            continue;
        }
        if (!is_open) {
            chrome_event(timeline->out, 'i', "housekeeping",
                         (Track){FIRST_CARD_GROUP + card, LANE_MINIPORT}, now_ps);
        }
        fprintf(timeline->out, "%s\"%s\":%u", is_open ? "," : ",\"s\":\"t\",\"args\":{",
                ddi_info(ddi)->name, counts[ddi]);
        counts[ddi] = 0;
        is_open = true;
    }
    fputs(is_open ? "}}" : "", timeline->out);
}

static void on_submission(Timeline *timeline, uint32_t card, const DmaRecord *dma)
{
    RingOwners *ring = &timeline->rings[card][dma->node];
    const size_t slot = ring->submitted++ % RING_BUFFERS;
    ring->addresses[slot] = dma->address;
    snprintf(ring->names[slot], PROCESS_NAME_BYTES, "%s", dma->process_name);
}

/* Buffers are reused, so the latest submission of an address is the one that is called. */
static void on_packet(Timeline *timeline, uint32_t card, const PacketRecord *record)
{
    RingOwners *ring = &timeline->rings[card][record->node];
    for (size_t age = 1; record->packet->opcode == OP_INDIRECT && age <= RING_BUFFERS; age++) {
        const size_t slot = (ring->submitted - age) % RING_BUFFERS;
        if (ring->addresses[slot] == record->packet->indirect.address) {
            memcpy(ring->running, ring->names[slot], PROCESS_NAME_BYTES);
            return;
        }
    }
}

static void on_engine(Timeline *timeline, const ProbeEvent *event)
{
    const EngineRecord *record = event->engine;
    Slice *slice = &timeline->slices[event->card][record->engine];
    if (record->engine == ENGINE_COMMAND) {
        on_node(timeline, event->card, record->node, record->busy, event->time_ps);
        return;
    }
    if (record->packet) {
        const char *context = timeline->rings[event->card][record->node].running;
        if (slice->end_ps + JOINED_GAP_PS < event->time_ps ||
            strcmp(slice->context, context) != 0 ||
            slice->for_compositor != record->for_compositor || record->engine == ENGINE_RENDER) {
            write_slice(timeline, event->card, record->engine, slice);
        }
        if (slice->packets++ == 0) {
            *slice = (Slice){event->time_ps, .packets = 1, record->packet->opcode,
                             .for_compositor = record->for_compositor};
            memcpy(slice->context, context, PROCESS_NAME_BYTES);
        }
        slice->is_mixed |= slice->opcode != record->packet->opcode;
    }
    slice->is_open = record->busy;
    slice->end_ps = event->time_ps;
}

static void write_flow(const Timeline *timeline, char phase, Track lane, uint64_t time_ps,
                       const FrameRecord *frame)
{
    fprintf(chrome_event(timeline->out, phase, "frame", lane, time_ps),
            ",\"cat\":\"present\",\"id\":%" PRIu64 ",\"bp\":\"e\"}", frame->serial + 1);
}

static bool know_stream(Timeline *timeline, const StreamInfo *stream)
{
    PresentCall *presents =
        array_fill_to(timeline->presents, &timeline->stream_count, &timeline->stream_capacity,
                      (size_t)stream->index + 1, sizeof *presents);
    timeline->presents = presents ? presents : timeline->presents;
    return presents != NULL;
}

static void write_present(const Timeline *timeline, uint32_t stream)
{
    const PresentCall *call = &timeline->presents[stream];
    if (call->end_ps > 0) {
        fprintf(chrome_slice(timeline->out, call->is_generated ? "Present, generated" : "Present",
                             (Track){stream + 1, LANE_CPU}, call->begin_ps, call->end_ps),
                ",\"args\":{\"frame\":%" PRIu64 ",\"sync_interval\":%u}}", call->number,
                call->sync_interval);
    }
}

/*
 * Slices on one track must not overlap, but recorded Presents may, and generated frames share one.
 * So each ends where the next begins, and keeps a nanosecond for its arrow to start from.
 */
static void on_present(Timeline *timeline, const FrameRecord *frame)
{
    const Track lane = {frame->stream->index + 1, LANE_CPU};
    if (!know_stream(timeline, frame->stream)) {
        run_fail(timeline->run, &(Error){NO_MEMORY_TEXT});
        return;
    }
    PresentCall *last = &timeline->presents[frame->stream->index];
    const uint64_t call_ps =
        MAX(frame->present_ps, last->end_ps > 0 ? last->begin_ps + PS_PER_NS : 0);
    last->end_ps = MIN(last->end_ps, call_ps);
    write_present(timeline, frame->stream->index);

    /* Each frame of a generated group repeats the CPU time that came before the first. */
    const uint64_t start_ps = MAX(earlier_by(frame->present_ps, frame->notes.cpu_ps), last->end_ps);
    if (start_ps < frame->present_ps && !last->is_generated) {
        char name[32] = "";
        text_append(name, sizeof name, "frame %" PRIu64, frame->number);
        fputs("}", chrome_slice(timeline->out, name, lane, start_ps, frame->present_ps));
    }
    *last = (PresentCall){call_ps,
                          MAX(frame->present_ps + frame->notes.in_present_ps, call_ps + PS_PER_NS),
                          frame->number, frame->sync_interval, frame->is_generated};
    write_flow(timeline, 's', lane, call_ps, frame);
}

static void on_retirement(const Timeline *timeline, const FrameRecord *frame, uint64_t now_ps)
{
    const uint32_t group = frame->stream->index + 1;
    const bool is_displayed = frame->fate == FRAME_DISPLAYED;
    const Track lane = is_displayed
                           ? (Track){FIRST_MONITOR_GROUP + frame->stream->output, LANE_FRAMES}
                           : (Track){group, LANE_DROPPED};
    const uint64_t end_ps = is_displayed ? frame->displayed_ps : now_ps;
    char name[32] = "";
    text_append(name, sizeof name, "frame %" PRIu64, frame->number);
    if (frame->gpu_done_ps != NEVER_PS && frame->gpu_start_ps < frame->gpu_done_ps) {
        fputs("}", chrome_slice(timeline->out, name, (Track){group, LANE_GPU}, frame->gpu_start_ps,
                                frame->gpu_done_ps));
    }
    for (size_t i = 0; i < 2; i++) {
        fprintf(chrome_event(timeline->out, "be"[i], "in flight", (Track){group, LANE_CPU},
                             i ? end_ps : frame->present_ps),
                ",\"cat\":\"queue\",\"id2\":{\"local\":\"%" PRIu64
                "\"},\"args\":{\"frame\":%" PRIu64 "}}",
                frame->serial + 1, frame->number);
    }
    fprintf(chrome_slice(timeline->out, name, lane, end_ps, end_ps + PS_PER_NS),
            ",\"args\":{\"path\":\"%s\",\"cause\":\"%s\",\"generated\":%s}}",
            is_displayed ? present_mode_info(frame->mode)->path : "",
            frame_causes[frame->cause].words, frame->is_generated ? "true" : "false");
    write_flow(timeline, 'f', lane, end_ps, frame);
    if (is_displayed) {
        fprintf(chrome_event(timeline->out, 'C', "latency", (Track){group, 0}, end_ps),
                ",\"args\":{\"ms\":%.3f}}", from_ps(end_ps - frame->present_ps, PS_PER_MS));
    }
}

/* A sample holds the mean rate from its own time until the next sample's. */
static void sample_traffic(Timeline *timeline, uint32_t card, uint64_t now_ps)
{
    const TrafficTotals traffic = run_traffic(timeline->run, card);
    const uint64_t since_ps = timeline->sampled_ps[card];
    FILE *out =
        chrome_event(timeline->out, 'C', "GB/s", (Track){FIRST_CARD_GROUP + card, 0}, since_ps);
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        const uint64_t bytes =
            traffic.client_bytes[client] - timeline->sampled[card].client_bytes[client];
        fprintf(out, "%s\"%s\":%.4g", client ? "," : ",\"args\":{", memory_clients[client].name,
                (double)bytes * 1e3 / (double)MAX(now_ps - since_ps, 1));
    }
    fputs("}}", out);
    timeline->sampled[card] = traffic;
    timeline->sampled_ps[card] = now_ps;
}

static void on_scanout(Timeline *timeline, const ProbeEvent *event)
{
    const ScanoutRecord *scanout = event->scanout;
    const BlankRecord *blank = &timeline->monitors[event->monitor].blank;
    const Track lane = {FIRST_MONITOR_GROUP + event->monitor, LANE_SCAN};
    const char *name = scanout->underrun         ? "scan, with an underrun"
                       : scanout->torn           ? "scan, torn"
                       : scanout->self_refreshed ? "self refresh"
                                                 : "scan";
    fputs("}", chrome_slice(timeline->out, "vblank", lane, scanout->start_ps, blank->active_ps));
    fprintf(chrome_slice(timeline->out, name, lane, blank->active_ps, event->time_ps),
            ",\"args\":{\"refresh\":%" PRIu64 "}}", scanout->refresh);
    if (scanout->head == 0) {
        sample_traffic(timeline, event->card, event->time_ps);
        write_housekeeping(timeline, event->card, event->time_ps);
    }
}

static void on_level(Timeline *timeline, const LevelRecord *level, uint32_t index)
{
    MonitorTracks *monitor = &timeline->monitors[index];
    if (level->plane == CURSOR_PLANE) {
        return;
    }
    monitor->least_level_bytes =
        monitor->lines++ ? MIN(monitor->least_level_bytes, level->level_bytes) : level->level_bytes;
    if (monitor->lines == LINES_A_SAMPLE) {
        fprintf(chrome_event(timeline->out, 'C', "FIFO", (Track){FIRST_MONITOR_GROUP + index, 0},
                             level->time_ps),
                ",\"args\":{\"least bytes\":%u}}", monitor->least_level_bytes);
        monitor->lines = 0;
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    Timeline *timeline = context;
    switch (event->type) {
    case PROBE_ENGINE:
        on_engine(timeline, event);
        break;
    case PROBE_DMA_SUBMITTED:
        on_submission(timeline, event->card, event->dma);
        break;
    case PROBE_PACKET:
        on_packet(timeline, event->card, event->packet);
        break;
    case PROBE_DRIVER_MESSAGE:
        on_message(timeline, event);
        break;
    case PROBE_MINIPORT_CALL:
        on_call(timeline, event);
        break;
    case PROBE_FIFO_LEVEL:
        on_level(timeline, event->level, event->monitor);
        break;
    case PROBE_FRAME_PRESENTED:
        on_present(timeline, event->frame);
        break;
    case PROBE_FRAME_RETIRED:
        on_retirement(timeline, event->frame, event->time_ps);
        break;
    case PROBE_BLANK:
        timeline->monitors[event->monitor].blank = *event->blank;
        break;
    case PROBE_SCANOUT:
        on_scanout(timeline, event);
        break;
    case PROBE_FLIP:
        fprintf(chrome_event(timeline->out, 'i',
                             event->flip->torn_line < 0 ? "flip" : "flip that tears",
                             (Track){FIRST_MONITOR_GROUP + event->monitor, LANE_FLIPS},
                             event->flip->time_ps),
                ",\"s\":\"t\",\"args\":{\"planes\":%u,\"line\":%d}}", event->flip->planes,
                event->flip->torn_line);
        break;
    case PROBE_PATH:
        fprintf(chrome_event(timeline->out, 'i', present_mode_info(event->path->mode)->path,
                             (Track){COMPOSITOR_GROUP, MAX_CARDS}, event->time_ps),
                ",\"s\":\"t\",\"args\":{\"stream\":%u,\"why\":\"%s\"}}", event->path->stream->index,
                event->path->refusal ? event->path->refusal : "");
        break;
    default:
        break;
    }
}

Timeline *timeline_attach(Run *run, FILE *out)
{
    Timeline *timeline = calloc(1, sizeof *timeline);
    if (timeline) {
        *timeline = (Timeline){run, {.receive = receive, .context = timeline}, .out = out};
        run_attach(run, &timeline->probe);
        fprintf(out,
                "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"process_"
                "name\",\"pid\":%d,\"args\":{\"name\":\"compositor\"}}",
                COMPOSITOR_GROUP);
    }
    return timeline;
}

static bool write_names(const Timeline *timeline)
{
    static const char *const engines[] = {"miniport calls", "render engine", "blit engine",
                                          "copy engine",    "depth unit",    "graphics node",
                                          "copy node",      "driver"};
    static const char *const application_lanes[] = {"CPU", "GPU", "dropped"};
    static const char *const monitor_lanes[] = {"scan-out", "flips", "frames displayed"};
    bool written =
        chrome_name(timeline->out, "thread_name", (Track){COMPOSITOR_GROUP, MAX_CARDS}, "paths");
    char name[32];
    LIST_FOR_EACH(StreamInfo, stream, &run_streams(timeline->run)->streams, link) {
        written &= chrome_name_group(timeline->out, stream->index + 1, stream->application,
                                     application_lanes, COUNT_OF(application_lanes));
    }
    for (uint32_t i = 0; i < run_card_count(timeline->run); i++) {
        snprintf(name, sizeof name, "card %u", i);
        written &= chrome_name_group(timeline->out, FIRST_CARD_GROUP + i, name, engines,
                                     COUNT_OF(engines)) &&
                   chrome_name(timeline->out, "thread_name", (Track){COMPOSITOR_GROUP, i}, name);
    }
    for (uint32_t i = 0; i < run_monitor_count(timeline->run); i++) {
        snprintf(name, sizeof name, "monitor %u", i);
        written &= chrome_name_group(timeline->out, FIRST_MONITOR_GROUP + i, name, monitor_lanes,
                                     COUNT_OF(monitor_lanes));
    }
    return written;
}

bool timeline_close(Timeline *timeline)
{
    if (!timeline) {
        return true;
    }
    for (uint32_t card = 0; card < MAX_CARDS; card++) {
        for (Engine engine = 0; engine < ENGINE_COUNT; engine++) {
            Slice *slice = &timeline->slices[card][engine];
            slice->end_ps = slice->is_open ? run_now_ps(timeline->run) : slice->end_ps;
            write_slice(timeline, card, engine, slice);
        }
        for (uint32_t node = 0; node < NODE_COUNT; node++) {
            on_node(timeline, card, node, false, run_now_ps(timeline->run));
        }
        write_housekeeping(timeline, card, run_now_ps(timeline->run));
    }
    for (uint32_t stream = 0; stream < timeline->stream_count; stream++) {
        write_present(timeline, stream);
    }
    const bool written = write_names(timeline);
    fputs("\n]}\n", timeline->out);
    probe_detach(&timeline->probe);
    free(timeline->presents);
    free(timeline);
    return written;
}
