// Reading OpenEXR files with the library's C++ API, which alone can decode all of them. Its own
// thread pool is a global, so each of our workers opens the file for itself instead.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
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
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "burnish/burnish.h"

extern "C" {
#include "base/macros.h"
#include "image/exr_header.h"
}

namespace
{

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

  private:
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
};

// Where in a file the picture is.
struct Picture {
    int part = 0;
    std::array<std::string, 4> channels; // A grey picture names only the first of the colours.
    bool has_chroma = false;             // Luminance, with colour at half the resolution.
    int rank = 0;                        // The best of a file's pictures is read.
    Imath::Box2i window;
    int block_rows = 0; // Rows that are compressed together.
};

// Colour comes before grey. Of each, the unnamed layer comes first, then a renderer's final image.
int rank_of(std::string layer, bool is_colour)
{
    std::transform(layer.begin(), layer.end(), layer.begin(),
                   [](unsigned char c) { return char(tolower(c)); });
    bool is_final = false;
    for (const char *name : {"combined", "beauty", "rgb"})
        is_final = is_final || layer.find(name) != std::string::npos;
    return 3 * is_colour + (layer.empty() ? 3 : is_final ? 2 : 1);
}

Picture picture_in_layer(const Imf::ChannelList &list, const std::string &layer)
{
    static const char *const spellings[][4] = {
        {"R", "G", "B", "A"}, {"r", "g", "b", "a"}, {"red", "green", "blue", "alpha"}};
    auto has = [&](const char *name) { return list.findChannel(layer + name) != nullptr; };
    Picture picture;
    for (const auto &names : spellings) {
        if (has(names[0]) && has(names[1]) && has(names[2])) {
            for (size_t channel = 0; channel < 4; channel++)
                picture.channels[channel] = layer + names[channel];
            picture.rank = rank_of(layer, true);
            return picture;
        }
    }
    if (has("X") && has("Z"))
        return picture; // Beside these, Y is a coordinate and not luminance.
    bool is_only_channel = ++list.begin() == list.end();
    if (has("Y") || is_only_channel) {
        picture.channels = {has("Y") ? layer + "Y" : list.begin().name(), "", "", layer + "A"};
        picture.has_chroma = layer.empty() && has("RY") && has("BY");
        picture.rank = rank_of(layer, picture.has_chroma);
    }
    return picture;
}

Picture best_picture(const Imf::MultiPartInputFile &file)
{
    Picture best;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        if (header.hasType() && Imf::isDeepData(header.type()))
            continue;
        for (auto each = header.channels().begin(); each != header.channels().end(); ++each) {
            std::string name = each.name();
            Picture found =
                picture_in_layer(header.channels(), name.substr(0, name.rfind('.') + 1));
            found.part = part;
            if (found.rank > best.rank)
                best = found;
        }
    }
    return best;
}

int block_rows_of(const Imf::Header &header)
{
    const int usual = 32; // A multiple of what every compression but DWAB uses.
    if (header.hasTileDescription())
        return int(std::clamp(header.tileDescription().ySize, unsigned(usual), 1u << 15));
    return header.compression() == Imf::DWAB_COMPRESSION ? 256 : usual;
}

// Runs `work`, and turns what it throws into a status.
template <typename Work>
burnish_status guarded(const float_reader *reader, burnish_error *error, Work work)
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

burnish_status choose_picture(float_reader *reader, burnish_error *error)
{
    Imf::globalThreadCount(); // Makes the empty pool now: a read that fails to do so never returns.
    Stream stream(reader->file);
    Imf::MultiPartInputFile file(stream, 0, false);
    Picture picture = best_picture(file);
    if (!picture.rank)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "%s: has no flat layer with the channels R, G and B, or Y", reader->path);
    if (!file.partComplete(picture.part))
        throw std::runtime_error("some of its pixels were never written");
    const Imf::Header &header = file.header(picture.part);
    picture.window = header.dataWindow();
    picture.block_rows = block_rows_of(header);
    if (Imf::hasEnvmap(header))
        reader->layout = Imf::envmap(header) == Imf::ENVMAP_CUBE ? BURNISH_LAYOUT_OPENEXR_CUBE
                                                                 : BURNISH_LAYOUT_PANORAMA;
    reader->state = new Picture(picture);
    return float_reader_set_size(reader, int64_t(picture.window.size().x) + 1,
                                 int64_t(picture.window.size().y) + 1, error);
}

