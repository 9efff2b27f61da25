#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace shatterbox {

using Arguments = std::vector<std::string>;

struct Finished {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

/// A temporary folder, which programs run in.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace(Workspace&&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    Workspace& operator=(Workspace&&) = delete;
    ~Workspace();

    [[nodiscard]] std::filesystem::path path(const std::string& name = "") const {
        return folder_ / name;
    }
    [[nodiscard]] bool has(const std::string& name) const {
        return std::filesystem::exists(path(name));
    }
    [[nodiscard]] std::string read(const std::string& name) const;
    [[nodiscard]] nlohmann::json read_json(const std::string& name) const;
    [[nodiscard]] Image read_image(const std::string& name) const;
    void write(const std::string& name, std::string_view bytes) const;
    void write(const std::string& name, const Image& image) const;

    /// Runs our program, with no display.
    Finished shatterbox(Arguments arguments) const;  // NOLINT(modernize-use-nodiscard)

private:
    std::filesystem::path folder_;
};

/// A program running in a workspace, which is also its home folder. It is killed if still running.
/// On Windows too, the command may start with "env" and variables.
class TestProcess {
public:
    TestProcess(const Workspace& workspace, Arguments command, const std::string& display = "");
    TestProcess(const TestProcess&) = delete;
    TestProcess(TestProcess&&) = delete;
    TestProcess& operator=(const TestProcess&) = delete;
    TestProcess& operator=(TestProcess&&) = delete;
    ~TestProcess();

    [[nodiscard]] std::string output_so_far() const;
    [[nodiscard]] bool running() const;
    void send(int signal) const;
    Finished wait();

private:
    static std::string new_log_name();

    const Workspace* workspace_;
    std::intptr_t id_ = -1;
    std::string log_name_ = new_log_name();
};

}  // namespace shatterbox
