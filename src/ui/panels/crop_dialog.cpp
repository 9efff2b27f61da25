#include "ui/panels/crop_dialog.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "formats/sprite_file.hpp"
#include "image/cutout.hpp"
#include "platform/background.hpp"
#include "platform/error.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr const char* kTitle = "Crop, frame and colour key";
constexpr int kMostPreviewSide = 1024;
constexpr int kMostCells = 128;
constexpr double kLeastDrag = 4;  ///< Points. Any less is a click.

/// It mixes no colours, so that a key still matches.
Image thinned(const Image& image) {
    const int step = (std::max(image.size().x, image.size().y) - 1) / kMostPreviewSide + 1;
    Image small((image.size() + step - 1) / step);
    for (int y = 0; y < small.size().y; ++y) {
        for (int x = 0; x < small.size().x; ++x) {
            small.row(y)[x] = image.row(y * step)[x * step];
        }
    }
    return small;
}

Rgba colour_at(const Sprite& sprite, Pixel pixel) {
    return with_alpha(sprite.image().row(pixel.y)[pixel.x], 255);
}

/// The columns and rows of the sheet that has `crop` as a cell, or else one of each.
Pixel cells_around(const PixelBox& crop, Pixel size) {
    const Pixel cells = size / crop.size();
    const bool is_cell = cells * crop.size() == size && crop.min % crop.size() == Pixel(0);
    return is_cell && std::max(cells.x, cells.y) <= kMostCells ? cells : Pixel(1);
}

bool count_row(std::string_view label, int& count, int most, std::string_view help) {
    const int before = count;
    labelled_row(label, help, [&] { return ImGui::InputInt("##count", &count); });
    count = std::clamp(count, 1, most);
    return count != before;
}

void draw_grid(ImDrawList& list, const Bounds& box, Pixel cells) {
    for (int axis = 0; axis < 2; ++axis) {
        for (int line = 1; line < cells[axis]; ++line) {
            Vec2 from = box.min;
            Vec2 to = box.max;
            from[axis] = to[axis] = box.min[axis] + box.size()[axis] * line / cells[axis];
            list.AddLine(to_imgui(from), to_imgui(to), to_imgui(with_alpha(kText, 130)));
        }
    }
}

void draw_crop(ImDrawList& list, const Bounds& box, const Bounds& kept) {
    for (const Bounds& left_out :
         {Bounds{box.min, {box.max.x, kept.min.y}}, Bounds{{box.min.x, kept.max.y}, box.max},
          Bounds{{box.min.x, kept.min.y}, {kept.min.x, kept.max.y}},
          Bounds{{kept.max.x, kept.min.y}, {box.max.x, kept.max.y}}}) {
        list.AddRectFilled(to_imgui(left_out.min), to_imgui(left_out.max),
                           to_imgui(with_alpha(kInk, 170)));
    }
    list.AddRect(to_imgui(kept.min), to_imgui(kept.max), to_imgui(kAccent), 0, 0, em(0.12F));
}

}  // namespace

bool crop_button(const Sprite& sprite) {
    const bool pressed = lit_button("Crop, frame, colour key...", false, {-1, 0});
    tooltip("Take one cell of a sheet or one frame of an animation, or clear a colour.");
    const Extraction& extraction = sprite.extraction();
    if (extraction.frames > 1) {
        dim_text(fmt::format("This is frame {} of {}.", extraction.frame, extraction.frames));
    }
    for (const std::string_view warning : extraction.warnings) {
        ImGui::PushTextWrapPos();
        coloured_text(std::filesystem::path(sprite.source())
                          .filename()
                          .string()
                          .append(warning.substr(sprite.source().size())),
                      kDanger);
        name_item("Picture's warning");
        ImGui::PopTextWrapPos();
    }
    return pressed;
}

void CropDialog::show(const Sprite& sprite, Accept accept) {
    accept_ = std::move(accept);
    cells_ = source_ == sprite.source() ? cells_ : Pixel(1);
    source_ = sprite.source();
    options_ = sprite.extraction().options;
    frame_ = sprite.extraction().frame;
    frames_ = sprite.extraction().frames;
    whole_ = nullptr;
    is_stale_ = true;
    picks_colour_ = confirmed_ = false;
    problem_.clear();
}

void CropDialog::follow_frame() {
    if (loading_.valid() && is_ready(loading_)) {
        try {
            const std::shared_ptr<const Sprite> loaded = loading_.get();
            if (!whole_ && options_.crop && cells_ == Pixel(1)) {
                cells_ = cells_around(*options_.crop, loaded->size());
            }
            whole_ = loaded->source() == source_ ? loaded : nullptr;
            problem_.clear();
            refresh_preview();
        } catch (const std::exception& error) {
            whole_ = nullptr;
            problem_ = error.what();
        }
    }
    if (!loading_.valid() && std::exchange(is_stale_, false)) {
        loading_ = in_background([source = source_, options = options_.of_whole()] {
            return load_sprite(source, options);
        });
    }
}

void CropDialog::refresh_preview() {
    if (whole_) {
        Image shown = thinned(whole_->image());
        if (options_.colour_key) {
            clear_colour(shown, *options_.colour_key);
        }
        preview_.set(shown);
    }
}

