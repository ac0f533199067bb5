#include "ui/painter.h"

#include "render/shader.h"

static const char VERTEX_SHADER[] = //
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 texel;\n"
    "layout(location = 2) in vec4 colour;\n"
    "uniform vec2 size;\n"
    "out vec2 at;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    at = texel;\n"
    "    tint = colour;\n"
    "    gl_Position = vec4((position / size - 0.5) * vec2(2, -2), 0, 1);\n"
    "}\n";
static const char FRAGMENT_SHADER[] = //
    "uniform sampler2D font;\n"
    "in vec2 at;\n"
    "in vec4 tint;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = tint * texture(font, at); }\n";

bool painter_create(painter *brush, const unsigned char *font, int width, int height, jn_error *error) {
    brush->program = shader_link(VERTEX_SHADER, FRAGMENT_SHADER, error);
    if (!brush->program) return false;
    glGenVertexArrays(1, &brush->layout);
    glGenBuffers(1, &brush->vertices);
    glGenBuffers(1, &brush->indices);
    glBindVertexArray(brush->layout);
    glBindBuffer(GL_ARRAY_BUFFER, brush->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, brush->indices);
    shader_input(0, 2, GL_FLOAT, sizeof(flat_vertex), offsetof(flat_vertex, position), 0);
    shader_input(1, 2, GL_FLOAT, sizeof(flat_vertex), offsetof(flat_vertex, texel), 0);
    shader_input(2, 4, GL_UNSIGNED_BYTE, sizeof(flat_vertex), offsetof(flat_vertex, colour), 0);
    glBindVertexArray(0);

    glGenTextures(1, &brush->font);
    shader_sampling(brush->font, GL_LINEAR, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, font);
    return true;
}

void painter_begin(const painter *brush, float width, float height) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(brush->program);
    glUniform2f(glGetUniformLocation(brush->program, "size"), width, height);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, brush->font);
    glBindVertexArray(brush->layout);
    glBindBuffer(GL_ARRAY_BUFFER, brush->vertices);
}

void painter_load(const flat_vertex *vertices, size_t vertex_count, const uint16_t *indices, size_t index_count) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof *vertices), vertices, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *indices), indices, GL_STREAM_DRAW);
}

void painter_draw(const int clip[4], size_t first_index, int index_count) {
    if (clip[2] <= 0 || clip[3] <= 0) return;
    glScissor(clip[0], clip[1], clip[2], clip[3]);
    glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_SHORT, (const void *)(first_index * sizeof(uint16_t)));
}

void painter_end(void) {
    glBindVertexArray(0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}
