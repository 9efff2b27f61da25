// Rare formats: each is measured, and then given to a library or to ffmpeg.

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <sstream>

#include "image/colour_name.hpp"
#include "image/decoders/decoders.hpp"
#include "platform/child_process.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

/// A word must have a blank after it, or it may have been cut short.
std::string_view read_word(ByteReader& reader) {
    while (has_signature(reader.rest(), "#| |\t|\r|\n|\v|\f")) {
        reader.skip(reader.rest().starts_with('#') ? reader.rest().find_first_of("\r\n") : 1);
    }
    return reader.take(reader.rest().find_first_of("# \t\r\n\v\f"));
}

/// Width, height, channels and the highest sample.
std::array<int, 4> read_pnm_header(ByteReader& reader, int type) {
    const auto number = [&] {
        return static_cast<int>(std::clamp(parse_number(read_word(reader)).value_or(0), 0.0, 1e9));
    };
    if (type < 7) {
        return {number(), number(), type % 3 == 0 ? 3 : 1, type % 3 == 1 ? 255 : number()};
    }
    std::map<std::string_view, int> pam{{"WIDTH", 0}, {"HEIGHT", 0}, {"DEPTH", 1}, {"MAXVAL", 1}};
    for (std::string_view key; (key = read_word(reader)) != "ENDHDR";) {
        refuse_if(key.starts_with("CMYK"), "it is a PAM file in CMYK; save it as PNG");
        if (pam.contains(key)) {
            pam[key] = number();
        }
    }
    return {pam["WIDTH"], pam["HEIGHT"], pam["DEPTH"], pam["MAXVAL"]};
}

/// An XPM file is an array of strings in C.
std::string_view next_string(ByteReader& reader) {
    while (reader.rest().starts_with("/*") || reader.byte() != '"') {
        reader.skip(reader.rest().starts_with("/*") ? reader.rest().find("*/") : 0);
    }
    return reader.take_through("\"");
}

/// SDL2_image knows few of X11's names, and rounds long numbers down.
std::string plain_colour(std::string_view definition) {
    std::map<std::string, std::string> names;  // By the kind of display, of which colour is first.
    std::istringstream words{folded(definition)};
    for (std::string word, key = "s"; words >> word;) {
        has_signature(word + " ", "c |g |g4 |m |s ") ? key = word : names[key] += word;
    }
    const std::string name = names.empty() ? "" : names.begin()->second;
    const auto level = [&](std::size_t at, std::size_t digits, int base, unsigned max) {
        return to_level(std::strtoul(name.substr(at, digits).c_str(), nullptr, base), max);
    };
    if (const std::size_t wide = name.size() / 3; name.starts_with('#') && wide - 1 < 4) {
        const auto hex = [&](int i) { return level(1 + i * wide, wide, 16, (1U << 4 * wide) - 1); };
        return name_of({hex(0), hex(1), hex(2)});
    }
    if (has_signature(name, "gray|grey")) {
        const std::uint8_t grey = name.size() > 4 ? level(4, 3, 10, 100) : 0xbe;
        return name_of({grey, grey, grey});
    }
    const auto primaries = split("black red green yellow blue magenta cyan white none", ' ');
    const auto bits = std::ranges::find(primaries, name) - primaries.begin();
    refuse_if(bits > 8, "it is an XPM file with a rare colour name; save it as PNG");
    return bits == 8 ? name : name_of(unpacked(static_cast<std::uint32_t>(bits), {1, 2, 4}));
}

}  // namespace

// SDL2_image takes 8 bits with no alpha, and ffmpeg the rest. Both scale short samples inexactly,
// so they are told that there is nothing to scale.
Picture decode_pnm(const Request& request) {
    ByteReader reader(request.bytes, 1);
    const int type = reader.byte() - '0';
    const auto [width, height, depth, max] = read_pnm_header(reader, type);
    request.check(width, height);
    ensure(depth >= 1 && depth <= 4 && max >= 1 && max <= 0xffff, "its depth is not possible");
    reader.skip(1);  // The blank that ends the header.
    reader.require((type == 4 ? (width + 7) / 8 : width) * depth * (max > 255 ? 2U : 1U) * height);
    const std::string full = type == 1 || type == 4 ? "" : fmt::format("{}\n", std::max(max, 255));
    const std::string file =
        type < 7 ? fmt::format("P{}\n{} {}\n{}{}", type, width, height, full, reader.rest())
                 : fmt::format("P7\nWIDTH {}\nHEIGHT {}\nDEPTH {}\nMAXVAL {}TUPLTYPE X\nENDHDR\n{}",
                               width, height, depth, full, reader.rest());
    const char* demuxer = type < 7 ? "ppm_pipe" : "pam_pipe";
    Picture picture = type < 7 && max <= 255 ? Picture{load_with_sdl(IMG_LoadPNM_RW, file)}
                                             : load_with_ffmpeg(demuxer, {file});
    for (Rgba& pixel : max < 255 ? picture.image.pixels() : std::span<Rgba>()) {
        pixel.a = depth % 2 == 0 ? pixel.a : to_level(max);
        const auto [r, g, b, a] = pixel;
        ensure(std::max({r, g, b, a}) <= max, "a sample is above its maximum");
        pixel = {to_level(r, max), to_level(g, max), to_level(b, max), to_level(a, max)};
    }
    return picture;
}

