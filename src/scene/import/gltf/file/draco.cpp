// The one file that includes Draco. No exception leaves it.
#include "scene/import/gltf/file/draco.h"

#include <cstring>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>

extern "C" {
#include "base/error.h"
}

struct draco_mesh {
    draco::Mesh mesh;
    std::vector<std::vector<uint8_t>> arrays;
};

namespace
{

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

burnish_status read_header(draco::DecoderBuffer buffer, draco::DracoHeader &header,
                           burnish_error *error)
{
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_method > draco::MESH_EDGEBREAKER_ENCODING)
        return damaged(error);
    if (header.encoder_type != draco::TRIANGULAR_MESH)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "is a Draco point cloud, which glTF does not allow; export it uncompressed");
    if (header.version_major != 2 || header.version_minor != 2)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "has version %d.%d of the Draco bitstream, but glTF allows only 2.2",
                    header.version_major, header.version_minor);
    return BURNISH_OK;
}

// Fails for counts that would take many times the memory that was charged.
burnish_status check_counts(const draco::Mesh &mesh, size_t max_triangles, burnish_error *error)
{
    constexpr size_t max_values_per_triangle = 16;
    size_t values = 0;
    for (int i = 0; i < mesh.num_attributes(); i++)
        values +=
            mesh.attribute(i) ? size_t{mesh.num_points()} * mesh.attribute(i)->num_components() : 0;
    if (mesh.num_faces() <= max_triangles && values <= max_values_per_triangle * max_triangles)
        return BURNISH_OK;
    return FAIL(
        error, BURNISH_ERROR_FORMAT,
        "its Draco data has %u triangles and %zu values, far more than its accessors declare",
        mesh.num_faces(), values);
}

// The library knows the counts once it has the connectivity, before it allocates the values.
template <typename Decoder> struct bounded : Decoder {
    size_t max_triangles;
    bool DecodeAllAttributes() override
    {
        return check_counts(*this->mesh(), max_triangles, nullptr) == BURNISH_OK &&
               Decoder::DecodeAllAttributes();
    }
    bool run(draco::DecoderBuffer buffer, size_t limit, draco::Mesh *out)
    {
        max_triangles = limit;
        return this->Decode(draco::DecoderOptions(), &buffer, out).ok();
    }
};

// 0 for a type that glTF lacks.
int gltf_component_type(draco::DataType type)
{
    static const std::pair<draco::DataType, int> types[] = {
        {draco::DT_INT8, 5120},   {draco::DT_UINT8, 5121},  {draco::DT_INT16, 5122},
        {draco::DT_UINT16, 5123}, {draco::DT_UINT32, 5125}, {draco::DT_FLOAT32, 5126}};
    for (const auto &row : types)
        if (row.first == type)
            return row.second;
    return 0;
}

} // namespace

burnish_status draco_decode(const uint8_t *data, size_t size, size_t max_triangles,
                            draco_mesh **out, uint32_t *triangle_count, burnish_error *error)
{
    *out = nullptr;
    return guarded(error, [&] {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        draco::DracoHeader header;
        TRY(read_header(buffer, header, error));
        draco::Mesh &mesh = (*out = new draco_mesh)->mesh;
        bool is_decoded =
            header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                ? bounded<draco::MeshSequentialDecoder>().run(buffer, max_triangles, &mesh)
                : bounded<draco::MeshEdgebreakerDecoder>().run(buffer, max_triangles, &mesh);
        TRY(check_counts(mesh, max_triangles, error));
        *triangle_count = mesh.num_faces();
        return is_decoded && *triangle_count ? BURNISH_OK : damaged(error);
    });
}

void draco_indices(const draco_mesh *mesh, uint32_t *out)
{
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (draco::PointIndex point : mesh->mesh.face(face))
            *out++ = point.value();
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
