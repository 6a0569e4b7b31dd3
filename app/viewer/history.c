#include "app/viewer/history.h"

#include <string.h>

#include "sim/plane.h"

/* Packets that follow one another this closely make one span. */
#define JOINED_GAP_PS (20 * PS_PER_US)

const Span *lane_span(const Lane *lane, size_t age)
{
    return age < MIN(lane->count, SPANS_KEPT) ? &lane->spans[(lane->count - 1 - age) % SPANS_KEPT]
                                              : NULL;
}

static Span *span_at(Lane *lane, size_t age)
{
    return (Span *)lane_span(lane, age);
}

static Span *newest(Lane *lane)
{
    return span_at(lane, 0);
}

static Span frame_span(const FrameRecord *frame, uint64_t begin_ps, uint64_t end_ps)
{
    return (Span){begin_ps, end_ps, frame->number, .is_generated = frame->is_generated};
}

static void end_span(Lane *lane, uint64_t time_ps)
{
    if (newest(lane) && newest(lane)->end_ps == NEVER_PS) {
        newest(lane)->end_ps = time_ps;
    }
}

static void add_span(Lane *lane, Span span)
{
    end_span(lane, span.begin_ps);
    lane->spans[lane->count++ % SPANS_KEPT] = span;
}

static void on_engine(History *history, const EngineRecord *record, uint64_t now_ps)
{
    Lane *lane = &history->lanes[record->for_compositor ? LANE_COMPOSITOR : LANE_GPU];
    const Span *last = newest(lane);
    if (!record->packet) {
        end_span(&history->lanes[LANE_GPU], now_ps);
        end_span(&history->lanes[LANE_COMPOSITOR], now_ps);
        return;
    }
    const WorkPacket *work = record->packet->opcode == OP_WORK ? &record->packet->work : NULL;
    const bool is_its_frame = work && work->draws && history->stream &&
                              work->tint == (history->stream->index & UINT8_MAX);
    const uint64_t frame = is_its_frame ? work->frame : NO_FRAME;
    if (last && last->frame == frame && last->end_ps >= now_ps - MIN(JOINED_GAP_PS, now_ps)) {
        newest(lane)->end_ps = NEVER_PS;
    } else {
        add_span(lane, (Span){now_ps, NEVER_PS, .frame = frame});
    }
}

static void follow(History *history, const StreamInfo *stream, const FrameRecord *on_screen)
{
    if (stream == history->stream) {
        return;
    }
    history->lanes[LANE_CPU].count = history->lanes[LANE_SCREEN].count = 0;
    history->lanes[LANE_PRESENT].count = history->lanes[LANE_HELD_GPU].count = 0;
    if (stream->output != history->monitor) {
        memset(history->lanes, 0, sizeof history->lanes);
        history->tears.count = history->last_tears.count = 0;
        history->has_level = false;
    }
    history->presented = on_screen ? *on_screen : (FrameRecord){0};
    if (on_screen) {
        add_span(&history->lanes[LANE_SCREEN],
                 frame_span(on_screen, on_screen->displayed_ps, NEVER_PS));
    }
    history->tally_count = 0;
    history->stream = stream;
    history->monitor = stream->output;
    history->card = run_monitor(history->run, stream->output).card;
}

/* Each frame of a generated group repeats the CPU time that came before the first. */
static void on_present(History *history, const FrameRecord *frame)
{
    const uint64_t cpu_ps = history->presented.is_generated ? 0 : frame->notes.cpu_ps;
    const uint64_t present_ps = frame->present_ps;
    history->running.presented++;
    history->presented = *frame;
    add_span(&history->lanes[LANE_CPU],
             (Span){earlier_by(present_ps, cpu_ps), present_ps, .frame = frame->number});
    if (frame->notes.in_present_ps > 0) {
        add_span(
            &history->lanes[LANE_PRESENT],
            (Span){present_ps, present_ps + frame->notes.in_present_ps, .frame = frame->number});
    }
}

