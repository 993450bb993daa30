# Copies the shared libraries that `module` needs into the wheel, but for those that every Linux has.
file(
  GET_RUNTIME_DEPENDENCIES
  MODULES ${module}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

set(folder $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/nestbox/libs)
file(MAKE_DIRECTORY ${folder})
foreach(library IN LISTS libraries)
  # A wheel holds no links, so each file gets the name that the loader asks for.
  get_filename_component(name ${library} NAME)
  file(COPY_FILE ${library} ${folder}/${name})
endforeach()
