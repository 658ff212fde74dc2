// The one file that includes Draco. No exception leaves it.
#include "scene/import/gltf/file/draco.h"

#include <cstring>
#include <draco/compression/entropy/symbol_decoding.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <stdexcept>

extern "C" {
#include "base/error.h"
}

struct draco_mesh {
    draco::Mesh mesh;
    std::vector<std::vector<uint8_t>> arrays;
};

namespace
{

constexpr int most_metadata = 256; // Entries and groups. glTF has no use for any.
constexpr size_t method_at = 8;    // In the header.

burnish_status damaged(burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_FORMAT, "its Draco data is damaged or truncated");
}

template <typename Work> burnish_status guarded(burnish_error *error, Work work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return FAIL_MEMORY(error);
    } catch (const std::exception &) {
        return damaged(error);
    }
}

draco::DecoderBuffer buffer_over(const uint8_t *data, size_t size)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    return buffer;
}

bool skip(draco::DecoderBuffer *buffer, size_t size)
{
    if (size > size_t(buffer->remaining_size()))
        return false;
    buffer->Advance(int64_t(size));
    return true;
}

bool skip_name(draco::DecoderBuffer *buffer)
{
    uint8_t length;
    return buffer->Decode(&length) && skip(buffer, length);
}

// The library believes the counts in metadata, so they are checked against the data first. `room`
// also bounds the depth.
bool skip_group(draco::DecoderBuffer *buffer, int *room)
{
    uint32_t count, size;
    if (--*room < 0 || !draco::DecodeVarint(&count, buffer))
        return false;
    for (; count; count--)
        if (--*room < 0 || !skip_name(buffer) || !draco::DecodeVarint(&size, buffer) ||
            !skip(buffer, size))
            return false;
    if (!draco::DecodeVarint(&count, buffer))
        return false;
    for (; count; count--)
        if (!skip_name(buffer) || !skip_group(buffer, room))
            return false;
    return true;
}

// A group for some of the attributes, and then the mesh's.
bool skip_metadata(draco::DecoderBuffer *buffer)
{
    int room = most_metadata;
    uint32_t count, id;
    if (!draco::DecodeVarint(&count, buffer))
        return false;
    for (; count; count--)
        if (!draco::DecodeVarint(&id, buffer) || !skip_group(buffer, &room))
            return false;
    return skip_group(buffer, &room);
}

// The counts that start the connectivity, in the order that its method has them.
bool read_counts(draco::DecoderBuffer *buffer, int method, draco_plan *out)
{
    if (method == draco::MESH_SEQUENTIAL_ENCODING)
        return draco::DecodeVarint(&out->triangle_count, buffer);
    uint8_t traversal, seam_tables = 0;
    uint32_t vertices;
    bool is_read = method == draco::MESH_EDGEBREAKER_ENCODING && buffer->Decode(&traversal) &&
                   draco::DecodeVarint(&vertices, buffer) &&
                   draco::DecodeVarint(&out->triangle_count, buffer) &&
                   buffer->Decode(&seam_tables);
    out->seam_table_count = seam_tables;
    return is_read;
}

// Predicted UVs are followed by a count of flags, which the library believes: four damaged bytes
// cost it five seconds and 256 MiB. `buffer` stands after the two bytes that name the prediction.
bool has_sound_prediction(draco::DecoderBuffer buffer, uint32_t count, int width)
{
    int method = static_cast<uint8_t>(buffer.data_head()[-2]);
    if (method != draco::MESH_PREDICTION_TEX_COORDS_PORTABLE)
        return method != draco::MESH_PREDICTION_TEX_COORDS_DEPRECATED; // Not in version 2.2.
    std::vector<uint32_t> values(size_t{count} * width);
    uint8_t is_compressed, size;
    uint32_t flag_count;
    return buffer.Decode(&is_compressed) &&
           (is_compressed ? draco::DecodeSymbols(values.size(), width, &buffer, values.data())
                          : buffer.Decode(&size) && skip(&buffer, size * values.size())) &&
           buffer.Decode(&flag_count) && flag_count <= count;
}

// The attributes are described after the connectivity, so only a decoder that has come that far can
// tell what their values will take.
template <typename Decoder> class bounded : public Decoder
{
  public:
    bounded(const draco_plan *plan, const draco::DecoderBuffer *read_from)
        : source(read_from), most_values(2 * plan->value_count + 9 * size_t{plan->triangle_count})
    {
    }

    // The library asks for this as it starts on each predicted attribute.
    const draco::MeshAttributeIndicesEncodingData *GetAttributeEncodingData(int id) const override
    {
        const auto *order = Decoder::GetAttributeEncodingData(id);
        if (order && !has_sound_prediction(*source, order->num_values,
                                           this->point_cloud()->attribute(id)->num_components()))
            throw std::range_error("damaged");
        return order;
    }

  protected:
    bool DecodeAllAttributes() override
    {
        const draco::PointCloud *points = this->point_cloud();
        size_t width = 0;
        for (int i = 0; i < points->num_attributes(); i++)
            width += points->attribute(i)->num_components();
        return width * points->num_points() <= most_values && Decoder::DecodeAllAttributes();
    }

  private:
    const draco::DecoderBuffer *source;
    size_t most_values;
};

