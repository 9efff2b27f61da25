#include "render/gl.hpp"

#include <fmt/core.h>

#include <array>
#include <string>

#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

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

GlName compile(GLenum stage, const std::string& file, const std::filesystem::path& folder) {
    constexpr std::size_t kMaxShaderBytes = std::size_t{1} << 20U;
    const std::string source = !folder.empty() && std::filesystem::exists(folder / file)
                                   ? read_file(folder / file, kMaxShaderBytes)
                                   : std::string(find_embedded("shaders/" + file).value_or(""));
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

GlName make_renderbuffer() {
    return {generate(glGenRenderbuffers), [](GLuint name) { glDeleteRenderbuffers(1, &name); }};
}

int gl_integer(GLenum parameter) {
    GLint value = 0;
    glGetIntegerv(parameter, &value);
    return value;
}

Program::Program(std::string_view name, const std::filesystem::path& folder)
    : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }) {
    const std::string stem(name);
    glAttachShader(program_.get(), compile(GL_VERTEX_SHADER, stem + ".vert", folder).get());
    glAttachShader(program_.get(), compile(GL_FRAGMENT_SHADER, stem + ".frag", folder).get());
    glLinkProgram(program_.get());
    check(program_.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, stem);
}

void Program::set(const char* uniform, bool value) const {
    glUniform1i(glGetUniformLocation(program_.get(), uniform), value ? 1 : 0);
}

void Program::set(const char* uniform, double value) const {
    glUniform1f(glGetUniformLocation(program_.get(), uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, Vec2 value) const {
    glUniform2f(glGetUniformLocation(program_.get(), uniform), static_cast<float>(value.x),
                static_cast<float>(value.y));
}

}  // namespace shatterbox
