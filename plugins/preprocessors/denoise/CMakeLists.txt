lawsmith_bundle_plugin(denoise ON_DEMAND preprocessor)
target_link_libraries(denoise PRIVATE preprocessing Eigen3::Eigen)
