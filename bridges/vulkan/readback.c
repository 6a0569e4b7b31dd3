#include "bridges/vulkan/readback.h"

VkResult readback_create(Readback *readback, const Device *device, VkExtent2D extent)
{
    readback->extent = extent;
    readback->bytes = (size_t)4 * extent.width * extent.height;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = readback->bytes,
                               .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkResult result = device->next.CreateBuffer(device->handle, &info, NULL, &readback->buffer);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkMemoryRequirements requirements;
    device->next.GetBufferMemoryRequirements(device->handle, readback->buffer, &requirements);
    /* The CPU reads uncached memory many times more slowly. */
    result =
        device_allocate(device, &requirements,
                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                        VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &readback->memory);
    if (result == VK_SUCCESS) {
        result =
            device->next.BindBufferMemory(device->handle, readback->buffer, readback->memory, 0);
    }
    if (result == VK_SUCCESS) {
        result = device->next.MapMemory(device->handle, readback->memory, 0, VK_WHOLE_SIZE, 0,
                                        &readback->pixels);
    }
    return result;
}

void readback_destroy(Readback *readback, const Device *device)
{
    device->next.DestroyBuffer(device->handle, readback->buffer, NULL);
    device->next.FreeMemory(device->handle, readback->memory, NULL);
}

static VkImageMemoryBarrier transition(VkImage image, VkImageLayout from, VkImageLayout to)
{
    return (VkImageMemoryBarrier){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
}

VkResult readback_record(const Readback *readback, Queue *queue, VkImage image)
{
    const DeviceCalls *next = &queue->device->next;
    const VkImageLayout presented = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkResult result = queue_begin_commands(queue);
    if (result != VK_SUCCESS) {
        return result;
    }
    /* A program that renders on this queue may have given Present no semaphore to wait on. */
    VkImageMemoryBarrier before = transition(image, presented, source);
    before.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    before.dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT;
    next->CmdPipelineBarrier(queue->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &before);

    VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .imageExtent = {readback->extent.width, readback->extent.height, 1}};
    next->CmdCopyImageToBuffer(queue->commands, image, source, readback->buffer, 1, &whole);

    /* The program expects to acquire the image in the layout in which it left it. */
    VkImageMemoryBarrier after = transition(image, source, presented);
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    next->CmdPipelineBarrier(queue->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0,
                             1, &to_host, 0, NULL, 1, &after);
    return next->EndCommandBuffer(queue->commands);
}
