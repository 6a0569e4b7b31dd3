/*
 * A small system on a chip: a processor, a bus, one memory, and a card that shares that memory.
 * The processor paints a gradient, has the card draw a square on it, and flips to the result.
 *
 *     c++ platform.cpp $(pkg-config --cflags --libs flipsim-systemc) -o platform
 *     ./platform [NANOSECONDS FOR EACH ACCESS [MB/S]]
 *
 * With no arguments it simulates two such systems side by side. The one with a fast memory must
 * show the right picture, and the one with a slow memory must underrun.
 */
#include <flipsim/systemc.hpp>
#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdlib>
#include <cstring>
#include <iostream>

using namespace sc_core;
using Payload = tlm::tlm_generic_payload;

namespace
{

constexpr std::uint32_t WIDTH = 640, HEIGHT = 480, PITCH_BYTES = 4 * WIDTH, RING_DWORDS = 256;
constexpr std::uint64_t MEMORY_BYTES = 4 << 20, RING_AT = 0x1000, PICTURE_AT = 0x100000;
constexpr std::uint64_t CARD_AT = 0x40000000;
constexpr FsFillPacket SQUARE = {270, 190, 100, 100, 0xffff8000};

std::uint32_t gradient(std::uint32_t x, std::uint32_t y)
{
    return 0xff000080 | (x * 255 / WIDTH) << 16 | (y * 255 / HEIGHT) << 8;
}

/* The delay that it returns is all that the card knows of its speed. */
struct Memory : sc_module {
    tlm_utils::simple_target_socket<Memory> socket{"socket"};
    std::vector<unsigned char> bytes = std::vector<unsigned char>(MEMORY_BYTES);
    double latency_ns, mb_s;

    Memory(const sc_module_name &name, double access_ns, double rate_mb_s)
        : sc_module(name), latency_ns(access_ns), mb_s(rate_mb_s)
    {
        socket.register_b_transport(this, &Memory::transport);
        socket.register_transport_dbg(this, &Memory::copy);
    }

    unsigned copy(Payload &payload)
    {
        const unsigned length = payload.get_data_length();
        if (payload.get_address() + length > bytes.size()) {
            return 0;
        }
        unsigned char *at = &bytes[payload.get_address()];
        unsigned char *data = payload.get_data_ptr();
        std::memcpy(payload.is_write() ? at : data, payload.is_write() ? data : at, length);
        return length;
    }

    void transport(Payload &payload, sc_time &delay)
    {
        payload.set_response_status(copy(payload) > 0 ? tlm::TLM_OK_RESPONSE
                                                      : tlm::TLM_ADDRESS_ERROR_RESPONSE);
        delay += sc_time(latency_ns + 1000 * payload.get_data_length() / mb_s, SC_NS);
    }
};

struct Bus : sc_module {
    tlm_utils::multi_passthrough_target_socket<Bus> masters{"masters"};
    tlm_utils::simple_initiator_socket<Bus> to_memory{"to_memory"}, to_card{"to_card"};

    explicit Bus(const sc_module_name &name) : sc_module(name)
    {
        masters.register_b_transport(this, &Bus::transport);
        masters.register_transport_dbg(this, &Bus::debug);
    }

    tlm::tlm_fw_transport_if<> &route(Payload &payload)
    {
        const bool is_for_card = payload.get_address() >= CARD_AT;
        payload.set_address(payload.get_address() - (is_for_card ? CARD_AT : 0));
        return *(is_for_card ? to_card : to_memory)[0];
    }

    void transport(int /*master*/, Payload &payload, sc_time &delay)
    {
        route(payload).b_transport(payload, delay);
    }

    unsigned debug(int /*master*/, Payload &payload)
    {
        return route(payload).transport_dbg(payload);
    }
};

struct Processor : sc_module {
    tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
    sc_in<bool> interrupt{"interrupt"};

    SC_HAS_PROCESS(Processor);
    explicit Processor(const sc_module_name &name) : sc_module(name)
    {
        SC_THREAD(run);
    }

    void store(std::uint64_t address, std::vector<std::uint32_t> dwords)
    {
        Payload payload;
        sc_time delay = SC_ZERO_TIME;
        payload.set_write();
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(dwords.data()));
        payload.set_data_length(static_cast<unsigned>(4 * dwords.size()));
        payload.set_streaming_width(payload.get_data_length());
        socket->b_transport(payload, delay);
        if (payload.is_response_error()) {
            SC_REPORT_ERROR("processor", payload.get_response_string().c_str());
        }
        wait(delay);
    }

    void paint()
    {
        std::vector<std::uint32_t> row(WIDTH);
        for (std::uint32_t y = 0; y < HEIGHT; y++) {
            for (std::uint32_t x = 0; x < WIDTH; x++) {
                row[x] = gradient(x, y);
            }
            store(PICTURE_AT + std::uint64_t{y} * PITCH_BYTES, row);
        }
    }

