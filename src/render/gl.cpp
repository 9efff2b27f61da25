#include "render/gl.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>

#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generator(1, &name);
    return name;
}

void check(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get_status,
           PFNGLGETSHADERINFOLOGPROC get_log, const std::string& file) {
    GLint succeeded = GL_FALSE;
    get_status(object, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 4096> log{};
        get_log(object, log.size(), nullptr, log.data());
        throw Error(fmt::format("{}: {}", file, log.data()));
    }
}

std::string source_of(const std::string& file, const std::filesystem::path& folder) {
    constexpr std::size_t kMaxShaderBytes = std::size_t{1} << 20U;
    return !folder.empty() && std::filesystem::exists(folder / file)
               ? read_file(folder / file, kMaxShaderBytes)
               : std::string(find_embedded("shaders/" + file).value_or(""));
}

std::string with_includes(std::string source, const std::filesystem::path& folder) {
    constexpr std::string_view kDirective = "#include \"";
    constexpr int kMostIncludes = 32;
    for (int count = 0;; ++count) {
        const std::size_t start = source.find(kDirective);
        if (start == std::string::npos) {
            return source;
        }
        const std::size_t name = start + kDirective.size();
        const std::size_t end = source.find('"', name);
        if (end == std::string::npos || count == kMostIncludes) {
            throw Error("a shader's #include is not closed, or includes itself");
        }
        source.replace(start, end + 1 - start, source_of(source.substr(name, end - name), folder));
    }
}

/// Nothing may come before the version.
std::string with_macros(std::string source, std::string_view names, bool is_vertex) {
    std::string lines = fmt::format("\n#define PASSED {0}\n#define PASSED_FLAT flat {0}{1}",
                                    is_vertex ? "out" : "in", is_vertex ? "\n#define VERTEX" : "");
    for (const std::string_view name : split(names, ' ')) {
        lines += name.empty() ? "" : fmt::format("\n#define {}", name);
    }
    if (const std::size_t end = source.find('\n', source.find("#version"));
        end != std::string::npos) {
        source.insert(end, lines + "\n#line 2");
    }
    return source;
}

GlName compile(GLenum stage, const std::string& source, const std::string& file) {
    GlName shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
    const char* text = source.data();
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader.get(), 1, &text, &length);
    glCompileShader(shader.get());
    check(shader.get(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file);
    return shader;
}

}  // namespace

GlName make_buffer() {
    return {generate(glGenBuffers), [](GLuint name) { glDeleteBuffers(1, &name); }};
}

GlName make_vertex_array() {
    return {generate(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

GlName make_texture() {
    return {generate(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }};
}

GlName make_framebuffer() {
    return {generate(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }};
}

void blend_over() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void bind_texture(GLuint texture, int unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

void set_sampling(GLint shrinking, GLint wrapping) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapping);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapping);
}

int gl_integer(GLenum parameter) {
    GLint value = 0;
    glGetIntegerv(parameter, &value);
    return value;
}

bool is_software_renderer() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
        [&](const char* known) { return name.find(known) != std::string_view::npos; });
}

Program::Program(std::string_view name, const std::filesystem::path& folder, const Variant& variant)
    : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }) {
    const std::string stem(name);
    const auto attach = [&](GLenum stage, const std::string& source, const std::string& file) {
        glAttachShader(program_.get(), compile(stage, source, file).get());
    };
    for (const bool is_vertex : {true, false}) {
        const std::string file = stem + (is_vertex ? ".vert" : ".frag");
        attach(
            is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER,
            with_macros(with_includes(source_of(file, folder), folder), variant.macros, is_vertex),
            file);
    }
    if (!variant.library.empty()) {
        std::string joined;
        for (const std::string& file : variant.library) {
            joined += source_of(file, folder) + "\n#line 1\n";
        }
        attach(GL_FRAGMENT_SHADER, joined, fmt::format("{}", fmt::join(variant.library, " or ")));
    }
    glLinkProgram(program_.get());
    check(program_.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, stem);
}

void Program::set(const char* uniform, bool value) const {
    glUniform1i(glGetUniformLocation(program_.get(), uniform), value ? 1 : 0);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(program_.get(), uniform), value);
}

void Program::set(const char* uniform, Vec3 value) const {
    const glm::vec3 floats(value);
    glUniform3f(glGetUniformLocation(program_.get(), uniform), floats.x, floats.y, floats.z);
}

void Program::set(const char* uniform, Vec3 first, double last) const {
    const glm::vec3 floats(first);
    glUniform4f(glGetUniformLocation(program_.get(), uniform), floats.x, floats.y, floats.z,
                static_cast<float>(last));
}

void Program::set(const char* uniform, double value) const {
    glUniform1f(glGetUniformLocation(program_.get(), uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, Vec2 value) const {
    glUniform2f(glGetUniformLocation(program_.get(), uniform), static_cast<float>(value.x),
                static_cast<float>(value.y));
}

}  // namespace shatterbox
