#pragma once

#include <epoxy/gl.h>

#include <filesystem>
#include <string_view>
#include <utility>

#include "geometry/vec.hpp"

namespace shatterbox {

/// Owns one OpenGL name. The context must outlive it.
class GlName {
public:
    using Deleter = void (*)(GLuint);

    GlName(GLuint name, Deleter deleter) : name_(name), deleter_(deleter) {}
    GlName(GlName&& other) noexcept
        : name_(std::exchange(other.name_, 0)), deleter_(other.deleter_) {}
    GlName& operator=(GlName&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;
    ~GlName() {
        if (name_ != 0) {
            deleter_(name_);
        }
    }

    [[nodiscard]] GLuint get() const { return name_; }

private:
    GLuint name_;
    Deleter deleter_;
};

GlName make_buffer();
GlName make_vertex_array();
GlName make_texture();
GlName make_framebuffer();
GlName make_renderbuffer();

int gl_integer(GLenum parameter);

/// shaders/NAME.vert and shaders/NAME.frag, linked.
class Program {
public:
    /// A file of that name in `folder` is used in place of the built-in one. Throws Error with the
    /// compiler's log.
    explicit Program(std::string_view name, const std::filesystem::path& folder = {});

    void use() const { glUseProgram(program_.get()); }

    // These set a uniform of the program in use.
    void set(const char* uniform, bool value) const;
    void set(const char* uniform, double value) const;
    void set(const char* uniform, Vec2 value) const;

private:
    GlName program_;
};

}  // namespace shatterbox
