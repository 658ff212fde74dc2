// The adapter for OpenEXR. Only its C++ API can decode every file. Its own thread pool is a global,
// so each of our workers opens the file separately instead.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfHuf.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <ImfVersion.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

#include "burnish/burnish.h"

extern "C" {
#include "base/byte_order.h"
#include "image/exr/exr.h"
}

namespace
{

constexpr int MAX_PARTS = 1024;

class Stream : public Imf::IStream
{
  public:
    explicit Stream(const input &source) : Imf::IStream(""), file(source)
    {
    }

    bool read(char destination[], int count) override
    {
        if (count < 0 || position > file.size || size_t(count) > file.size - position)
            throw std::runtime_error("the file ends early");
        if (size_t(count) < sizeof window)
            read_through_window(destination, size_t(count));
        else
            fetch(destination, size_t(count));
        position += size_t(count);
        const bytes got = {reinterpret_cast<uint8_t *>(destination), size_t(count)};
        if (reader)
            check_block_read(got);
        else if (is_in_headers)
            check_header_read(got);
        return position < file.size;
    }

    uint64_t tellg() override
    {
        return position;
    }

    void seekg(uint64_t to) override
    {
        position = to;
    }

    // Says that a block comes next. Blocks are checked as the library reads them, and not where the
    // offset table puts them, because the library does not always follow the table.
    void expect_blocks(const float_reader *of)
    {
        reader = of;
        field_count = 0;
    }

    bool is_in_headers = false;

  private:
    // The library allocates the size that an attribute claims before it reads the value. It reads a
    // type's name a byte at a time and then the size, so four bytes that follow one are a size.
    void check_header_read(bytes got)
    {
        if (follows_one_byte && got.size == 4 && load_le32(got.data) > file.size - position)
            throw std::runtime_error("an attribute is larger than the file");
        follows_one_byte = got.size == 1;
    }

    // The library reads a block's fields one by one, verifies them, and reads the rest at once.
    void check_block_read(bytes got)
    {
        if (field_count < exr_block_fields(static_cast<const exr_part *>(reader->state))) {
            if (got.size == sizeof *fields)
                memcpy(&fields[field_count++], got.data, got.size);
            return;
        }
        field_count = 0;
        burnish_error error;
        const burnish_status status = exr_check_block(reader, fields, got, &error);
        if (status == BURNISH_ERROR_MEMORY)
            throw std::bad_alloc();
        if (status != BURNISH_OK)
            throw std::runtime_error(error.message);
    }

    void fetch(char *destination, size_t count)
    {
        if (input_read(&file, position, destination, count, nullptr) != BURNISH_OK)
            throw std::runtime_error("the file could not be read");
    }

    // The library reads headers and offsets a few bytes at a time.
    void read_through_window(char *destination, size_t count)
    {
        if (position < window_start || position + count > window_end) {
            size_t size = std::min(sizeof window, file.size - position);
            fetch(window, size);
            window_start = position;
            window_end = position + size;
        }
        memcpy(destination, window + (position - window_start), count);
    }

