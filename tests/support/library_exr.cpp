#include <ImfChannelList.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>

#include <vector>

extern "C" {
#include "support/library_exr.h"
}

void write_chroma_exr(const char *path, const float color[3])
{
    const Imath::Box2i window({4, -2}, {19, 5});
    std::vector<Imf::Rgba> row(20, Imf::Rgba(color[0], color[1], color[2]));
    Imf::RgbaOutputFile file(path, window, window, Imf::WRITE_YC);
    file.setFrameBuffer(row.data(), 1, 0);
    file.writePixels(8);
}

void write_chroma_as_second_part(const char *path)
{
    Imf::Header headers[] = {{4096, 2}, {4096, 2}};
    headers[0].channels().insert("Y", {});
    headers[1].dataWindow() = {{0, 0}, {1, 1}};
    headers[1].channels().insert("Y", {});
    headers[1].channels().insert("RY", {Imf::HALF, 2, 2});
    headers[1].channels().insert("BY", {Imf::HALF, 2, 2});
    for (int part = 0; part < 2; part++) {
        headers[part].setName(part ? "chroma" : "grey");
        headers[part].setType(Imf::SCANLINEIMAGE);
    }
    Imf::MultiPartOutputFile file(path, headers, 2);
    std::vector<half> row(4096, 1);
    Imf::FrameBuffer buffer;
    buffer.insert("Y", {Imf::HALF, reinterpret_cast<char *>(row.data()), sizeof(half), 0});
    for (int index = 0; index < 2; index++) {
        Imf::OutputPart part(file, index);
        part.setFrameBuffer(buffer);
        part.writePixels(2);
    }
}

void write_tiled_exr(const char *path, bool is_lossy)
{
    Imf::Header header(28, 16);
    header.compression() = is_lossy ? Imf::DWAB_COMPRESSION : Imf::ZIP_COMPRESSION;
    std::vector<Imf::Rgba> row(28, Imf::Rgba(4, 2, 1));
    Imf::TiledRgbaOutputFile file(path, header, Imf::WRITE_RGBA, 16, 16, Imf::ONE_LEVEL);
    file.setFrameBuffer(row.data(), 1, 0);
    file.writeTiles(0, 1, 0, 0);
}
