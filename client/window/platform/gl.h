/* OpenGL, which is 3.3 core on the desktop and WebGL2 in a browser. The window uses only what both
 * have, which is what webgl.h declares. */
#pragma once

#ifdef __wasm__
#include "client/window/platform/webgl.h"
#else
#include <epoxy/gl.h>
#endif
