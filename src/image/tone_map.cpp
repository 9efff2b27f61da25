#include "image/tone_map.hpp"

#include <cmath>

namespace shatterbox {
namespace {

// Candelas a square metre, as ITU-R BT.2408 has them. Light is counted in reference whites.
constexpr double kReferenceWhite = 203;
constexpr double kUsualPeak = 1000;
constexpr double kPqPeak = 10'000;

/// Light up to this is left as it is.
constexpr float kKnee = 0.5;
constexpr int kTableSteps = 8191;

using Matrix = std::array<std::array<float, 3>, 3>;
constexpr Matrix kUnchanged{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr Matrix kFromBt2020{
    {{1.6605F, -0.5876F, -0.0729F}, {-0.1246F, 1.1329F, -0.0083F}, {-0.0182F, -0.1006F, 1.1188F}}};
constexpr Matrix kFromDisplayP3{
    {{1.2249F, -0.2249F, 0}, {-0.0421F, 1.0421F, 0}, {-0.0196F, -0.0786F, 1.0982F}}};

/// The curves of PQ and HLG are those of ITU-R BT.2100. HLG gives the scene's light, from 0 to 1.
double light_of(double signal, int transfer) {
    if (transfer == ColourCodes::kPq) {
        const double power = std::pow(signal, 1 / 78.84375);
        return kPqPeak / kReferenceWhite *
               std::pow(std::max(0.0, power - 0.8359375) / (18.8515625 - 18.6875 * power),
                        1 / 0.1593017578125);
    }
    if (transfer == ColourCodes::kHlg) {
        return signal <= 0.5 ? signal * signal / 3
                             : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    }
    return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
}

double srgb_signal_of(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

/// It leaves the knee at the same slope, and reaches 1 at the usual peak.
float eased(float light) {
    constexpr float kRoom = 1 - kKnee;
    constexpr float kTop = (static_cast<float>(kUsualPeak / kReferenceWhite) - kKnee) / kRoom;
    const float over = std::min(kTop, (light - kKnee) / kRoom);
    return kKnee + kRoom * over * (1 + over / (kTop * kTop)) / (1 + over);
}

std::size_t step_of(float share) {
    return static_cast<int>(std::min(std::max(share, 0.0F), 1.0F) * (kTableSteps + 0.5F));
}

}  // namespace

ToneMap::ToneMap(ColourCodes codes, int bits)
    : codes_(codes), most_sample_((1U << static_cast<unsigned>(bits)) - 1), to_srgb_(kUnchanged) {
    if (codes.is_wide()) {
        to_srgb_ = codes.primaries == ColourCodes::kBt2020 ? kFromBt2020 : kFromDisplayP3;
    }
    for (unsigned sample = 0; sample <= most_sample_; ++sample) {
        light_.push_back(static_cast<float>(light_of(1.0 * sample / most_sample_, codes.transfer)));
    }
    for (int step = 0; step <= kTableSteps; ++step) {
        constexpr double kHlgGamma = 1.2;
        const double share = 1.0 * step / kTableSteps;
        hlg_gains_.push_back(static_cast<float>(
            kUsualPeak / kReferenceWhite * std::pow(share + 0.5 / kTableSteps, kHlgGamma - 1)));
        levels_.push_back(channel_level(srgb_signal_of(share)));
    }
}

Rgba ToneMap::mapped(unsigned red, unsigned green, unsigned blue, unsigned alpha) const {
    const float r = light_[red & most_sample_];
    const float g = light_[green & most_sample_];
    const float b = light_[blue & most_sample_];
    const auto channel = [&](const std::array<float, 3>& row) {
        return row[0] * r + row[1] * g + row[2] * b;
    };
    const std::array shown{channel(to_srgb_[0]), channel(to_srgb_[1]), channel(to_srgb_[2])};
    float gain = codes_.transfer == ColourCodes::kHlg
                     ? hlg_gains_[step_of(channel({0.2627F, 0.678F, 0.0593F}))]
                     : 1;
    if (const float most = gain * std::max({shown[0], shown[1], shown[2]});
        most > kKnee && codes_.is_hdr()) {
        gain *= eased(most) / most;
    }
    return {levels_[step_of(shown[0] * gain)], levels_[step_of(shown[1] * gain)],
            levels_[step_of(shown[2] * gain)],
            alpha >= most_sample_ ? std::uint8_t{255} : to_level(alpha, most_sample_)};
}

void ToneMap::apply(std::span<const std::uint16_t> samples, std::span<Rgba> pixels) const {
    for (std::size_t at = 0; Rgba & pixel : pixels) {
        pixel = mapped(samples[at], samples[at + 1], samples[at + 2], samples[at + 3]);
        at += 4;
    }
}

void ToneMap::apply(std::span<Rgba> pixels) const {
    for (Rgba& pixel : pixels) {
        pixel = mapped(pixel.r, pixel.g, pixel.b, pixel.a);
    }
}

}  // namespace shatterbox
