add_subdirectory(../fuzz fuzz)