/*
 * A replayed frame's engine only draws its test card, and the held fence stands for its real work.
 * Where the engine did that work and the fence adds a delay, the engine's spans are right already.
 */
static void on_fence_released(History *history, const FrameRecord *frame)
{
    Lane *engines = &history->lanes[LANE_GPU];
    const uint64_t gpu_ps = frame->gpu_done_ps - frame->gpu_start_ps;
    uint64_t worked_ps = 0;
    Span *span = NULL;
    for (size_t age = 0; (span = span_at(engines, age)); age++) {
        if (span->frame == frame->number) {
            worked_ps += earlier_by(MIN(span->end_ps, frame->gpu_done_ps), span->begin_ps);
        }
    }
    if (2 * worked_ps >= gpu_ps) {
        return;
    }
    for (size_t age = 0; (span = span_at(engines, age)); age++) {
        span->frame = span->frame == frame->number ? NO_FRAME : span->frame;
    }
    add_span(&history->lanes[LANE_HELD_GPU],
             (Span){frame->gpu_start_ps, frame->gpu_done_ps, .frame = frame->number});
}

static void on_frame(History *history, const ProbeEvent *event)
{
    const FrameRecord *frame = event->frame;
    Tally *running = &history->running;
    if (!history->stream) {
        follow(history, frame->stream, NULL);
    }
    if (frame->stream != history->stream) {
        return;
    }
    if (event->type == PROBE_FRAME_PRESENTED) {
        on_present(history, frame);
    } else if (event->type == PROBE_FENCE_RELEASED) {
        on_fence_released(history, frame);
    } else if (frame->fate == FRAME_DISPLAYED) {
        running->displayed++;
        running->latency_sum_ps += frame->displayed_ps - frame->present_ps;
        add_span(&history->lanes[LANE_SCREEN], frame_span(frame, frame->displayed_ps, NEVER_PS));
    } else {
        Lane *cpu = &history->lanes[LANE_CPU];
        const uint64_t age = newest(cpu) ? newest(cpu)->frame - frame->number : UINT64_MAX;
        running->dropped++;
        if (age < MIN(cpu->count, SPANS_KEPT)) {
            span_at(cpu, (size_t)age)->is_bad = true;
        }
    }
}

static void on_scanout(History *history, const ProbeEvent *event)
{
    history->running.time_ps = event->time_ps;
    history->running.traffic = run_traffic(history->run, event->card);
    history->running.energy = run_energy(history->run);
    history->tallies[history->tally_count++ % REFRESHES_KEPT] = history->running;
    history->last_tears = history->tears;
    history->tears.count = 0;
    /* The last lines are in the FIFO already, and cannot be late. */
    for (uint32_t bin = history->fifo_bin + 1; history->has_level && bin < FIFO_BINS; bin++) {
        history->fifo_bytes[bin] = history->level_bytes;
    }
    history->has_fifo = history->has_level;
    history->has_level = false;
    add_span(&history->lanes[LANE_BLANKS], (Span){event->time_ps, NEVER_PS, .frame = NO_FRAME});
}

static void on_level(History *history, const LevelRecord *level)
{
    const RefreshState refresh = run_refresh(history->run, history->monitor);
    if (level->time_ps < refresh.active_ps) {
        return; /* it is still filling */
    }
    const uint64_t scanned_ps = MIN(level->time_ps, refresh.end_ps - 1) - refresh.active_ps;
    const uint32_t bin = low_dword(scanned_ps * FIFO_BINS / (refresh.end_ps - refresh.active_ps));
    for (uint32_t passed = history->has_level ? history->fifo_bin + 1 : 0; passed <= bin;
         passed++) {
        history->fifo_bytes[passed] = level->level_bytes;
    }
    history->fifo_bytes[bin] = MIN(history->fifo_bytes[bin], level->level_bytes);
    history->fifo_bin = bin;
    history->level_bytes = level->level_bytes;
    history->has_level = true;
}

