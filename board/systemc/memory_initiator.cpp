#include "board/systemc/memory_initiator.hpp"

#include <algorithm>
#include <cstring>
#include <sstream>

using sc_core::sc_time;

namespace flipsim
{

MemoryInitiator::MemoryInitiator(tlm::tlm_initiator_socket<32> &to_bind, const CardConfig &config)
    : socket(to_bind), system_address(config.system_memory_address),
      video_address(config.video_memory_address)
{
    socket.bind(*this);
}

std::uint64_t MemoryInitiator::address_of(const HostedAccess &access) const
{
    return (access.is_video ? video_address : system_address) + access.offset_bytes;
}

/* IEEE 1666 gives a DMI latency for each byte. */
bool MemoryInitiator::perform_directly(const HostedAccess &access, sc_time &delay) const
{
    const std::uint64_t address = address_of(access);
    const bool writes = access.operation == HOSTED_WRITE;
    for (const tlm::tlm_dmi &region : regions) {
        if (address < region.get_start_address() ||
            address + access.bytes - 1 > region.get_end_address() ||
            !(writes ? region.is_write_allowed() : region.is_read_allowed())) {
            continue;
        }
        unsigned char *memory = region.get_dmi_ptr() + (address - region.get_start_address());
        std::memcpy(writes ? memory : access.data, writes ? access.data : memory, access.bytes);
        if (access.operation != HOSTED_PEEK) {
            delay +=
                (writes ? region.get_write_latency() : region.get_read_latency()) * access.bytes;
        }
        return true;
    }
    return false;
}

void MemoryInitiator::describe(const HostedAccess &access)
{
    payload.set_command(access.operation == HOSTED_WRITE ? tlm::TLM_WRITE_COMMAND
                                                         : tlm::TLM_READ_COMMAND);
    payload.set_address(address_of(access));
    payload.set_data_ptr(access.data);
    payload.set_data_length(access.bytes);
    payload.set_streaming_width(access.bytes);
    payload.set_byte_enable_ptr(nullptr);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

void MemoryInitiator::transport(const HostedAccess &access, sc_time &delay)
{
    describe(access);
    socket->b_transport(payload, delay);
    if (payload.is_response_error()) {
        std::memset(access.data, 0, access.bytes);
        if (!has_warned) {
            std::ostringstream text;
            text << socket.name() << ": " << payload.get_response_string() << " at 0x" << std::hex
                 << address_of(access) << "; such reads give zeros, and such writes are lost";
            SC_REPORT_WARNING("flipsim", text.str().c_str());
        }
        has_warned = true;
    } else if (payload.is_dmi_allowed()) {
        tlm::tlm_dmi region;
        describe(access);
        if (socket->get_direct_mem_ptr(payload, region)) {
            invalidate_direct_mem_ptr(region.get_start_address(), region.get_end_address());
            regions.push_back(region);
        }
    }
}

void MemoryInitiator::perform(const HostedAccess &access, sc_time &delay)
{
    if (perform_directly(access, delay)) {
        return;
    }
    if (access.operation == HOSTED_PEEK) {
        describe(access);
        if (socket->transport_dbg(payload) == access.bytes) {
            return;
        }
    }
    transport(access, delay);
}

tlm::tlm_sync_enum MemoryInitiator::nb_transport_bw(tlm::tlm_generic_payload & /*payload*/,
                                                    tlm::tlm_phase & /*phase*/, sc_time & /*delay*/)
{
    SC_REPORT_ERROR("flipsim", "the card uses only blocking transport");
    return tlm::TLM_COMPLETED;
}

void MemoryInitiator::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last)
{
    const auto overlaps = [=](const tlm::tlm_dmi &region) {
        return region.get_start_address() <= last && first <= region.get_end_address();
    };
    regions.erase(std::remove_if(regions.begin(), regions.end(), overlaps), regions.end());
}

} // namespace flipsim
