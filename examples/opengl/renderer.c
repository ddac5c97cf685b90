#include "renderer.h"

#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

/* clang-format off */
static const char instance_shader[] = GLSL(
    uniform vec2 screen;
    uniform samplerBuffer corners;
    layout(location = 0) in vec4 position_and_scale;
    layout(location = 1) in float rotation;
    layout(location = 2) in int drawing;
    layout(location = 3) in vec4 instance_tint;
    layout(location = 4) in vec4 instance_flash;
    out vec2 uv;
    flat out vec4 tint, flash;

    void main() {
        vec2 position = position_and_scale.xy, scale = position_and_scale.zw;
        float c = cos(radians(rotation)), s = sin(radians(rotation));
        mat2 transform = mat2(c * scale.x, s * scale.x, -s * scale.y, c * scale.y);
        vec4 corner = texelFetch(corners, 4 * drawing + gl_VertexID);

        /* An edge that cuts through pixel centres moves a little, as a batch moves a quad's. */
        vec2 edge = position + transform * texelFetch(corners, 4 * drawing).xy;
        position -= step(abs(fract(edge) - 0.5), vec2(0.001)) * min(abs(scale) / 64.0, 0.25);

        position += transform * corner.xy;
        gl_Position = vec4((position / screen - 0.5) * vec2(2, -2), 0, 1);
        uv = corner.zw;
        tint = instance_tint;
        flash = instance_flash;
    });

/* A silhouette is a full flash in the colour of the vertex, so it needs no texture of its own. */
static const char quad_shader[] = GLSL(
    uniform vec2 screen;
    uniform float silhouette;
    layout(location = 0) in vec2 position;
    layout(location = 1) in vec4 vertex_tint;
    layout(location = 2) in vec2 vertex_uv;
    out vec2 uv;
    flat out vec4 tint, flash;

    void main() {
        gl_Position = vec4((position / screen - 0.5) * vec2(2, -2), 0, 1);
        uv = vertex_uv;
        tint = vertex_tint;
        flash = vec4(vertex_tint.rgb, silhouette);
    });

static const char pixel_shader[] = GLSL(
    uniform sampler2D page;
    in vec2 uv;
    flat in vec4 tint, flash;
    out vec4 colour;

    void main() {
        colour = texture(page, uv) * tint;
        colour.rgb = mix(colour.rgb, flash.rgb, flash.a);
    });

/* What is newer than OpenGL 1.1 has to be looked up while the program runs. */
#define GL_CALLS(X)                                                                               \
    X(ACTIVETEXTURE, ActiveTexture) X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer)       \
    X(BINDVERTEXARRAY, BindVertexArray) X(BUFFERDATA, BufferData) X(COMPILESHADER, CompileShader) \
    X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader)                                 \
    X(DRAWARRAYSINSTANCED, DrawArraysInstanced) X(GENBUFFERS, GenBuffers)                         \
    X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) X(GENVERTEXARRAYS, GenVertexArrays)       \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog) X(GETPROGRAMIV, GetProgramiv)                         \
    X(GETUNIFORMLOCATION, GetUniformLocation) X(LINKPROGRAM, LinkProgram)                         \
    X(SHADERSOURCE, ShaderSource) X(TEXBUFFER, TexBuffer) X(UNIFORM1F, Uniform1f)                 \
    X(UNIFORM1I, Uniform1i) X(UNIFORM2F, Uniform2f) X(USEPROGRAM, UseProgram)                     \
    X(VERTEXATTRIBDIVISOR, VertexAttribDivisor) X(VERTEXATTRIBIPOINTER, VertexAttribIPointer)     \
    X(VERTEXATTRIBPOINTER, VertexAttribPointer)
#define DECLARE(type, name) PFNGL##type##PROC name;
#define LOOK_UP(type, name) *(void **)&gl.name = SDL_GL_GetProcAddress("gl" #name);

static struct { GL_CALLS(DECLARE) } gl;
/* clang-format on */

typedef struct pipeline {
    GLuint program, layout, buffer;
} pipeline;

static SDL_Window *window;
static SDL_GLContext context;
static pipeline for_instances, for_quads;
static GLuint *textures; /* There is one for each page. */

static void attach_shader(GLuint program, GLenum kind, const char *text) {
    GLuint shader = gl.CreateShader(kind);
    gl.ShaderSource(shader, 1, &text, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
}

static void use_pipeline(const pipeline *p) {
    gl.UseProgram(p->program);
    gl.BindVertexArray(p->layout);
    gl.BindBuffer(GL_ARRAY_BUFFER, p->buffer);
}

static bool make_pipeline(pipeline *p, const char *vertex_shader, int width, int height) {
    p->program = gl.CreateProgram();
    attach_shader(p->program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(p->program, GL_FRAGMENT_SHADER, pixel_shader);
    gl.LinkProgram(p->program);
    GLint linked;
    gl.GetProgramiv(p->program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[500];
        gl.GetProgramInfoLog(p->program, sizeof log, NULL, log);
        SDL_SetError("%s", log);
        return false;
    }
    gl.GenVertexArrays(1, &p->layout);
    gl.GenBuffers(1, &p->buffer);
    use_pipeline(p);
    gl.Uniform2f(gl.GetUniformLocation(p->program, "screen"), (float)width, (float)height);
    return true;
}

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): OpenGL takes it so */
}