// One worker's view of the file.
struct Decoder {
    explicit Decoder(const input &source) : stream(source), file(stream, 0, false)
    {
    }

    Stream stream;
    Imf::MultiPartInputFile file;
};

struct Reading {
    const float_reader *reader;
    const Picture &picture;
    const float_rows *rows;
    std::vector<std::unique_ptr<Decoder>> decoders;
};

void read_block(Reading &all, int first, int end, int worker)
{
    std::unique_ptr<Decoder> &decoder = all.decoders[size_t(worker)];
    if (!decoder)
        decoder = std::make_unique<Decoder>(all.reader->file);
    const Picture &picture = all.picture;
    size_t width = size_t(all.reader->width), start = size_t(first - all.rows->first) * width;
    Imath::V2i origin = picture.window.min + Imath::V2i(0, first);
    Imf::FrameBuffer buffer;
    for (size_t channel = 0; channel < 4; channel++)
        if (all.rows->planes[channel] && !picture.channels[channel].empty())
            buffer.insert(picture.channels[channel],
                          Imf::Slice::Make(Imf::FLOAT, all.rows->planes[channel] + start, origin,
                                           int64_t(width), end - first, sizeof(float),
                                           sizeof(float) * width, 1, 1, 1.0));
    Imf::InputPart part(decoder->file, picture.part);
    part.setFrameBuffer(buffer);
    part.readPixels(origin.y, origin.y + (end - first - 1));
    for (size_t channel = 1; channel < 3 && picture.channels[channel].empty(); channel++)
        std::copy_n(all.rows->planes[0] + start, size_t(end - first) * width,
                    all.rows->planes[channel] + start);
}

burnish_status read_block_job(void *data, size_t index, int worker, burnish_error *error)
{
    Reading &all = *static_cast<Reading *>(data);
    int step = all.picture.block_rows, first = (all.rows->first / step + int(index)) * step;
    return guarded(all.reader, error, [&] {
        read_block(all, std::max(first, all.rows->first),
                   std::min(first + step, all.rows->first + all.rows->count), worker);
        return BURNISH_OK;
    });
}

// Only the RGBA interface rebuilds colour from chroma. Such files hold halves, so nothing is lost.
void read_chroma(const float_reader *reader, const Picture &picture, const float_rows *rows)
{
    Stream stream(reader->file);
    Imf::RgbaInputFile file(stream, 0);
    std::vector<Imf::Rgba> line(size_t(reader->width));
    file.setFrameBuffer(Imf::ComputeBasePointer(line.data(), {picture.window.min.x, 0}, 0), 1, 0);
    size_t at = 0;
    for (int y = 0; y < rows->count; y++) {
        file.readPixels(picture.window.min.y + rows->first + y);
        for (const Imf::Rgba &pixel : line) {
            const float values[] = {pixel.r, pixel.g, pixel.b, pixel.a};
            for (size_t channel = 0; channel < 4 && rows->planes[channel]; channel++)
                rows->planes[channel][at] = values[channel];
            at++;
        }
    }
}

bool recognises(bytes start)
{
    return start.size >= 4 && Imf::isImfMagic(reinterpret_cast<const char *>(start.data));
}

burnish_status open_file(burnish_context *, float_reader *reader, burnish_error *error)
{
    TRY(exr_check_headers(reader, error));
    return guarded(reader, error, [&] { return choose_picture(reader, error); });
}

burnish_status read_rows(burnish_context *context, const float_reader *reader,
                         const float_rows *rows, burnish_error *error)
{
    const Picture &picture = *static_cast<const Picture *>(reader->state);
    return guarded(reader, error, [&] {
        if (picture.has_chroma) {
            read_chroma(reader, picture, rows);
            return BURNISH_OK;
        }
        Reading all{reader, picture, rows, {}};
        all.decoders.resize(size_t(context->threads));
        int step = picture.block_rows;
        int blocks = DIVIDE_UP(rows->first + rows->count, step) - rows->first / step;
        return jobs_try(context->jobs, size_t(blocks), read_block_job, &all, error);
    });
}

void close_file(void *state)
{
    delete static_cast<Picture *>(state);
}

} // namespace

const float_format exr_format = {recognises, open_file, read_rows, close_file};
