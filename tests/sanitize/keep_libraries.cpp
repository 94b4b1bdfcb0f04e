// Once the OpenGL driver was unloaded, what its own globals point to would count as leaked.

extern "C" __attribute__((visibility("default"))) int dlclose(void* /*library*/) {
    return 0;
}
