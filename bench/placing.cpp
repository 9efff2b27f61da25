#include <fstream>

#include "measure.hpp"
#include "platform/output.hpp"
#include "process.hpp"

namespace shatterbox {

Comparisons measure_placing() {
    const ScratchFolder scratch(std::filesystem::temp_directory_path() / "");
    const auto cost_of = [&](int count) {
        const std::filesystem::path file = scratch.path() / "places.json";
        std::ofstream scene(file);
        scene << R"({"objects": [], "actions": [)";
        for (int i = 0; i < count; ++i) {
            scene
                << (i > 0 ? "," : "")
                << R"({"tick": 0, "do": "place", "image": "builtin:teapot", "height": 0.08, "x": )"
                << 0.5 + 0.15 * (i % 100) << R"(, "y": )" << 0.5 + 0.001 * i << "}";
        }
        scene << "]}" << std::flush;
        return run_program({SHATTERBOX_PROGRAM, "run", file.string(), "--ticks", "1"});
    };
    const Cost few = cost_of(800);
    const Cost many = cost_of(8000);
    return {{"8,000 `place` actions", many.ms, "800", few.ms, Target::TimesCostAtMost, 15},
            {"Their peak memory", many.peak_megabytes, "800", few.peak_megabytes,
             Target::TimesCostAtMost, 15, "MB"}};
}

}  // namespace shatterbox