    const input &file;
    size_t position = 0, window_start = 0, window_end = 0;
    char window[4096] = {};
    const float_reader *reader = nullptr; // Once the headers have been read.
    int32_t fields[EXR_MAX_BLOCK_FIELDS] = {};
    int field_count = 0;
    bool follows_one_byte = false;
};

struct Layer {
    int part = 0;
    std::array<std::string, 4> channels; // A gray layer names only the first of the colors.
    bool has_chroma = false;
    int rank = 0; // The best of a file's layers is read.
};

// Color comes before gray. Of each, the unnamed layer comes first, then a renderer's final image.
int rank_of(std::string layer, bool is_color)
{
    std::transform(layer.begin(), layer.end(), layer.begin(),
                   [](unsigned char c) { return char(tolower(c)); });
    bool is_final = false;
    for (const char *name : {"combined", "beauty", "rgb"})
        is_final = is_final || layer.find(name) != std::string::npos;
    return 3 * is_color + (layer.empty() ? 3 : is_final ? 2 : 1);
}

// The library rebuilds color from chroma only in a file's first part.
Layer find_layer(const Imf::ChannelList &list, int part, const std::string &prefix)
{
    static const char *const spellings[][4] = {
        {"R", "G", "B", "A"}, {"r", "g", "b", "a"}, {"red", "green", "blue", "alpha"}};
    auto has = [&](const char *name) { return list.findChannel(prefix + name) != nullptr; };
    Layer layer;
    layer.part = part;
    for (const auto &names : spellings) {
        if (has(names[0]) && has(names[1]) && has(names[2])) {
            for (size_t channel = 0; channel < 4; channel++)
                layer.channels[channel] = prefix + names[channel];
            layer.rank = rank_of(prefix, true);
            return layer;
        }
    }
    if (has("X") && has("Z"))
        return layer; // Beside these, Y is a coordinate and not luminance.
    bool is_only_channel = ++list.begin() == list.end();
    if (has("Y") || is_only_channel) {
        layer.channels = {has("Y") ? prefix + "Y" : list.begin().name(), "", "", prefix + "A"};
        layer.has_chroma = part == 0 && prefix.empty() && has("RY") && has("BY");
        layer.rank = rank_of(prefix, layer.has_chroma);
    }
    return layer;
}

Layer best_layer(const Imf::MultiPartInputFile &file)
{
    Layer best;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        if (header.hasType() && !Imf::isImage(header.type()))
            continue;
        for (auto each = header.channels().begin(); each != header.channels().end(); ++each) {
            std::string name = each.name();
            Layer found = find_layer(header.channels(), part, name.substr(0, name.rfind('.') + 1));
            if (found.rank > best.rank)
                best = found;
        }
    }
    return best;
}

// Runs `work`, and turns what it throws into a status.
template <typename Work>
burnish_status catch_errors(const float_reader *reader, burnish_error *error, Work work)
{
    errno = 0; // The library passes on a failed allocation as any kind of exception.
    try {
        return work();
    } catch (const std::exception &thrown) {
        if (errno == ENOMEM || dynamic_cast<const std::bad_alloc *>(&thrown))
            return FAIL(error, BURNISH_ERROR_MEMORY, "%s: out of memory", reader->path);
        const char *reason = thrown.what(), *after_name = strstr(reason, "\"\". ");
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: is truncated or damaged: %s", reader->path,
                    after_name ? after_name + 4 : reason);
    }
}

burnish_status list_channels(const float_reader *reader, const Imf::ChannelList &list,
                             const Layer &layer, exr_part *out, burnish_error *error)
{
    out->channel_count = 0;
    for (auto each = list.begin(); each != list.end(); ++each) {
        if (out->channel_count == EXR_MAX_CHANNELS)
            return FAIL(error, BURNISH_ERROR_LIMIT, "%s: has over %d channels", reader->path,
                        EXR_MAX_CHANNELS);
        const Imf::Channel &channel = each.channel();
        const auto *name = std::find(layer.channels.begin(), layer.channels.end(), each.name());
        int plane = name == layer.channels.end() ? -1 : int(name - layer.channels.begin());
        if (plane >= 0 && (channel.xSampling != 1 || channel.ySampling != 1))
            return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                        "%s: channel %.60s is subsampled; save it at full resolution", reader->path,
                        each.name());
        const char *dot = strrchr(each.name(), '.');
        exr_channel &added = out->channels[out->channel_count++];
        added = {exr_pixel_type(channel.type),
                 channel.xSampling,
                 channel.ySampling,
                 plane,
                 dot != nullptr,
                 {}};
        std::string(dot ? dot + 1 : each.name()).copy(added.suffix, sizeof added.suffix - 1);
    }
    out->is_gray = layer.channels[1].empty();
    out->has_alpha = list.findChannel(layer.channels[3]) != nullptr;
    out->has_chroma = layer.has_chroma;
    return BURNISH_OK;
}

