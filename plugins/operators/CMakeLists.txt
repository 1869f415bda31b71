lawsmith_bundle_plugin(operators)
file(GLOB vector_sources CONFIGURE_DEPENDS vector/*.cpp)
lawsmith_add_vector_sources(operators ${vector_sources})