// Both are in the picture's pixels.
void CropDialog::point_at(Vec2 now, Vec2 pressed) {
    const Pixel size = whole_->size();
    const auto within = [&](Vec2 point) { return glm::clamp(pixel_at(point), Pixel(0), size - 1); };
    if (picks_colour_) {
        options_.colour_key = colour_at(*whole_, within(now));
        refresh_preview();
        return;
    }
    const Pixel first = glm::min(within(now), within(pressed));
    const Pixel last = glm::max(within(now), within(pressed));
    if (cells_ != Pixel(1)) {
        const auto cell_of = [&](Pixel pixel) { return ((pixel + 1) * cells_ - 1) / size; };
        options_.crop =
            PixelBox{cell_of(first) * size / cells_, (cell_of(last) + 1) * size / cells_};
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, kLeastDrag)) {
        options_.crop = PixelBox{first, last + 1};
    }
    problem_.clear();
}

void CropDialog::draw_picture() {
    const Vec2 room(ImGui::GetContentRegionAvail().x,
                    std::clamp(ImGui::GetIO().DisplaySize.y - em(18), em(4), em(22)));
    ImGui::InvisibleButton("##picture", to_imgui(room));
    if (!whole_) {
        return;
    }
    const Vec2 size(whole_->size());
    const double scale = std::min(room.x / size.x, room.y / size.y);
    const Vec2 corner = glm::round(item_bounds(0).centre() - size * scale / 2.0);
    const Bounds box{corner, corner + size * scale};
    name_area("Picture to crop", box);
    if (ImGui::IsItemActive()) {
        point_at((from_imgui(ImGui::GetMousePos()) - corner) / scale,
                 (from_imgui(ImGui::GetIO().MouseClickedPos[0]) - corner) / scale);
    }
    picks_colour_ = picks_colour_ && !ImGui::IsItemDeactivated();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_chequerboard(list, box, em(0.6F));
    preview_.draw(list, box, scale > 2);
    draw_grid(list, box, cells_);
    if (const std::optional<PixelBox>& crop = options_.crop) {
        draw_crop(list, box,
                  {corner + glm::min(Vec2(crop->min), size) * scale,
                   corner + glm::min(Vec2(crop->max), size) * scale});
    }
}

void CropDialog::draw_cells() {
    const PictureOption& crop = picture_options().front();
    labelled_row("Crop", "X, Y, width and height, in pixels from the top left.", [&] {
        const std::string all =
            whole_ ? fmt::format("All of its {} x {} pixels", whole_->size().x, whole_->size().y)
                   : "";
        ImGui::SetNextItemWidth(
            -2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x) - 1);
        if (ImGui::InputTextWithHint("##crop", all.c_str(), &crop_text_,
                                     ImGuiInputTextFlags_AutoSelectAll)) {
            options_.crop.reset();
            const bool is_sound = crop_text_.empty() || crop.parse(options_, crop_text_);
            problem_ = is_sound ? "" : fmt::format("The crop must be {}.", crop.allowed);
        }
        crop_text_ = ImGui::IsItemActive() || !problem_.empty() ? crop_text_ : crop.text(options_);
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        if (lit_button("All", false, {-1, 0})) {
            options_.crop.reset();
            problem_.clear();
        }
        return false;
    });
    count_row("Columns", cells_.x, kMostCells, "Of a sheet. Then click one of its cells.");
    count_row("Rows", cells_.y, kMostCells, "Of a sheet. Then click one of its cells.");
    if (frames_ > 1 && count_row(fmt::format("Frame, of {}", frames_), frame_, frames_,
                                 "Hold + or - to run through them.")) {
        options_.frame = frame_;
        is_stale_ = true;
    }
}

void CropDialog::draw_key() {
    if (bool on = options_.colour_key.has_value();
        checkbox("Clear a colour", on,
                 "Make one colour transparent everywhere, holes included. If it leaves a fringe, "
                 "tick \"Cut out the background\" afterwards.") &&
        whole_) {
        options_.colour_key = on ? std::optional(colour_at(*whole_, {0, 0})) : std::nullopt;
        picks_colour_ = false;
        refresh_preview();
    }
    if (std::optional<Rgba>& key = options_.colour_key) {
        ImGui::SameLine();
        if (colour_button(*key)) {
            refresh_preview();
        }
        ImGui::SameLine();
        picks_colour_ =
            lit_button("Pick it in the picture", picks_colour_, {-1, 0}) != picks_colour_;
    }
}

void CropDialog::submit() {
    try {
        accept_(part_of(whole_, options_));
        close();
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

void CropDialog::draw_buttons() {
    confirmed_ = inviting_button("Use it", {share_of_row(2), 0}) || confirmed_;
    ImGui::SameLine();
    if (lit_button("Cancel", false, {-1, 0})) {
        close();
    }
    if (visible() && !is_stale_ && !loading_.valid() && std::exchange(confirmed_, false) &&
        whole_ && problem_.empty()) {
        submit();
    }
}

void CropDialog::draw() {
    if (visible() && !ImGui::IsPopupOpen(kTitle)) {
        ImGui::OpenPopup(kTitle);
    }
    // It hangs from its top, so that a line of trouble moves nothing.
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(Vec2(window.x / 2, std::max(4.0, window.y / 2 - em(20)))),
                            ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(em(38), static_cast<float>(window.x)), 0});
    if (!ImGui::BeginPopupModal(kTitle, nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    follow_frame();
    if (picks_colour_) {
        coloured_text("Click the colour to clear.", kAccent);
    } else {
        dim_text(cells_ == Pixel(1) ? "Drag a box, or give the columns and rows of a sheet."
                                    : "Click a cell, or drag over several.");
    }
    draw_picture();
    draw_cells();
    draw_key();
    draw_buttons();
    if (!problem_.empty()) {
        ImGui::PushTextWrapPos();
        coloured_text(problem_, kDanger);
        ImGui::PopTextWrapPos();
    }
    if (!visible()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace shatterbox