// SDL2_image loses the last bits of a row, so it is given whole bytes. It lacks packed pixels,
// which go to ffmpeg; and both lack alpha, so four planes are given as one wide one.
Picture decode_pcx(const Request& request) {
    ByteReader reader(request.bytes, 3);
    const int bits = reader.byte();
    const Pixel first{reader.little(2), reader.little(2)};
    const Pixel last{reader.little(2), reader.little(2)};
    const Pixel size = request.check(last.x - first.x + 1, last.y - first.y + 1);
    reader.skip(53);  // Resolution, and the palette of up to 16 colours.
    const int planes = reader.byte();
    const int stride = static_cast<int>(reader.little(2));
    const bool has_alpha = bits == 8 && planes == 4;
    const int width = has_alpha ? 4 * stride : std::min(stride * 8, (size.x + 7) / 8 * 8);
    ensure(bits * planes > 0 && stride * 8 >= size.x * bits && width < 32768, "its rows are wrong");
    reader.require(60 + std::int64_t{stride} * planes * size.y / 32);  // No run is longer.
    constexpr bool kMindsPadding = SDL_IMAGE_COMPILEDVERSION >= SDL_VERSIONNUM(2, 6, 0);
    const bool misreads_padding = !kMindsPadding && bits * planes == 24;
    if ((bits != 1 && bits != 8) || misreads_padding) {
        return load_with_ffmpeg("pcx_pipe", request);
    }
    std::string file(request.bytes);
    file.replace(4, 8,
                 little_bytes(2, {0, 0, (bits * planes == 24 ? size.x : width) - 1, size.y - 1}));
    file.replace(16, 6, bits * planes == 1 ? little_bytes(3, {0, -1}) : file.substr(16, 6));
    if (!has_alpha) {
        return {load_with_sdl(IMG_LoadPCX_RW, file).part({0, 0}, size)};
    }
    file.replace(65, 3, "\1" + little_bytes(2, {width})).append(769, '\f');  // And a palette.
    Image wide =
        load_with_sdl(IMG_LoadPCX_RW, file, [](auto value) { return unpacked(value, {255}); });
    for (int i = 0; i < size.x * size.y; ++i) {
        Rgba* at = &wide.row(i / size.x)[i % size.x];
        *at = {at->r, at[stride].r, at[2 * stride].r, at[3 * stride].r};
    }
    return {wide.part({0, 0}, size)};
}

// SDL2_image misreads masks and hold-and-modify, so it is only the fallback. Both stop a run at
// the end of its plane, so they are given none.
Picture decode_lbm(const Request& request) {
    ByteReader reader(request.bytes, 12);
    std::string file(request.bytes);
    Pixel size{};
    auto [planes, mask, packing] = std::array<unsigned, 3>{};
    for (std::string_view type; (type = reader.take(4)) != "BODY";) {
        const std::size_t length = reader.big(4);
        ByteReader chunk(reader.take(length + length % 2));
        if (type == "BMHD" && planes == 0) {
            size = request.read_size(chunk, 2);
            std::tie(planes, mask, packing) =
                std::tuple{chunk.big(5) % 256, chunk.byte(), chunk.byte()};
            file[type.data() - request.bytes.data() + 18] = 0;  // The packing.
        } else if (type == "BMHD" || planes - 1 > 7 ||
                   (type == "CAMG" && (planes < 5 || length < 4))) {
            file[type.data() - request.bytes.data()] = '_';  // SDL2_image would crash on it.
        }
    }
    file.resize(file.size() - reader.rest().size());
    const std::string_view body = reader.take(reader.big(4));
    ByteReader(request.bytes, 8).require(ByteReader(request.bytes, 4).big(4));
    ensure(planes > 0 && (planes <= 8 || planes == 24) && packing <= 1, "its kind is unknown");
    const unsigned layered = (size.x + 15) / 16 * 2 * (mask == 1 ? planes + 1 : planes);
    const unsigned length = size.y * (has_at(file, 8, "PBM") ? size.x + size.x % 2 : layered);
    file += big_bytes(length, 4);
    file += packing == 1 ? unpacked_runs(body, length) : ByteReader(body).take(length);
    if (file.replace(4, 4, big_bytes(file.size() - 8, 4)); find_program("ffmpeg")) {
        return load_with_ffmpeg("iff", {.bytes = file, .is_only_start = request.is_only_start});
    }
    return {.image = load_with_sdl(IMG_LoadLBM_RW, file).part({0, 0}, size),
            .warnings = {"without ffmpeg, some kinds of LBM come out wrong"}};
}

// SDL2_image does not check the lines, and crashes on a pixel that it has no colour for.
Picture decode_xpm(const Request& request) {
    ByteReader reader(request.bytes);
    Pixel size{};
    int colours = 0;
    std::uint16_t letters = 0;  // For each pixel.
    std::istringstream(std::string(next_string(reader))) >> size.x >> size.y >> colours >> letters;
    request.check(size.x, size.y);
    std::string file = fmt::format(R"("{} {} {} {}")", size.x, size.y, colours, letters);
    std::set<std::string_view> codes;
    for (int i = 0; i < colours; ++i) {
        ByteReader line(next_string(reader));
        const std::string_view code = *codes.insert(line.take(letters)).first;
        ensure(letters > 0 && code.find('\0') == std::string::npos, "a colour has no code");
        file += fmt::format(R"("{} c {}")", code, plain_colour(line.rest()));
    }
    for (int y = 0; y < size.y; ++y) {
        ByteReader line(ByteReader(next_string(reader)).take(size.x * letters));
        file += fmt::format("\"{}\",\n", line.rest());
        for (int x = 0; x < size.x; ++x) {
            ensure(codes.contains(line.take(letters)), "a pixel is not in its palette");
        }
    }
    static std::mutex mutex;  // Its XPM loader has global state.
    const std::scoped_lock lock(mutex);
    return {load_with_sdl(IMG_LoadXPM_RW, file)};
}

}  // namespace shatterbox
