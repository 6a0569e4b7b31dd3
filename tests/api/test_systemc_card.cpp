/*
 * Many cards in one platform with a resolution of a nanosecond, behind memories of every style. The
 * bare card says what their packets must leave in memory, and arithmetic says when things happen.
 */
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <flipsim/card.h>
#include <flipsim/systemc.hpp>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <iostream>
#include <list>
#include <random>

using namespace sc_core;
using Payload = tlm::tlm_generic_payload;
using Dwords = std::vector<std::uint32_t>;

#define EXPECT(holds) \
    ((holds) ? void() : SC_REPORT_ERROR("test", (std::string(name()) + ": " #holds).c_str()))

namespace
{

constexpr std::uint32_t SIDE = 96, PITCH = 4 * SIDE, SURFACE = 0x20000, MEMORY_BYTES = 8 * SURFACE;
constexpr std::uint32_t RING_DWORDS = 4096;
constexpr std::uint64_t MEMORY_AT = 0x80000000;

enum class Style {
    ANNOTATES,
    BLOCKS, /* it waits while it holds the bus, and has no debug transport */
    GRANTS_DMI,
};

/* A line takes 10 us, a refresh 1060 us, and the sync pulse is its third and fourth lines. */
Dwords mode()
{
    return {10000000, SIDE, 1, 1, 2, SIDE, 2, 2, 6};
}

std::uint32_t *add_drawing(std::uint32_t *end, std::mt19937 &random, std::uint64_t base)
{
    const auto below = [&](std::uint32_t limit) {
        return static_cast<std::uint32_t>(random() % limit);
    };
    const auto bind = [&](std::uint32_t slot, std::uint32_t format, std::uint32_t index) {
        end = fs_pack_set_surface(
            end, {slot, 0, format, base + std::uint64_t{index} * SURFACE, PITCH, SIDE, SIDE});
    };
    const std::uint32_t x = 2 * below(20), y = 2 * below(20), w = 2 + 2 * below(20),
                        h = 2 + 2 * below(20);
    const std::uint32_t kind = below(11);
    bind(0,
         kind >= 9   ? FS_PIXEL_D24S8
         : kind == 8 ? FS_PIXEL_NV12
                     : FS_PIXEL_B8G8R8A8,
         1 + below(2));
    bind(1,
         kind == 9   ? FS_PIXEL_S8_LOCKABLE
         : kind == 7 ? FS_PIXEL_NV12
                     : FS_PIXEL_B8G8R8A8,
         kind == 0 ? 1 : 3);
    end = fs_pack_set_mapping(
        end, {2 * below(9), 2 * below(9), 2 + 2 * below(30), 2 + 2 * below(30), 0, 0, SIDE, SIDE});
    end = fs_pack_set_colors(end, {0, 0});
    switch (kind) {
    case 0:
        return fs_pack_copy(end, {x, y, w, h, below(40), below(40)});
    case 1:
        return fs_pack_fill(end, {x, y, w, h, below(UINT32_MAX)});
    case 2:
        return fs_pack_blend(end, {x, y, w, h, below(9), below(9), below(2), 0, below(256)});
    case 3:
        return fs_pack_transparent(end, {x, y, w, h, below(9), below(9), below(2), 1});
    case 4:
        return fs_pack_stretch(end, {x, y, w, h, below(2), below(2), below(2), 0});
    case 5:
        return fs_pack_rop(end, {x, y, w, h, 0, 0, 0x66});
    case 8:
        return fs_pack_work(end, {1, 3, 1000, 7, 0, 0, 0});
    case 9:
        return fs_pack_depth_copy(end, {x + 1, y + 1, w, h, below(9), below(9)});
    case 10:
        return fs_pack_depth_clear(end, {x + 1, y, w, h, 1, below(2), 9, below(UINT32_MAX)});
    default:
        return fs_pack_convert(end, {x, y, w, h, below(4), 0, 0, 0});
    }
}

/* A ring of random drawing that ends with a flip and an interrupt, and then noisy surfaces. */
Dwords make_memory(unsigned seed, std::uint64_t base, std::uint32_t &ring_end)
{
    std::mt19937 random(seed);
    Dwords memory(MEMORY_BYTES / 4);
    for (std::size_t i = SURFACE / 4; i < memory.size(); i++) {
        memory[i] = random() % 4 != 0 ? static_cast<std::uint32_t>(random()) : 0;
    }
    std::uint32_t *end = memory.data();
    for (int i = 0; i < 12; i++) {
        end = add_drawing(end, random, base);
    }
    end = fs_pack_flip(end, {0, 0, 0, 0, FS_PIXEL_B8G8R8X8, base + SURFACE, PITCH, 1, 0});
    ring_end = static_cast<std::uint32_t>(fs_pack_interrupt(end, {0}) - memory.data());
    return memory;
}

struct Rig : sc_module, tlm::tlm_analysis_if<flipsim::Frame> {
    tlm_utils::simple_initiator_socket<Rig> processor{"processor"};
    tlm_utils::simple_target_socket<Rig> memory_socket{"memory_socket"};
    sc_signal<bool> interrupt{"interrupt"}, vsync{"vsync"};
    sc_mutex bus;
    flipsim::Card card;
    Style style;
    double byte_ns;
    Dwords memory;
    std::uint32_t ring_end = 0, last_crc32 = 0;
    unsigned transports = 0, underruns = 0;
    bool is_done = false;

    Rig(const sc_module_name &name, Style chosen, bool unified, double ns_for_a_byte)
        : sc_module(name),
          card("card",
               {"",
                {unified ? "memory.unified=on" : "memory.unified=off", "display.fifo_bytes=1024"},
                1,
                MEMORY_AT,
                MEMORY_AT}),
          style(chosen), byte_ns(ns_for_a_byte)
    {
        processor.bind(card.target);
        card.initiator.bind(memory_socket);
        card.interrupt.bind(interrupt);
        card.vsync.bind(vsync);
        card.frames.bind(*this);
        memory_socket.register_b_transport(this, &Rig::transport);
        memory_socket.register_get_direct_mem_ptr(this, &Rig::grant);
        if (style != Style::BLOCKS) {
            memory_socket.register_transport_dbg(this, &Rig::copy);
        }
    }

    unsigned copy(Payload &payload)
    {
        unsigned char *at =
            reinterpret_cast<unsigned char *>(memory.data()) + (payload.get_address() - MEMORY_AT);
        EXPECT(payload.get_address() - MEMORY_AT + payload.get_data_length() <= MEMORY_BYTES);
        std::memcpy(payload.is_write() ? at : payload.get_data_ptr(),
                    payload.is_write() ? payload.get_data_ptr() : at, payload.get_data_length());
        return payload.get_data_length();
    }

    void transport(Payload &payload, sc_time &delay)
    {
        transports++;
        delay += sc_time(byte_ns * copy(payload), SC_NS);
        if (style == Style::BLOCKS) {
            bus.lock();
            wait(delay);
            delay = SC_ZERO_TIME;
            bus.unlock();
        }
        payload.set_dmi_allowed(style == Style::GRANTS_DMI);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    bool grant(Payload & /*payload*/, tlm::tlm_dmi &region)
    {
        region.set_dmi_ptr(reinterpret_cast<unsigned char *>(memory.data()));
        region.set_start_address(MEMORY_AT);
        region.set_end_address(MEMORY_AT + MEMORY_BYTES - 1);
        region.set_read_latency(sc_time(byte_ns, SC_NS));
        region.set_write_latency(sc_time(byte_ns, SC_NS));
        region.allow_read_write();
        return true;
    }

    void write(const flipsim::Frame &frame) override
    {
        underruns += frame.underrun ? 1 : 0;
        last_crc32 = frame.crc32;
        /* A memory that blocks can hold a frame up, for one access. */
        const sc_time end(1060.0 * static_cast<double>(frame.refresh + 1), SC_US);
        const sc_time access(style == Style::BLOCKS ? byte_ns * 4096 : 0, SC_NS);
        EXPECT(sc_time_stamp() >= end && sc_time_stamp() <= end + access);
    }

    tlm::tlm_response_status access(tlm::tlm_command command, std::uint64_t address, Dwords &dwords)
    {
        Payload payload;
        sc_time delay = SC_ZERO_TIME;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(dwords.data()));
        payload.set_data_length(static_cast<unsigned>(4 * dwords.size()));
        bus.lock();
        processor->b_transport(payload, delay);
        bus.unlock();
        return payload.get_response_status();
    }

    void store(std::uint64_t address, Dwords dwords)
    {
        EXPECT(access(tlm::TLM_WRITE_COMMAND, address, dwords) == tlm::TLM_OK_RESPONSE);
    }

    std::uint32_t load(std::uint64_t address)
    {
        Dwords dwords(1);
        EXPECT(access(tlm::TLM_READ_COMMAND, address, dwords) == tlm::TLM_OK_RESPONSE);
        return dwords[0];
    }

    /* It polls, so that registers are used while the card waits for the memory. */
    void run_ring()
    {
        store(FS_HEAD_PIXEL_CLOCK_HZ, mode());
        store(FS_HEAD_CONTROL, {FS_HEAD_CONTROL_ENABLE});
        store(FS_IRQ_ENABLE, {FS_IRQ_STATUS_COMMAND});
        store(FS_CP_RING_BASE_LO, {0, FS_SYSTEM_MEMORY_BASE >> 32, RING_DWORDS});
        store(FS_CP_RING_WRITE, {ring_end});
        while (!interrupt.read()) {
            EXPECT(load(FS_CP_FAULT_CODE) == FS_FAULT_NONE);
            wait(3, SC_US);
        }
        store(FS_IRQ_STATUS, {FS_IRQ_STATUS_COMMAND});
        wait(1, SC_NS);
        EXPECT(!interrupt.read());
        wait(4, SC_MS);
    }

    /* Runs the same ring on a bare card, and compares the memory and the screen. */
    void compare_with_bare_card(const Dwords &start, const Dwords &result)
    {
        FsCard bare = 0;
        void *ring = nullptr;
        void *video = nullptr;
        FsScreen screen = {};
        EXPECT(fs_card_create(nullptr, &bare, nullptr) == FS_OK &&
               fs_card_map(bare, FS_SYSTEM_MEMORY_BASE, MEMORY_BYTES, &ring) == FS_OK &&
               fs_card_map(bare, FS_VIDEO_MEMORY_BASE, MEMORY_BYTES, &video) == FS_OK);
        if (ring == nullptr || video == nullptr) {
            return;
        }
        std::memcpy(ring, start.data(), MEMORY_BYTES);
        std::memcpy(video, start.data(), MEMORY_BYTES);
        for (std::uint32_t i = 0; i < mode().size(); i++) {
            fs_card_write_register(bare, FS_HEAD_PIXEL_CLOCK_HZ + 4 * i, mode()[i]);
        }
        fs_card_write_register(bare, FS_HEAD_CONTROL, FS_HEAD_CONTROL_ENABLE);
        fs_card_write_register(bare, FS_CP_RING_BASE_HI, FS_SYSTEM_MEMORY_BASE >> 32);
        fs_card_write_register(bare, FS_CP_RING_DWORDS, RING_DWORDS);
        fs_card_write_register(bare, FS_CP_RING_WRITE, ring_end);
        fs_card_advance(bare, 5000000);
        fs_card_get_screen(bare, 0, &screen);
        EXPECT(std::memcmp(video, result.data(), MEMORY_BYTES) == 0 && result != start);
        EXPECT(screen.crc32 == last_crc32);
        fs_release(bare);
    }

    void draw_in_unified_memory(unsigned seed)
    {
        const Dwords start = memory = make_memory(seed, FS_VIDEO_MEMORY_BASE, ring_end);
        Dwords dword(1);
        run_ring();
        compare_with_bare_card(start, memory);
        EXPECT((transports == 1) == (style == Style::GRANTS_DMI));
        EXPECT(access(tlm::TLM_READ_COMMAND, FS_VIDEO_MEMORY_BASE, dword) ==
               tlm::TLM_ADDRESS_ERROR_RESPONSE);
        memory_socket->invalidate_direct_mem_ptr(MEMORY_AT, MEMORY_AT);
        const unsigned before = transports;
        wait(2, SC_MS);
        EXPECT(transports > before);
    }

    void draw_in_own_memory(unsigned seed)
    {
        const Dwords start = memory = make_memory(seed, FS_VIDEO_MEMORY_BASE, ring_end);
        Dwords result(start.size());
        Payload payload;
        tlm::tlm_dmi region;
        payload.set_address(FS_VIDEO_MEMORY_BASE + 8);
        EXPECT(processor->get_direct_mem_ptr(payload, region) &&
               region.get_start_address() == FS_VIDEO_MEMORY_BASE);
        std::memcpy(region.get_dmi_ptr(), start.data(), MEMORY_BYTES);
        run_ring();
        EXPECT(access(tlm::TLM_READ_COMMAND, FS_VIDEO_MEMORY_BASE, result) == tlm::TLM_OK_RESPONSE);
        compare_with_bare_card(start, result);
        EXPECT(memory == start);
        EXPECT(access(tlm::TLM_WRITE_COMMAND, FS_HEAD_STATUS, result) ==
               tlm::TLM_COMMAND_ERROR_RESPONSE);
        EXPECT(access(tlm::TLM_READ_COMMAND, 0xf000, result) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }

    /* A line of 384 bytes lasts 10 us, which is 26 ns for each byte. */
    void scan_out()
    {
        memory.resize(MEMORY_BYTES / 4);
        store(FS_HEAD_PIXEL_CLOCK_HZ, mode());
        store(FS_PLANE_ADDRESS_LO, {0, FS_VIDEO_MEMORY_BASE >> 32, PITCH, FS_PIXEL_B8G8R8X8});
        store(FS_HEAD_CONTROL, {FS_HEAD_CONTROL_ENABLE});
        store(FS_HEAD_FLIP, {1});
        for (int refresh = 0; refresh < 5; refresh++) {
            wait(vsync.posedge_event());
            const sc_time late = sc_time_stamp() - sc_time(1060 * refresh + 20, SC_US);
            wait(vsync.negedge_event());
            EXPECT(late == SC_ZERO_TIME && sc_time_stamp() == sc_time(1060 * refresh + 40, SC_US));
        }
        EXPECT((underruns > 0) == (byte_ns > 26));
    }
};

} // namespace

int sc_main(int /*argc*/, char * /*argv*/[])
{
    sc_set_time_resolution(1, SC_NS);
    tlm::tlm_global_quantum::instance().set(sc_time(50, SC_US));
    std::list<Rig> rigs;
    const auto add = [&](Style style, bool unified, double byte_ns, auto job) {
        Rig &rig = rigs.emplace_back(sc_gen_unique_name("rig"), style, unified, byte_ns);
        sc_spawn_options options;
        options.set_stack_size(8 << 20);
        sc_spawn([&rig, job] { job(rig), rig.is_done = true; }, nullptr, &options);
    };
    unsigned seed = 0;
    for (const Style style : {Style::ANNOTATES, Style::BLOCKS, Style::GRANTS_DMI}) {
        for (int i = 0; i < 8; i++) {
            add(style, true, 1, [seed = ++seed](Rig &rig) { rig.draw_in_unified_memory(seed); });
        }
        add(style, false, 1, [seed = ++seed](Rig &rig) { rig.draw_in_own_memory(seed); });
        add(style, true, 24, [](Rig &rig) { rig.scan_out(); });
        add(style, true, 29, [](Rig &rig) { rig.scan_out(); });
    }
    sc_start(12, SC_MS);
    for (const Rig &rig : rigs) {
        if (!rig.is_done) {
            std::cout << rig.name() << " did not finish\n";
            return 1;
        }
    }
    return 0;
}