template <typename Decoder> bool decode_with(const draco_plan *plan, draco::Mesh *out)
{
    draco::DecoderBuffer buffer = buffer_over(plan->data, plan->size);
    return bounded<Decoder>(plan, &buffer).Decode(draco::DecoderOptions(), &buffer, out).ok();
}

int gltf_component_type(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return 5120;
    case draco::DT_UINT8:
        return 5121;
    case draco::DT_INT16:
        return 5122;
    case draco::DT_UINT16:
        return 5123;
    case draco::DT_UINT32:
        return 5125;
    case draco::DT_FLOAT32:
        return 5126;
    default:
        return 0;
    }
}

} // namespace

burnish_status draco_read_header(const uint8_t *data, size_t size, draco_plan *out,
                                 burnish_error *error)
{
    *out = {data, size, 0, 0, 0};
    return guarded(error, [&] {
        draco::DecoderBuffer buffer = buffer_over(data, size);
        draco::DracoHeader header;
        if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
            return damaged(error);
        if (header.encoder_type != draco::TRIANGULAR_MESH)
            return FAIL(
                error, BURNISH_ERROR_UNSUPPORTED,
                "is a Draco point cloud, which glTF does not allow; export it uncompressed");
        if (header.version_major != 2 || header.version_minor != 2)
            return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                        "has version %d.%d of the Draco bitstream, but glTF allows only 2.2",
                        header.version_major, header.version_minor);
        if (header.flags & METADATA_FLAG_MASK && !skip_metadata(&buffer))
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "its Draco metadata is damaged, or has more entries than the limit of %d",
                        most_metadata);
        return read_counts(&buffer, header.encoder_method, out) ? BURNISH_OK : damaged(error);
    });
}

// The library's tables of corners, and the values as whole numbers, as floats and in our order.
size_t draco_scratch_bytes(const draco_plan *plan)
{
    return size_t{plan->triangle_count} * (48 + 24 * plan->seam_table_count) +
           3 * sizeof(float) * plan->value_count;
}

burnish_status draco_decode(const draco_plan *plan, uint32_t *indices, draco_mesh **out,
                            burnish_error *error)
{
    *out = nullptr;
    return guarded(error, [&] {
        draco::Mesh &mesh = (*out = new draco_mesh)->mesh;
        bool is_decoded = plan->data[method_at] == draco::MESH_SEQUENTIAL_ENCODING
                              ? decode_with<draco::MeshSequentialDecoder>(plan, &mesh)
                              : decode_with<draco::MeshEdgebreakerDecoder>(plan, &mesh);
        if (!is_decoded || mesh.num_faces() != plan->triangle_count)
            return damaged(error);
        for (draco::FaceIndex face(0); face < plan->triangle_count; ++face)
            for (draco::PointIndex point : mesh.face(face))
                *indices++ = point.value();
        return BURNISH_OK;
    });
}

burnish_status draco_attribute(draco_mesh *mesh, int id, draco_values *out, burnish_error *error)
{
    return guarded(error, [&] {
        const draco::PointAttribute *source = mesh->mesh.GetAttributeByUniqueId(id);
        if (!source || !gltf_component_type(source->data_type()))
            return FAIL(error, BURNISH_ERROR_FORMAT, "its Draco data has no usable attribute %d",
                        id);
        uint32_t count = mesh->mesh.num_points();
        size_t size = size_t{source->num_components()} * draco::DataTypeLength(source->data_type());
        if (!source->buffer() || source->byte_stride() != int64_t(size) ||
            source->buffer()->data_size() < source->size() * size ||
            (!source->is_mapping_identity() && source->indices_map_size() < count))
            return damaged(error);
        uint8_t *values = mesh->arrays.emplace_back(count * size).data();
        for (draco::PointIndex point(0); point < count; ++point) {
            draco::AttributeValueIndex value = source->mapped_index(point);
            if (value.value() >= source->size())
                return damaged(error);
            std::memcpy(values + point.value() * size, source->GetAddress(value), size);
        }
        *out = {values, count, source->num_components(), gltf_component_type(source->data_type())};
        return BURNISH_OK;
    });
}

void draco_destroy(draco_mesh *mesh)
{
    delete mesh;
}
