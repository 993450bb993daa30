# Runs check_layers.cmake on small trees in SCRATCH, each with one include, right or wrong.
cmake_minimum_required(VERSION 3.21)

# `fault` is what the check must say, or nothing if it must pass.
function(expect source directive fault)
  file(REMOVE_RECURSE ${SCRATCH})
  foreach(layer math convex bvh model query world text bake io)
    file(WRITE ${SCRATCH}/src/${layer}/a.hpp "")
  endforeach()
  file(WRITE ${SCRATCH}/apps/cli/a.hpp "")
  file(WRITE ${SCRATCH}/include/nestbox/a.hpp "")
  file(WRITE ${SCRATCH}/${source} "#include <vector>\n${directive}\n")
  execute_process(
    COMMAND ${CMAKE_COMMAND} -DROOT=${SCRATCH} -P ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
    RESULT_VARIABLE failed
    ERROR_VARIABLE output)
  if(fault AND NOT (failed AND output MATCHES "${source} .*${fault}"))
    message(SEND_ERROR "'${directive}' in ${source} was not refused with '${fault}':\n${output}")
  elseif(failed AND NOT fault)
    message(SEND_ERROR "'${directive}' in ${source} was refused:\n${output}")
  endif()
endfunction()

set(lower math convex bvh model query world text)
set(higher convex bvh model query world bake io)
foreach(low high IN ZIP_LISTS lower higher)
  expect(src/${low}/b.cpp "#include \"${high}/a.hpp\"" "src/${low} may not use src/${high}")
  expect(src/${high}/b.cpp "#include \"${low}/a.hpp\"" "")
endforeach()

expect(src/bake/b.cpp "#include \"io/a.hpp\"" "may not use src/io")
expect(src/io/b.cpp "#include \"bake/a.hpp\"" "may not use src/bake")
expect(src/io/b.cpp "#include \"cli/a.hpp\"" "may not use apps")
expect(src/text/b.cpp "#include \"model/a.hpp\"" "may not use src/model")
expect(include/nestbox/b.h "#include \"math/a.hpp\"" "may not use src/math")
expect(apps/cli/b.cpp "#include \"text/a.hpp\"\n#include <nestbox/a.hpp>\n#include \"a.hpp\"" "")
expect(apps/cli/b.cpp "#include \"io/a.hpp\"" "may not use src/io")

# Other spellings, and a folder that the table does not name.
expect(src/model/deep/b.hpp "#include \"../../query/a.hpp\"" "may not use src/query")
expect(src/model/b.cpp "  #  include <query/a.hpp>  // Why." "may not use src/query")
expect(src/extra/b.cpp "" "is in no known layer")
