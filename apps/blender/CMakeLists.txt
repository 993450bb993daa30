# The add-on for Blender, as the .zip that Blender installs.
set(files __init__.py blender_manifest.toml colliders.py meshes.py operators.py panel.py program.py
          shapes.py)
list(TRANSFORM files PREPEND nestbox_colliders/)
set(archive ${PROJECT_BINARY_DIR}/nestbox_colliders.zip)
add_custom_command(
  OUTPUT ${archive}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${archive} --format=zip ${files}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${files}
  VERBATIM)
add_custom_target(nestbox-blender ALL DEPENDS ${archive})