// Reads the headers alone, to refuse by name what opening the file would refuse obscurely. Leaves
// `stream` at the first offset table.
burnish_status check_headers(Stream &stream, float_reader *reader, burnish_error *error)
{
    int32_t magic_and_version[2];
    stream.read(reinterpret_cast<char *>(magic_and_version), sizeof magic_and_version);
    int version = magic_and_version[1];
    stream.is_in_headers = true;
    for (int part = 0; part <= MAX_PARTS; part++) {
        Imf::Header header;
        header.readFrom(stream, version);
        if (header.readsNothing())
            return BURNISH_OK;
        const Imath::Box2i &window = header.dataWindow();
        TRY(float_reader_set_size(reader, int64_t(window.max.x) - window.min.x + 1,
                                  int64_t(window.max.y) - window.min.y + 1, error));
        if (header.hasTileDescription() &&
            std::max(header.tileDescription().xSize, header.tileDescription().ySize) >
                IMAGE_MAX_SIDE)
            return FAIL(error, BURNISH_ERROR_LIMIT, "%s: has tiles of over %d pixels a side",
                        reader->path, IMAGE_MAX_SIDE);
        if (header.compression() > Imf::DWAB_COMPRESSION)
            return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                        "%s: uses HTJ2K or another compression that is not read; save it with ZIP "
                        "or PIZ",
                        reader->path);
        if (!Imf::isMultiPart(version))
            return BURNISH_OK;
    }
    return FAIL(error, BURNISH_ERROR_LIMIT, "%s: has over %d parts", reader->path, MAX_PARTS);
}

void describe_blocks(const Imf::MultiPartInputFile &file, int part, exr_part *out)
{
    static const int rows_by_compression[] = {1, 1, 1, 16, 32, 16, 32, 32, 32, 256};
    const Imf::Header &header = file.header(part);
    out->index = part;
    out->is_multipart = Imf::isMultiPart(file.version());
    out->is_tiled = out->is_multipart ? Imf::isTiled(header.type()) : Imf::isTiled(file.version());
    if (header.hasType() && Imf::isTiled(header.type()) != out->is_tiled)
        throw std::runtime_error("its type and its flags disagree about tiles");
    out->compression = header.compression();
    out->top = header.dataWindow().min.y;
    out->block_width =
        out->is_tiled ? int(header.tileDescription().xSize) : header.dataWindow().size().x + 1;
    out->block_height =
        out->is_tiled ? int(header.tileDescription().ySize) : rows_by_compression[out->compression];
    for (int earlier = 0; earlier < part; earlier++)
        out->table += sizeof(uint64_t) * uint32_t(file.header(earlier).chunkCount());
}

burnish_status open_part(float_reader *reader, exr_part *out, burnish_error *error)
{
    Stream stream(reader->file);
    TRY(check_headers(stream, reader, error));
    out->table = stream.tellg();
    stream.is_in_headers = false;
    stream.seekg(0);
    Imf::MultiPartInputFile file(stream, 0, false);
    Layer layer = best_layer(file);
    if (!layer.rank)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "%s: has no flat layer with the channels R, G and B, or Y", reader->path);
    if (!file.partComplete(layer.part))
        throw std::runtime_error("some of its pixels were never written");
    const Imf::Header &header = file.header(layer.part);
    const Imath::V2i last = header.dataWindow().size();
    TRY(float_reader_set_size(reader, int64_t(last.x) + 1, int64_t(last.y) + 1, error));
    if (Imf::hasEnvmap(header))
        reader->layout = Imf::envmap(header) == Imf::ENVMAP_CUBE ? BURNISH_LAYOUT_OPENEXR_CUBE
                                                                 : BURNISH_LAYOUT_PANORAMA;
    describe_blocks(file, layer.part, out);
    return list_channels(reader, header.channels(), layer, out, error);
}

