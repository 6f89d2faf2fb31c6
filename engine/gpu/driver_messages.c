#include "gpu/driver_messages.h"

#include "base/text.h"

#include <glad/gl.h>

struct DriverMessages {
    const DioramaObserver *observer;
    Text place;            // "effects > bloom"
    ARRAY(size_t) lengths; // of `place`, outside each open group
};

static const char *kind_of(GLenum type) {
    switch (type) {
    case GL_DEBUG_TYPE_ERROR:
        return "error";
    case GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR:
        return "undefined behaviour";
    case GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR:
        return "deprecated";
    case GL_DEBUG_TYPE_PORTABILITY:
        return "portability";
    case GL_DEBUG_TYPE_PERFORMANCE:
        return "performance";
    default:
        return "note";
    }
}

static void GLAD_API_PTR on_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                    GLsizei length, const GLchar *text, const void *user) {
    (void)source, (void)id, (void)severity;
    DriverMessages *messages = (DriverMessages *)user;
    Text *place = &messages->place;
    if (type == GL_DEBUG_TYPE_PUSH_GROUP) {
        ARRAY_PUSH(messages->lengths, place->count);
        text_append(place, "%s%.*s", place->count ? " > " : "", (int)length, text);
    } else if (type != GL_DEBUG_TYPE_POP_GROUP) {
        DioramaDriverMessage message = {kind_of(type), place->count ? place->items : NULL, text};
        messages->observer->message(messages->observer->user, &message);
    } else if (messages->lengths.count > 0) { // else it ends a group of the host's from before
        place->count = messages->lengths.items[--messages->lengths.count];
        place->items[place->count] = '\0';
    }
}

DriverMessages *driver_messages_create(const DioramaObserver *observer) {
    if (!observer->message)
        return NULL;
    if (!GLAD_GL_KHR_debug) {
        DioramaDriverMessage message = {
            .kind = "note", .text = "this driver lacks GL_KHR_debug, so it gives no messages"};
        observer->message(observer->user, &message);
        return NULL;
    }
    DriverMessages *messages = NEW(DriverMessages, 1);
    messages->observer = observer;
    glDebugMessageCallback(on_message, messages);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS); // so that the place, and a backtrace, are the call's own
    return messages;
}

void driver_messages_destroy(DriverMessages *messages) {
    if (!messages)
        return;
    glDebugMessageCallback(NULL, NULL);
    ARRAY_FREE(messages->place);
    ARRAY_FREE(messages->lengths);
    free(messages);
}