static void add_attribute(GLuint location, int count, GLenum type, int stride, size_t offset) {
    gl.EnableVertexAttribArray(location);
    if (type == GL_INT)
        gl.VertexAttribIPointer(location, count, type, stride, buffer_offset(offset));
    else
        gl.VertexAttribPointer(location, count, type, GL_TRUE, stride, buffer_offset(offset));
}

#define ATTRIBUTE(location, count, type, record, field)                                            \
    add_attribute(location, count, type, sizeof(record), offsetof(record, field))

static bool make_pipelines(int width, int height) {
    if (!make_pipeline(&for_instances, instance_shader, width, height))
        return false;
    ATTRIBUTE(0, 4, GL_FLOAT, fk_instance, x);
    ATTRIBUTE(1, 1, GL_FLOAT, fk_instance, rotation);
    ATTRIBUTE(2, 1, GL_INT, fk_instance, drawing);
    ATTRIBUTE(3, 4, GL_UNSIGNED_BYTE, fk_instance, tint);
    ATTRIBUTE(4, 4, GL_UNSIGNED_BYTE, fk_instance, flash);
    for (GLuint location = 0; location < 5; location++)
        gl.VertexAttribDivisor(location, 1);
    gl.Uniform1i(gl.GetUniformLocation(for_instances.program, "corners"), 1);

    if (!make_pipeline(&for_quads, quad_shader, width, height))
        return false;
    ATTRIBUTE(0, 2, GL_FLOAT, fk_vertex, x);
    ATTRIBUTE(1, 4, GL_UNSIGNED_BYTE, fk_vertex, tint);
    ATTRIBUTE(2, 2, GL_FLOAT, fk_vertex, u);
    GLuint indices;
    gl.GenBuffers(1, &indices);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    return true;
}

/* The table stays in texture unit 1, where each texel is one corner. */
static bool upload_corners(const fk_book *book) {
    size_t size = (size_t)fk_book_corners(book, NULL) * sizeof(fk_corner);
    fk_corner *corners = SDL_malloc(size);
    if (!corners)
        return SDL_OutOfMemory() == 0;
    fk_book_corners(book, corners);
    GLuint buffer, texture;
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_TEXTURE_BUFFER, buffer);
    gl.BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, corners, GL_STATIC_DRAW);
    SDL_free(corners);
    glGenTextures(1, &texture);
    gl.ActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
    gl.ActiveTexture(GL_TEXTURE0);
    return true;
}

static bool upload_page(const fk_book *book, int number) {
    const fk_page *page = fk_page_get(book, number);
    fk_error error = {FK_ERROR_MEMORY, "out of memory"};
    uint8_t *rgba = SDL_malloc((size_t)page->width * (size_t)page->height * 4);
    bool read = rgba && fk_page_read(book, number, rgba, &error);
    if (read) {
        glGenTextures(1, &textures[number]);
        glBindTexture(GL_TEXTURE_2D, textures[number]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page->width, page->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, rgba);
    } else {
        SDL_SetError("%s", error.message);
    }
    SDL_free(rgba);
    return read;
}

SDL_Window *renderer_open(const char *title, int width, int height, const fk_book *book) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return NULL;
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_SetError("there is no display");
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                              SDL_WINDOW_OPENGL);
    context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context)
        return NULL;
    GL_CALLS(LOOK_UP)
    glEnable(GL_BLEND);
    textures = SDL_calloc((size_t)fk_page_count(book), sizeof *textures);
    bool ready = textures && make_pipelines(width, height) && upload_corners(book);
    for (int page = 0; ready && page < fk_page_count(book); page++)
        ready = upload_page(book, page);
    return ready ? window : NULL;
}

/* The context takes its textures, buffers and programs with it. */
void renderer_close(void) {
    SDL_free(textures);
    if (context)
        SDL_GL_DeleteContext(context);
    SDL_Quit();
    textures = context = NULL;
}

static void begin_run(const fk_run *run) {
    glBindTexture(GL_TEXTURE_2D, textures[run->page]);
    glBlendFunc(GL_SRC_ALPHA, run->blend == FK_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void upload(GLenum target, const void *items, int count, size_t size) {
    gl.BufferData(target, (GLsizeiptr)((size_t)count * size), items, GL_STREAM_DRAW);
}

void renderer_draw_instances(const fk_instances *instances) {
    use_pipeline(&for_instances);
    for (int i = 0; i < instances->run_count; i++) {
        const fk_run *run = &instances->runs[i];
        begin_run(run);
        upload(GL_ARRAY_BUFFER, &instances->items[run->first_quad], run->quad_count,
               sizeof(fk_instance));
        gl.DrawArraysInstanced(GL_TRIANGLE_FAN, 0, 4, run->quad_count);
    }
}

void renderer_draw_mesh(const fk_mesh *mesh) {
    use_pipeline(&for_quads);
    upload(GL_ARRAY_BUFFER, mesh->vertices, 4 * mesh->quad_count, sizeof(fk_vertex));
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, 6 * mesh->quad_count, sizeof(uint32_t));
    GLint silhouette = gl.GetUniformLocation(for_quads.program, "silhouette");
    for (int i = 0; i < mesh->run_count; i++) {
        const fk_run *run = &mesh->runs[i];
        begin_run(run);
        gl.Uniform1f(silhouette, run->silhouette ? 1.0F : 0.0F);
        glDrawElements(GL_TRIANGLES, 6 * run->quad_count, GL_UNSIGNED_INT,
                       buffer_offset(6 * (size_t)run->first_quad * sizeof(uint32_t)));
    }
}