static void on_flip(History *history, const FlipRecord *flip)
{
    add_span(&history->lanes[LANE_FLIPS],
             (Span){flip->time_ps, flip->time_ps, NO_FRAME, .is_bad = flip->torn_line >= 0});
    if (flip->torn_line >= 0 && history->tears.count < MAX_TEARS) {
        history->tears.lines[history->tears.count++] = (uint32_t)flip->torn_line;
    }
}

static void on_blank(History *history, const BlankRecord *blank, uint64_t now_ps)
{
    Lane *lane = &history->lanes[LANE_BLANKS];
    if (!newest(lane) || newest(lane)->end_ps != NEVER_PS) {
        add_span(lane, (Span){now_ps, NEVER_PS, .frame = NO_FRAME});
    }
    end_span(lane, blank->active_ps);
}

static void on_packet(History *history, const PacketRecord *record, uint64_t now_ps)
{
    history->packet = *record->packet;
    history->packet_address = record->address;
    history->packet_node = record->node;
    history->packet_ps = now_ps;
    history->packets++;
}

static void receive(void *context, const ProbeEvent *event)
{
    History *history = context;
    const bool is_its_monitor = event->monitor == history->monitor;
    if (event->type == PROBE_FRAME_PRESENTED || event->type == PROBE_FENCE_RELEASED ||
        event->type == PROBE_FRAME_RETIRED) {
        on_frame(history, event);
    } else if (event->card != history->card) {
        return;
    } else if (event->type == PROBE_FIFO_LEVEL && is_its_monitor &&
               event->level->plane != CURSOR_PLANE) {
        on_level(history, event->level);
    } else if (event->type == PROBE_PACKET) {
        on_packet(history, event->packet, event->time_ps);
    } else if (event->type == PROBE_ENGINE && event->engine->engine != ENGINE_COMMAND &&
               event->engine->node == NODE_GRAPHICS) {
        on_engine(history, event->engine, event->time_ps);
    } else if (event->type == PROBE_SCANOUT && is_its_monitor) {
        on_scanout(history, event);
    } else if (event->type == PROBE_BLANK && is_its_monitor) {
        on_blank(history, event->blank, event->time_ps);
    } else if (event->type == PROBE_FLIP && is_its_monitor &&
               event->flip->planes & ALL_BUT_CURSOR) {
        on_flip(history, event->flip);
    }
}

void history_attach(History *history, Run *run)
{
    history->run = run;
    history->probe = (Probe){.receive = receive, .context = history};
    run_attach(run, &history->probe);
}

void history_follow(History *history, StreamState stream)
{
    if (stream.info) {
        follow(history, stream.info, stream.last_displayed.stream ? &stream.last_displayed : NULL);
    }
}

static const Tally *newest_tally(const History *history)
{
    return &history->tallies[earlier_by(history->tally_count, 1) % REFRESHES_KEPT];
}

static const Tally *oldest_tally(const History *history)
{
    return &history->tallies[history->tally_count < REFRESHES_KEPT
                                 ? 0
                                 : history->tally_count % REFRESHES_KEPT];
}

Power history_recent_power(const History *history)
{
    return power_between(&oldest_tally(history)->energy, &newest_tally(history)->energy,
                         run_setup(history->run)->config.settings.power_battery_wh);
}

Tally history_recent(const History *history)
{
    Tally recent = {0};
    if (history->tally_count < 2) {
        return recent;
    }
    const Tally *last = newest_tally(history);
    const Tally *first = oldest_tally(history);
    recent =
        (Tally){last->time_ps - first->time_ps, .presented = last->presented - first->presented,
                last->displayed - first->displayed, last->dropped - first->dropped,
                last->latency_sum_ps - first->latency_sum_ps};
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        recent.traffic.client_bytes[client] =
            last->traffic.client_bytes[client] - first->traffic.client_bytes[client];
    }
    return recent;
}
