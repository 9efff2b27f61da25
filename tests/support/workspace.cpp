#include "support/workspace.hpp"

#include <atomic>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "image/codec.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"

namespace shatterbox {

Workspace::Workspace() : folder_(std::filesystem::temp_directory_path() / "shatterbox-тест-") {
    if (make_unique_folder(folder_)) {
        throw std::runtime_error("cannot make " + folder_.string());
    }
}

Workspace::~Workspace() {
    std::error_code left_behind;
    std::filesystem::remove_all(folder_, left_behind);
}

std::string Workspace::read(const std::string& name) const {
    return read_file(path(name), std::size_t{1} << 30U);
}

nlohmann::json Workspace::read_json(const std::string& name) const {
    return nlohmann::json::parse(read(name));
}

Image Workspace::read_image(const std::string& name) const {
    return decode_picture(read(name), name).image;
}

void Workspace::write(const std::string& name, std::string_view bytes) const {
    make_folder(path(name).parent_path());
    write_file(path(name), bytes);
}

void Workspace::write(const std::string& name, const Image& image) const {
    write(name, encode_png(image));
}

Finished Workspace::shatterbox(Arguments arguments) const {
    arguments.insert(arguments.begin(), SHATTERBOX_PROGRAM);
    return TestProcess(*this, std::move(arguments)).wait();
}

std::string TestProcess::new_log_name() {
    static std::atomic<int> count = 0;
    return ".process-" + std::to_string(++count);
}

std::string TestProcess::output_so_far() const {
    return workspace_->has(log_name_ + ".out") ? workspace_->read(log_name_ + ".out") : "";
}

}  // namespace shatterbox