void read_planes(Imf::InputPart part, const float_reader *reader, const float_rows *rows)
{
    const auto *chosen = static_cast<const exr_part *>(reader->state);
    const exr_channel *channel = chosen->channels, *end = channel + chosen->channel_count;
    const Imf::ChannelList &list = part.header().channels();
    const Imath::V2i origin = part.header().dataWindow().min + Imath::V2i(0, rows->first);
    Imf::FrameBuffer buffer;
    for (auto each = list.begin(); each != list.end() && channel < end; ++each, channel++)
        if (channel->plane >= 0 && rows->planes[channel->plane])
            buffer.insert(each.name(), Imf::Slice::Make(Imf::FLOAT, rows->planes[channel->plane],
                                                        origin, reader->width, rows->count));
    part.setFrameBuffer(buffer);
    part.readPixels(origin.y, origin.y + (rows->count - 1));
}

// Only the RGBA interface rebuilds color from chroma. Such files hold halves, so nothing is lost.
burnish_status read_chroma(const burnish_context *context, const float_reader *reader,
                           const float_rows *rows, burnish_error *error)
{
    Stream stream(reader->file);
    Imf::RgbaInputFile file(stream, 0);
    stream.expect_blocks(reader);
    const Imath::V2i origin = file.dataWindow().min;
    std::vector<Imf::Rgba> line(size_t(file.dataWindow().size().x) + 1);
    file.setFrameBuffer(Imf::ComputeBasePointer(line.data(), {origin.x, 0}, 0), 1, 0);
    for (size_t y = 0, at = 0; y < size_t(rows->count); y++) {
        TRY(AT(error, context_poll(context, error), "%s", reader->path));
        file.readPixels(origin.y + rows->first + int(y));
        for (size_t x = 0; x < size_t(reader->width); x++, at++) {
            const Imf::Rgba &pixel = line.at(x);
            const float values[] = {pixel.r, pixel.g, pixel.b, pixel.a};
            for (size_t channel = 0; channel < 4 && rows->planes[channel]; channel++)
                rows->planes[channel][at] = values[channel];
        }
    }
    return BURNISH_OK;
}

} // namespace

struct exr_decoder {
    explicit exr_decoder(const input &source) : stream(source), file(stream, 0, false)
    {
    }

    Stream stream;
    Imf::MultiPartInputFile file;
};

burnish_status exr_open_part(float_reader *reader, exr_part *out, burnish_error *error)
{
    return catch_errors(reader, error, [&] { return open_part(reader, out, error); });
}

burnish_status exr_decoder_read(exr_decoder **decoder, const float_reader *reader,
                                const float_rows *rows, burnish_error *error)
{
    return catch_errors(reader, error, [&] {
        if (!*decoder)
            *decoder = new exr_decoder(reader->file);
        const int part = static_cast<const exr_part *>(reader->state)->index;
        (*decoder)->stream.expect_blocks(reader);
        read_planes(Imf::InputPart((*decoder)->file, part), reader, rows);
        return BURNISH_OK;
    });
}

void exr_decoder_close(exr_decoder *decoder)
{
    delete decoder;
}

burnish_status exr_read_chroma(burnish_context *context, const float_reader *reader,
                               const float_rows *rows, burnish_error *error)
{
    return catch_errors(reader, error, [&] { return read_chroma(context, reader, rows, error); });
}

burnish_status exr_decode_huffman(bytes stored, uint16_t *out, size_t count, burnish_error *error)
{
    try {
        Imf::hufUncompress(reinterpret_cast<char *>(stored.data), int(stored.size), out,
                           int(count));
        return BURNISH_OK;
    } catch (const std::bad_alloc &) {
        return FAIL_MEMORY(error);
    } catch (const std::exception &thrown) {
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s", thrown.what());
    }
}