    void draw_and_flip()
    {
        const std::uint64_t picture = FS_VIDEO_MEMORY_BASE + PICTURE_AT;
        const std::uint64_t ring_address = FS_SYSTEM_MEMORY_BASE + RING_AT;
        std::vector<std::uint32_t> ring(RING_DWORDS);
        std::uint32_t *end = fs_pack_set_surface(
            ring.data(), {0, 0, FS_PIXEL_B8G8R8X8, picture, PITCH_BYTES, WIDTH, HEIGHT});
        end = fs_pack_fill(end, SQUARE);
        end = fs_pack_flip(end, {0, 0, 0, 0, FS_PIXEL_B8G8R8X8, picture, PITCH_BYTES, 1, 0});
        store(RING_AT, ring);
        store(CARD_AT + FS_CP_RING_BASE_LO,
              {static_cast<std::uint32_t>(ring_address),
               static_cast<std::uint32_t>(ring_address >> 32), RING_DWORDS});
        store(CARD_AT + FS_CP_RING_WRITE, {static_cast<std::uint32_t>(end - ring.data())});
    }

    void run()
    {
        paint();
        /* The registers of a mode follow one another. This one is 640x480 at 59.94 Hz. */
        store(CARD_AT + FS_HEAD_PIXEL_CLOCK_HZ, {25175000, WIDTH, 16, 96, 48, HEIGHT, 10, 2, 33});
        store(CARD_AT + FS_HEAD_CONTROL, {FS_HEAD_CONTROL_ENABLE});
        store(CARD_AT + FS_IRQ_ENABLE, {FS_IRQ_STATUS_VSYNC});
        draw_and_flip();
        for (;;) {
            if (!interrupt.read()) {
                wait(interrupt.posedge_event());
            }
            blanks++;
            store(CARD_AT + FS_IRQ_STATUS, {FS_IRQ_STATUS_VSYNC});
            wait(interrupt.negedge_event());
        }
    }

    unsigned blanks = 0;
};

struct Monitor : tlm::tlm_analysis_if<flipsim::Frame> {
    unsigned underruns = 0, wrong_pixels = WIDTH * HEIGHT;

    void write(const flipsim::Frame &frame) override
    {
        underruns += frame.underrun ? 1 : 0;
        wrong_pixels = 0;
        for (std::uint32_t y = 0; y < frame.height; y++) {
            for (std::uint32_t x = 0; x < frame.width; x++) {
                const bool in_square = x - SQUARE.x < SQUARE.width && y - SQUARE.y < SQUARE.height;
                const std::uint32_t right = in_square ? SQUARE.color : gradient(x, y);
                wrong_pixels += frame.pixels[y * frame.width + x] != right ? 1 : 0;
            }
        }
    }
};

struct System : sc_module {
    Processor processor{"processor"};
    Bus bus{"bus"};
    Memory memory;
    flipsim::Card card{"card", {"", {"memory.unified=on"}}};
    sc_signal<bool> interrupt{"interrupt"};
    Monitor monitor;

    System(const sc_module_name &name, double access_ns, double rate_mb_s)
        : sc_module(name), memory("memory", access_ns, rate_mb_s)
    {
        processor.socket.bind(bus.masters);
        card.initiator.bind(bus.masters);
        bus.to_memory.bind(memory.socket);
        bus.to_card.bind(card.target);
        card.interrupt.bind(interrupt);
        processor.interrupt.bind(interrupt);
        card.frames.bind(monitor);
    }

    void report() const
    {
        std::cout << name() << ": " << memory.latency_ns << " ns and " << memory.mb_s
                  << " MB/s: " << processor.blanks << " vertical blanks, " << monitor.underruns
                  << " with underruns; " << monitor.wrong_pixels << " wrong pixels in the last\n";
    }
};

} // namespace

int sc_main(int argc, char *argv[])
{
    const sc_time duration(200, SC_MS);
    tlm::tlm_global_quantum::instance().set(sc_time(10, SC_US));
    if (argc > 1) {
        const double rate_mb_s = argc > 2 ? std::strtod(argv[2], nullptr) : 1600;
        System system("system", std::strtod(argv[1], nullptr), std::max(rate_mb_s, 1.0));
        sc_start(duration);
        system.report();
        return EXIT_SUCCESS;
    }
    /* The mode reads 81 MB/s on its visible lines. */
    System fast("fast", 100, 1600);
    System slow("slow", 2000, 60);
    sc_start(duration);
    fast.report();
    slow.report();
    const bool is_right = fast.monitor.wrong_pixels == 0 && fast.monitor.underruns == 0;
    return is_right && slow.monitor.underruns > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
