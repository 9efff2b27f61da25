#include "render/vertex_stream.hpp"

#include <algorithm>
#include <bit>

namespace shatterbox {

VertexStream::VertexStream(std::initializer_list<int> layout) {
    const auto bytes_of = [](int floats) { return sizeof(float) * std::max(1, floats); };
    std::size_t stride = 0;
    for (const int floats : layout) {
        stride += bytes_of(floats);
    }
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.get());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.get());
    GLuint location = 0;
    std::size_t offset = 0;
    for (const int floats : layout) {
        const bool is_bytes = floats == kFourBytes;
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, is_bytes ? 4 : floats,
                              is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, is_bytes ? GL_TRUE : GL_FALSE,
                              static_cast<GLsizei>(stride), std::bit_cast<const void*>(offset));
        offset += bytes_of(floats);
    }
}

void VertexStream::draw(std::span<const std::byte> vertices, std::span<const std::uint32_t> indices,
                        int planes) {
    if (indices.empty()) {
        return;
    }
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.get());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), vertices.data(), GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()),
                 indices.data(), GL_STREAM_DRAW);
    for (int plane = 0; plane < planes; ++plane) {
        glEnable(GL_CLIP_DISTANCE0 + plane);
    }
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, nullptr);
    for (int plane = 0; plane < planes; ++plane) {
        glDisable(GL_CLIP_DISTANCE0 + plane);
    }
    ++calls_;
}

}  // namespace shatterbox
